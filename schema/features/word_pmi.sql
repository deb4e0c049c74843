-- bigram_pmi in a file with no positional index: the highest PMI of a stored pair of single words,
-- one from each side and in either order. Each side is a JSON list of lemmas.
WITH ordered AS (
    SELECT word1 AS cause, word2 AS effect, count, pmi
    FROM json_each(:cause) c CROSS JOIN json_each(:effect) e
    CROSS JOIN cooccurrences ON word1 = c.value AND word2 = e.value
    UNION ALL
    SELECT word2, word1, count, pmi
    FROM json_each(:cause) c CROSS JOIN json_each(:effect) e
    CROSS JOIN cooccurrences ON word1 = e.value AND word2 = c.value),
scored AS (SELECT cause, effect, count, max(pmi) AS score FROM ordered GROUP BY cause, effect)
SELECT *, max(score) OVER () AS value FROM scored ORDER BY score DESC;
