-- What `choose` reads beside the window pairs.

-- A vector for each common content word, made from its window pairs before any pruning.
-- A corpus with under 2,000 such words has none.
CREATE TABLE word_vectors (
    word_id INTEGER PRIMARY KEY REFERENCES words,
    vector  BLOB NOT NULL  -- signed bytes; only the direction matters
);

-- How good or bad a word sounds: the VADER score that its vector predicts.
CREATE TABLE connotations (
    word_id    INTEGER PRIMARY KEY REFERENCES word_vectors,
    hundredths INTEGER NOT NULL
);

-- Asserted causal links, word by word: how many have `cause` in the span of their cause and
-- `effect` in that of their effect.
CREATE TABLE causal_word_pairs (
    cause   INTEGER NOT NULL REFERENCES words,
    effect  INTEGER NOT NULL REFERENCES words,
    count   INTEGER NOT NULL,
    implied INTEGER NOT NULL,  -- how many of those are not stated
    PRIMARY KEY (cause, effect)
) WITHOUT ROWID;

-- The margins of causal_word_pairs, which packing keeps. Each sums to the setting `causal_words`.
CREATE TABLE causal_word_totals (
    word_id   INTEGER PRIMARY KEY REFERENCES words,
    as_cause  INTEGER NOT NULL,
    as_effect INTEGER NOT NULL
);

-- Events of like meaning: imported Brown clusters, or else clusters of the word vectors.
-- An event that neither knows is a cluster by itself. A packed file does not cluster its vectors.
CREATE TABLE event_clusters (
    event   TEXT PRIMARY KEY,
    cluster INTEGER NOT NULL
) WITHOUT ROWID;

-- temporal_pairs, summed over event clusters.
CREATE TABLE cluster_pairs (
    earlier INTEGER NOT NULL,
    later   INTEGER NOT NULL,
    count   INTEGER NOT NULL,
    pmi     REAL NOT NULL,  -- in nats
    PRIMARY KEY (earlier, later)
) WITHOUT ROWID;

-- imported_pairs, under the stems of their content words: sorted, as a JSON list.
CREATE TABLE imported_stems (
    cause_key    TEXT NOT NULL,  -- the first of cause_stems
    effect_key   TEXT NOT NULL,
    cause_stems  TEXT NOT NULL,
    effect_stems TEXT NOT NULL,
    source       TEXT NOT NULL,  -- these three name the row of imported_pairs
    cause        TEXT NOT NULL,
    effect       TEXT NOT NULL,
    PRIMARY KEY (cause_key, effect_key, source, cause, effect)
) WITHOUT ROWID;

-- Two lemmas that causal links join, with their pointwise mutual information, in nats. `stated` is
-- the part of the count that is not implied, and `expected` the count that chance would give.
CREATE VIEW causal_pmi AS
SELECT a.word AS cause, b.word AS effect, p.count, p.count - p.implied AS stated,
       1.0 * x.as_cause * y.as_effect / (SELECT causal_words FROM corpus_totals) AS expected,
       (SELECT ln FROM logarithms WHERE n = p.count)
       + (SELECT ln FROM corpus_totals JOIN logarithms ON n = causal_words)
       - (SELECT ln FROM logarithms WHERE n = x.as_cause)
       - (SELECT ln FROM logarithms WHERE n = y.as_effect) AS pmi
FROM causal_word_pairs p
JOIN words a ON a.id = p.cause
JOIN words b ON b.id = p.effect
JOIN causal_word_totals x ON x.word_id = p.cause
JOIN causal_word_totals y ON y.word_id = p.effect;

-- Two events, with the count and the pointwise mutual information of their clusters in this order.
CREATE VIEW event_pmi AS
SELECT a.event AS earlier, b.event AS later, p.count, p.pmi
FROM cluster_pairs p
JOIN event_clusters a ON a.cluster = p.earlier
JOIN event_clusters b ON b.cluster = p.later;
