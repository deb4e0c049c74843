-- Links summed over the corpus, and grouped into concepts.

-- Asserted links only, stated and implied: hedged ones count, negated ones do not.
CREATE TABLE causal_pairs (
    cause  TEXT NOT NULL,
    effect TEXT NOT NULL,
    count  INTEGER NOT NULL,
    PRIMARY KEY (effect, cause)
) WITHOUT ROWID;

-- How often one event's lemma is told as coming before another's.
CREATE TABLE temporal_pairs (
    earlier TEXT NOT NULL,
    later   TEXT NOT NULL,
    count   INTEGER NOT NULL,
    PRIMARY KEY (earlier, later)
) WITHOUT ROWID;

-- The words that head concepts. A term is the root of a family: "lose" for "lost" and "loss".
CREATE TABLE concept_heads (
    term          TEXT PRIMARY KEY,
    first_concept INTEGER NOT NULL,  -- the concepts that it heads have consecutive ids
    last_concept  INTEGER NOT NULL
) WITHOUT ROWID;

-- Each phrase of a link, with what it is about. Rewordings have the same head and modifiers.
CREATE TABLE concepts (
    id        INTEGER PRIMARY KEY,
    head      TEXT NOT NULL,    -- a term
    modifiers TEXT NOT NULL,    -- its other terms, sorted and joined by spaces
    actor     TEXT NOT NULL,    -- the person it is said of; 'it' for a thing; '' with no subject
    phrase    TEXT NOT NULL,    -- as shown: without the person
    count     INTEGER NOT NULL  -- of the links that name it
);

-- Each claim, once from either end. `relation` says what `other` is to `concept`: 0 its cause,
-- 1 its effect, 2 earlier, 3 later, 4 a denied cause, 5 a denied effect, 6 an unknown cause.
CREATE TABLE concept_links (
    relation    INTEGER NOT NULL,
    concept     INTEGER NOT NULL REFERENCES concepts,
    claim       INTEGER NOT NULL,  -- a row of temporal_claims for 2 and 3, else of causal_claims
    other       INTEGER NOT NULL,  -- a concept; 0 for an unknown cause
    document_id INTEGER NOT NULL REFERENCES documents,
    pattern     INTEGER NOT NULL,  -- tells patterns apart; the claim has the name
    hedged      INTEGER NOT NULL,
    implied     INTEGER NOT NULL,
    PRIMARY KEY (relation, concept, claim)
) WITHOUT ROWID;

-- What remains of concept_links in a file that was packed without text.
CREATE TABLE concept_sums (
    relation  INTEGER NOT NULL,
    concept   INTEGER NOT NULL REFERENCES concepts,
    other     INTEGER NOT NULL,
    count     INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    patterns  INTEGER NOT NULL,
    hedged    INTEGER NOT NULL,
    implied   INTEGER NOT NULL,
    PRIMARY KEY (relation, concept, other)
) WITHOUT ROWID;
