-- Word pairs around discourse markers (Biran and McKeown 2013). Each marker has a "document"
-- whose terms are pairs of stems, one from each of the two arguments that the marker joins.

CREATE TABLE markers (
    id                INTEGER PRIMARY KEY,
    marker            TEXT NOT NULL UNIQUE,  -- ".." separates the parts of a pair: "if..then"
    relation          TEXT NOT NULL,         -- the one that it usually signals
    occurrences       INTEGER NOT NULL,      -- with words in both arguments
    pairs             INTEGER NOT NULL,      -- counted before any were dropped
    tfidf_norm        REAL NOT NULL,         -- its document's length under each weighting
    pmiidf_norm       REAL NOT NULL,
    tfidf_stop_norm   REAL NOT NULL,         -- the same without pairs that hold a stop word
    pmiidf_stop_norm  REAL NOT NULL
);

-- Snowball stems, numbered from the commonest. Only those in some pair are listed.
CREATE TABLE stems (
    id      INTEGER PRIMARY KEY,
    stem    TEXT NOT NULL UNIQUE,
    count   INTEGER NOT NULL,  -- in the whole corpus
    stopped INTEGER NOT NULL   -- on the 50-word stop list
);

-- stem2 is from the clause that the marker introduces, so "B because A" and "Because A, B" give
-- the same rows. Pairs seen once around a marker are left out.
CREATE TABLE marker_counts (
    stem1     INTEGER NOT NULL REFERENCES stems,
    stem2     INTEGER NOT NULL REFERENCES stems,
    marker_id INTEGER NOT NULL REFERENCES markers,
    count     INTEGER NOT NULL,
    spread    INTEGER NOT NULL REFERENCES marker_idf,  -- markers that have the pair, before packing
    PRIMARY KEY (stem1, stem2, marker_id)
) WITHOUT ROWID;

-- The inverse document frequency of a pair that `spread` markers have: ln(102 / spread).
CREATE TABLE marker_idf (
    spread INTEGER PRIMARY KEY,
    idf    REAL NOT NULL
);

-- The markers' documents. word1 and word2 are stems. pmi compares a pair's share of the document
-- with the product of its words' shares of the corpus, in nats. `stopped` counts its stop words.
CREATE VIEW marker_pairs AS
SELECT m.marker, a.stem AS word1, b.stem AS word2, c.count, i.idf,
       (SELECT ln FROM logarithms WHERE n = c.count)
       - (SELECT ln FROM logarithms WHERE n = m.pairs)
       + (SELECT 2 * ln FROM settings JOIN logarithms ON n = value WHERE name = 'tokens')
       - (SELECT ln FROM logarithms WHERE n = a.count)
       - (SELECT ln FROM logarithms WHERE n = b.count) AS pmi,
       a.stopped + b.stopped AS stopped
FROM marker_counts c
JOIN markers m ON m.id = c.marker_id
JOIN stems a ON a.id = c.stem1
JOIN stems b ON b.id = c.stem2
JOIN marker_idf i ON i.spread = c.spread;

-- Each pair's two weights in its marker's document. The `_stop` weightings leave out the pairs that
-- are `stopped`. The paper divides a count by its document's largest, which a cosine cancels.
-- Its PMI lacks the totals, and so is negative; this one is clipped at 0.
CREATE VIEW marker_weights AS
SELECT marker, word1, word2, count, count * idf AS tfidf, max(0, pmi) * idf AS pmiidf, stopped
FROM marker_pairs;
