-- Words, the pairs they form and the places they stand.

-- Lemmas, numbered in alphabetical order.
CREATE TABLE words (
    id           INTEGER PRIMARY KEY,
    word         TEXT NOT NULL UNIQUE,
    pos          TEXT NOT NULL,     -- of its commonest form
    count        INTEGER NOT NULL,
    first_total  INTEGER NOT NULL,  -- window pairs that it opens, counted before any pruning
    second_total INTEGER NOT NULL   -- window pairs that it closes
);

-- Folded spellings, and the lemma that each is counted under.
CREATE TABLE forms (
    form    TEXT PRIMARY KEY,
    word_id INTEGER NOT NULL REFERENCES words,
    count   INTEGER NOT NULL,
    stem    TEXT NOT NULL  -- Snowball's, under which the markers' documents count it
) WITHOUT ROWID;

-- Content words that share a window (setting `window_tokens`) in one document, word1 first.
-- Pairs rarer than the setting `min_window_count` are left out, and `pack` drops weak ones.
CREATE TABLE window_pairs (
    word1 INTEGER NOT NULL REFERENCES words,
    word2 INTEGER NOT NULL REFERENCES words,
    count INTEGER NOT NULL,
    PRIMARY KEY (word1, word2)
) WITHOUT ROWID;

-- The positional index. Tokens are numbered through the corpus, with a gap (setting
-- `document_gap`) between documents so that no window spans two.
CREATE TABLE postings (
    word_id   INTEGER PRIMARY KEY REFERENCES words,
    positions BLOB NOT NULL  -- ascending, as differences, each a LEB128 varint
);

-- The position of each sentence's first token.
CREATE TABLE sentence_positions (
    position    INTEGER PRIMARY KEY,
    sentence_id INTEGER NOT NULL REFERENCES sentences
);

-- The position of each document's first token.
CREATE TABLE document_positions (
    position    INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents
);

-- The natural logarithm of each count that a view needs, since many builds of SQLite have no ln().
CREATE TABLE logarithms (
    n  INTEGER PRIMARY KEY,
    ln REAL NOT NULL
);

-- How often each lemma occurs.
CREATE VIEW word_counts AS
SELECT word, count, pos FROM words;

-- Each spelling in the corpus, with the lemma that `choose` looks it up under and the stem that
-- `relate` does. `pos` is the lemma's usual part of speech.
CREATE VIEW word_forms AS
SELECT form, word AS lemma, stem, pos, f.count
FROM forms f JOIN words ON id = word_id;

-- One row: the corpus's totals, and the most that a pair missing from window_pairs or
-- causal_word_pairs is taken to count. Building drops only rare pairs, which were probably a little
-- over halfway to being kept. Packing drops pairs for being near chance, however common.
CREATE VIEW corpus_totals AS
SELECT (SELECT 0 + value FROM settings WHERE name = 'tokens') AS tokens,
       (SELECT 0 + value FROM settings WHERE name = 'window_pairs') AS window_pairs,
       (SELECT 0 + value FROM settings WHERE name = 'causal_words') AS causal_words,
       coalesce((SELECT 9e999 FROM settings WHERE name = 'weak_pairs_dropped'),
                (SELECT (value - 1) * 0.6 FROM settings WHERE name = 'min_window_count'),
                0) AS max_pruned_window,
       coalesce((SELECT 9e999 FROM settings WHERE name = 'weak_causal_pairs_dropped'),
                0) AS max_pruned_causal;

-- Window pairs with their pointwise mutual information, in nats. word1 comes first in the text.
CREATE VIEW cooccurrences AS
SELECT a.word AS word1, b.word AS word2, p.count,
       (SELECT ln FROM logarithms WHERE n = p.count)
       + (SELECT ln FROM settings JOIN logarithms ON n = value WHERE name = 'window_pairs')
       - (SELECT ln FROM logarithms WHERE n = a.first_total)
       - (SELECT ln FROM logarithms WHERE n = b.second_total) AS pmi
FROM window_pairs p
JOIN words a ON a.id = p.word1
JOIN words b ON b.id = p.word2;
