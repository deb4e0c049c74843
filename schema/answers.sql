-- Links summed over the corpus, and indexed for questions. Phrases are concepts, in groups.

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
    count     INTEGER NOT NULL, -- of the links that name it
    traits    INTEGER NOT NULL DEFAULT 0,  -- bits: 1 not, 2 less, 4 more, 8 badly, 16 nearly, and others
    own_group INTEGER NOT NULL DEFAULT 0 REFERENCES concept_groups,  -- as whybase grouped it
    group_id  INTEGER NOT NULL DEFAULT 0 REFERENCES concept_groups   -- that, or your category
);

-- The rows of every answer. Each has one name, wherever it is shown.
CREATE TABLE concept_groups (
    id    INTEGER PRIMARY KEY,
    name  TEXT NOT NULL UNIQUE,
    vague INTEGER NOT NULL  -- it names nothing by itself, as "problem" does, and is never listed
);

-- The concepts that hold each term.
CREATE TABLE term_concepts (
    term     TEXT PRIMARY KEY,
    concepts BLOB NOT NULL  -- 4 * id + its place (0 is the head), encoded as `postings` are
) WITHOUT ROWID;

-- The terms of this file that may stand for a term of a question.
CREATE TABLE near_terms (
    term    TEXT NOT NULL,
    near    TEXT NOT NULL,
    is_kind INTEGER NOT NULL,  -- `near` is a kind of `term`, and not another word for it
    is_sure INTEGER NOT NULL,  -- in the usual senses of both, or as this file uses them
    PRIMARY KEY (term, near)
) WITHOUT ROWID;

-- Short forms whose meaning the text itself shows. `aliases` overrules them.
CREATE TABLE abbreviations (
    word   TEXT PRIMARY KEY,
    phrase TEXT NOT NULL
) WITHOUT ROWID;

-- The two ends of each causal claim.
CREATE TABLE claim_concepts (
    claim  INTEGER PRIMARY KEY REFERENCES causal_claims,
    cause  INTEGER NOT NULL REFERENCES concepts,
    effect INTEGER NOT NULL REFERENCES concepts
);

-- Each claim, once from either end. `relation` says what `other` is to `concept`: 0 its cause,
-- 1 its effect, 2 earlier, 3 later, 4 a denied cause, 5 a denied effect, 6 an unknown cause.
-- A row whose `other` would be vague is left out.
CREATE TABLE concept_links (
    relation    INTEGER NOT NULL,
    concept     INTEGER NOT NULL REFERENCES concepts,
    claim       INTEGER NOT NULL,  -- a row of temporal_claims for 2 and 3, else of causal_claims
    other       INTEGER NOT NULL,  -- a concept; 0 for an unknown cause
    document_id INTEGER NOT NULL REFERENCES documents,
    pattern     INTEGER NOT NULL,  -- tells patterns apart; the claim has the name
    hedged      INTEGER NOT NULL,
    implied     INTEGER NOT NULL,
    position    INTEGER NOT NULL DEFAULT 0,  -- where the sentence that names `concept` begins
    tokens      INTEGER NOT NULL DEFAULT 0,  -- in that sentence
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

-- Each document's asserted causes and effects, by the names of their groups. Counting its
-- different documents by cause gives the figures of `causes` with no phrase.
CREATE VIEW document_causes AS
SELECT DISTINCT d.name AS document, cg.name AS cause, iif(eg.vague, NULL, eg.name) AS effect,
       iif(l.implied, 'implied', 'stated') AS kind, d.id AS document_id
FROM concept_links l
JOIN concepts c ON c.id = l.other JOIN concept_groups cg ON cg.id = c.group_id
JOIN concepts e ON e.id = l.concept JOIN concept_groups eg ON eg.id = e.group_id
JOIN documents d ON d.id = l.document_id
WHERE l.relation = 0 AND cg.id != eg.id;
