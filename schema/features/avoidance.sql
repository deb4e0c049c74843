-- avoidance: how much less than by chance the effect's words follow the cause's. Never above 0.
-- Each side is a JSON object of lemmas and their shares of its weight.
-- A pair scores its PMI, drawn towards 0 by adding 1 to both counts.
-- A pair that was pruned is taken to be as common as chance makes it, up to max_pruned_window.
WITH counted AS (
    SELECT c.word AS cause, e.word AS effect, i.value * j.value AS share, max_pruned_window,
           (SELECT count FROM window_pairs WHERE word1 = c.id AND word2 = e.id) AS seen,
           1.0 * c.first_total * e.second_total / t.window_pairs AS expected
    FROM corpus_totals t
    CROSS JOIN json_each(:cause) i CROSS JOIN words c ON c.word = i.key
    CROSS JOIN json_each(:effect) j CROSS JOIN words e ON e.word = j.key
    LIMIT -1 OFFSET 0),
scored AS (
    SELECT *, ln((coalesce(seen, min(expected, max_pruned_window)) + 1) / (expected + 1)) AS score
    FROM counted)
SELECT cause, effect, coalesce(seen, 0) AS count, expected, score,
       sum(share * score) OVER () AS value
FROM scored WHERE score < 0
ORDER BY score;
