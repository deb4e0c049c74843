-- The user's own categories and abbreviations, which `group` and `alias` write.

-- Every phrase that `phrase` names is counted under `name`.
CREATE TABLE categories (
    phrase TEXT PRIMARY KEY,  -- folded
    name   TEXT NOT NULL
) WITHOUT ROWID;

-- `word` is read as `phrase`, in links and in questions.
CREATE TABLE aliases (
    word   TEXT PRIMARY KEY,  -- folded
    phrase TEXT NOT NULL
) WITHOUT ROWID;
