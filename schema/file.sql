-- What the file is and whom it credits.

-- How the file was built, what it holds (`layers`) and its corpus totals.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
) WITHOUT ROWID;

-- The texts and labelled data behind the file's statistics and weights.
CREATE TABLE credits (
    name    TEXT PRIMARY KEY,
    credit  TEXT NOT NULL,
    licence TEXT NOT NULL
) WITHOUT ROWID;

-- The migrations that the file has been through, as sqlite-utils records them.
CREATE TABLE _whybase_migrations (
    id            INTEGER PRIMARY KEY,
    migration_set TEXT,
    name          TEXT,
    applied_at    TEXT
);
