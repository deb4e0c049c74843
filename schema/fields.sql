-- The fields in documents.metadata. Each has one type, which all its values decide.

CREATE TABLE fields (
    name         TEXT PRIMARY KEY,  -- a nested one is joined by dots: fields.status.name
    type         TEXT NOT NULL,     -- number, date, boolean, code (02134, version 1.10) or text
    documents    INTEGER NOT NULL,  -- that have it, even as null
    ambiguous    TEXT,              -- a value with two readings that nothing settles: 01/02/2024
    ambiguous_in TEXT               -- the source of that value
) WITHOUT ROWID;
