-- What the text says about cause and order. Extracted once for each sentence.

-- Spans are character offsets into a sentence: from 0, end excluded.
CREATE TABLE causal_claims (
    id             INTEGER PRIMARY KEY,
    sentence_id    INTEGER NOT NULL REFERENCES sentences,  -- the last sentence of the link
    pattern        TEXT NOT NULL,     -- the cue words, such as 'due to'; '' where there are none
    cause          TEXT NOT NULL,     -- a short normalised phrase; '' where the cause is unknown
    effect         TEXT NOT NULL,
    cause_head     TEXT NOT NULL,     -- the phrase's main word, as spelt in the phrase
    effect_head    TEXT NOT NULL,
    cause_subject  TEXT,              -- lemma of who or what acts, where the cause is a clause
    effect_subject TEXT,
    cause_shift    INTEGER NOT NULL,  -- added to sentence_id, gives the cause's sentence: 0, -1, ...
    cause_start    INTEGER NOT NULL,
    cause_end      INTEGER NOT NULL,
    effect_shift   INTEGER NOT NULL,
    effect_start   INTEGER NOT NULL,
    effect_end     INTEGER NOT NULL,
    negated        INTEGER NOT NULL,
    hedged         INTEGER NOT NULL,
    cause_unknown  INTEGER NOT NULL,  -- the text says that the cause is not known
    kind           TEXT NOT NULL,     -- 'stated' by a word or construction, or 'implied'
    score          REAL NOT NULL      -- the reader's chance that the link is right; 1 from rules
);

CREATE TABLE temporal_claims (
    id              INTEGER PRIMARY KEY,
    sentence_id     INTEGER NOT NULL REFERENCES sentences,
    signal          TEXT NOT NULL,     -- "after", "before", ...; "and" for narrative order
    earlier         TEXT NOT NULL,     -- the event's lemma
    later           TEXT NOT NULL,
    earlier_phrase  TEXT NOT NULL,     -- with particle, object and subject: "ladder give way"
    later_phrase    TEXT NOT NULL,
    earlier_subject TEXT,              -- lemma of who or what the event is said of
    later_subject   TEXT,
    earlier_shift   INTEGER NOT NULL,  -- -1 where the event lies in the previous sentence, else 0
    earlier_start   INTEGER NOT NULL,
    earlier_end     INTEGER NOT NULL,
    later_start     INTEGER NOT NULL,
    later_end       INTEGER NOT NULL
);

-- One row for each cause and effect that the text links. `sentence` runs from the first
-- sentence of the link to its last.
CREATE VIEW causal_links AS
SELECT c.id, c.cause, c.effect,
       substr(cs.text, c.cause_start + 1, c.cause_end - c.cause_start) AS cause_text,
       substr(es.text, c.effect_start + 1, c.effect_end - c.effect_start) AS effect_text,
       c.pattern, c.negated, c.hedged,
       (SELECT group_concat(text, ' ') FROM sentences
        WHERE id BETWEEN min(cs.id, es.id) AND s.id) AS sentence,
       d.name AS document, d.id AS document_id, c.kind, c.score,
       (SELECT name FROM concepts JOIN concept_groups g ON g.id = group_id
        WHERE concepts.id = ends.cause) AS cause_group,
       (SELECT name FROM concepts JOIN concept_groups g ON g.id = group_id
        WHERE concepts.id = ends.effect) AS effect_group
FROM causal_claims c
LEFT JOIN claim_concepts ends ON ends.claim = c.id
JOIN sentences s ON s.id = c.sentence_id
JOIN sentences cs ON cs.id = c.sentence_id + c.cause_shift
JOIN sentences es ON es.id = c.sentence_id + c.effect_shift
JOIN documents d ON d.id = s.document_id
WHERE NOT c.cause_unknown;

-- One row for each event whose cause the text calls unknown.
CREATE VIEW unknown_causes AS
SELECT c.id, c.effect, c.pattern,
       (SELECT group_concat(text, ' ') FROM sentences
        WHERE id BETWEEN s.id + c.effect_shift AND s.id) AS sentence,
       d.name AS document, d.id AS document_id
FROM causal_claims c
JOIN sentences s ON s.id = c.sentence_id
JOIN documents d ON d.id = s.document_id
WHERE c.cause_unknown;

-- One row for each two events that a sentence puts in order.
CREATE VIEW temporal_links AS
SELECT t.id, t.earlier, t.later, t.earlier_phrase, t.later_phrase,
       t.earlier_subject, t.later_subject, t.signal,
       CASE WHEN t.earlier_shift THEN es.text || ' ' ELSE '' END || s.text AS sentence,
       d.name AS document, d.id AS document_id
FROM temporal_claims t
JOIN sentences s ON s.id = t.sentence_id
JOIN sentences es ON es.id = t.sentence_id + t.earlier_shift
JOIN documents d ON d.id = s.document_id;
