-- causal_links: how much more than by chance the text says that these words cause those.
-- Each side is a JSON list of lemmas. Common words count in full: in one trade's reports, they are
-- its subject. A pair scores its PMI, drawn towards 0 by adding 1 to both counts.
-- A pair that was pruned is taken to be as common as chance makes it, up to max_pruned_causal.
-- A mean of more pairs is surer, so `scale` makes their sum the mean times the root of their number.
WITH counted AS (
    SELECT c.word AS cause, e.word AS effect, max_pruned_causal,
           (SELECT count FROM causal_word_pairs WHERE cause = c.id AND effect = e.id) AS seen,
           1.0 * a.as_cause * b.as_effect / causal_words AS expected
    FROM corpus_totals
    CROSS JOIN json_each(:cause) i CROSS JOIN words c ON c.word = i.value
    CROSS JOIN causal_word_totals a ON a.word_id = c.id
    CROSS JOIN json_each(:effect) j CROSS JOIN words e ON e.word = j.value
    CROSS JOIN causal_word_totals b ON b.word_id = e.id
    LIMIT -1 OFFSET 0),
scored AS (
    SELECT *, ln((coalesce(seen, min(expected, max_pruned_causal)) + 1) / (expected + 1)) AS score
    FROM counted)
SELECT cause, effect, coalesce(seen, 0) AS count, expected, score,
       :scale * sum(score) OVER () AS value
FROM scored WHERE score != 0
ORDER BY score DESC;
