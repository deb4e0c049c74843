-- The text. Every count is derived from it.

CREATE TABLE documents (
    id             INTEGER PRIMARY KEY,
    name           TEXT NOT NULL,     -- the source's own id, else file and row; not unique
    title          TEXT,
    metadata       TEXT NOT NULL,     -- the source's other fields, typed, as a JSON object
    content_hash   TEXT NOT NULL,     -- of the row or the file as its source has it
    parsed         INTEGER NOT NULL,  -- 0 after `build --no-parse`
    first_sentence INTEGER NOT NULL,  -- its sentences have consecutive ids
    last_sentence  INTEGER NOT NULL,
    -- The source's own spelling of each field that `metadata` spells otherwise, as a JSON object.
    as_written     TEXT NOT NULL DEFAULT '{}',
    -- Words, joined by spaces: `untyped` where every value was a string, `semicolons` for such a
    -- separator, and the values given to --date-order and --decimal-mark.
    notation       TEXT NOT NULL DEFAULT '',
    original       TEXT               -- the text as it came, if cleaning changed more than spacing
);
CREATE INDEX documents_by_name ON documents (name);

-- Where each document was read. One that two sources hold, under one name, is stored once.
CREATE TABLE document_sources (
    source      TEXT NOT NULL,  -- a path from the knowledge base's folder, or <stdin> or <python>
    document_id INTEGER NOT NULL REFERENCES documents,
    row         INTEGER,        -- its place in the source; 0 for a whole file; NULL if it has an id
    PRIMARY KEY (source, document_id)
) WITHOUT ROWID;

CREATE TABLE sentences (
    id          INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents,
    paragraph   INTEGER NOT NULL,  -- from 0 in each document
    text        TEXT NOT NULL      -- as cleaned, with runs of white space made one space
);
