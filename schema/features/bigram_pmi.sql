-- bigram_pmi: the highest PMI of a term or bigram of the cause with one of the effect, in a window
-- of 100 tokens (Goodwin et al., section 3.1). Each side is a JSON list of those.
-- unit_count() and joint_count() read the positional index. Only whybase has them.
WITH causes (unit, n) AS (SELECT value, unit_count(value) FROM json_each(:cause) LIMIT -1 OFFSET 0),
effects (unit, n) AS (SELECT value, unit_count(value) FROM json_each(:effect) LIMIT -1 OFFSET 0),
counted AS (
    SELECT c.unit AS cause, e.unit AS effect, joint_count(c.unit, e.unit) AS count,
           1.0 * c.n * e.n AS product
    FROM causes c, effects e WHERE c.n > 0 AND e.n > 0 LIMIT -1 OFFSET 0),
scored AS (
    SELECT cause, effect, count, ln(1.0 * count * tokens / product) AS score
    FROM corpus_totals CROSS JOIN counted WHERE count > 0)
SELECT *, max(score) OVER () AS value FROM scored ORDER BY score DESC;
