-- What `build` and `merge` need to tell a newer version from an older one. `pack` drops it all.
-- A moment is in microseconds since 1970, and each source of a build has one of its own.

-- The sources that were read, the latest last.
CREATE TABLE sources (
    id       INTEGER PRIMARY KEY,
    source   TEXT NOT NULL,  -- as in document_sources
    location TEXT,           -- a hash of its absolute path, to know it after this file has moved
    columns  TEXT NOT NULL,  -- JSON list; empty unless it is a table
    options  TEXT NOT NULL   -- JSON object: the --text-field and the like that it was read with
);

-- Each document as a version. An id names one report within a series.
CREATE TABLE document_versions (
    document_id INTEGER PRIMARY KEY REFERENCES documents,
    text_hash   TEXT,              -- NULL until a document of format 1 is read again
    series      INTEGER NOT NULL,  -- negative if it was stored without its id being compared
    first_read  INTEGER NOT NULL,  -- a moment
    saved       REAL NOT NULL      -- when its first source was saved, in seconds; 0 if unknown
);

-- Versions that have no text in the file: superseded ones, and rows whose text is blank.
CREATE TABLE past_versions (
    name         TEXT NOT NULL,
    content_hash TEXT NOT NULL,
    text_hash    TEXT NOT NULL,
    sources      TEXT NOT NULL,  -- JSON object: source and row, as in document_sources
    series       INTEGER NOT NULL,
    first_read   INTEGER NOT NULL,
    saved        REAL NOT NULL,
    superseded   INTEGER         -- a moment; NULL for a blank row that is the latest version
);

-- What `remove` took out, as salted hashes, so that it stays out. A short text may be a stock
-- phrase, so a short row with no id is known by its text and its fields together.
CREATE TABLE removed_documents (
    id         TEXT PRIMARY KEY,  -- random
    salt       TEXT NOT NULL,
    has_id     INTEGER NOT NULL,
    name       TEXT,              -- for a row with no id, its fields too; NULL if that row is short
    text       TEXT,              -- NULL for a short text, unless it is a row with no id
    versions   TEXT NOT NULL,     -- JSON list: a hash of the content_hash of each of its versions
    word_pairs TEXT NOT NULL,     -- JSON list: 16-bit hashes of up to 16 pairs, to recognise an edit
    words      TEXT NOT NULL,     -- JSON list: 8-bit hashes of its content words, if 16 or fewer
    fields     TEXT NOT NULL      -- JSON list: 16-bit hashes of the values of a short row with no id
) WITHOUT ROWID;
