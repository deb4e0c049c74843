-- attraction: how strongly each word's best partner on the other side shares windows with it, in
-- either order. Each side is a JSON object of lemmas and their shares of its weight.
-- A pair scores its PMI, drawn towards 0 by adding 0.5 to both counts, and 0 if a word is unknown.
-- A pair that was pruned is taken to be as common as chance makes it, up to max_pruned_window.
WITH counted AS (
    SELECT i.key AS cause, j.key AS effect, i.value AS cause_share, j.value AS effect_share,
           (SELECT count FROM window_pairs WHERE word1 = c.id AND word2 = e.id) AS forward,
           (SELECT count FROM window_pairs WHERE word1 = e.id AND word2 = c.id) AS backward,
           1.0 * c.first_total * e.second_total / t.window_pairs AS forward_chance,
           1.0 * e.first_total * c.second_total / t.window_pairs AS backward_chance,
           max_pruned_window
    FROM corpus_totals t
    CROSS JOIN json_each(:cause) i LEFT JOIN words c ON c.word = i.key
    CROSS JOIN json_each(:effect) j LEFT JOIN words e ON e.word = j.key
    LIMIT -1 OFFSET 0),
scored AS (
    SELECT *, coalesce(ln((coalesce(forward, min(forward_chance, max_pruned_window))
                           + coalesce(backward, min(backward_chance, max_pruned_window)) + 0.5)
                          / (forward_chance + backward_chance + 0.5)), 0) AS score
    FROM counted),
best (part) AS (
    SELECT max(cause_share * score) FROM scored GROUP BY cause
    UNION ALL SELECT max(effect_share * score) FROM scored GROUP BY effect)
SELECT cause, effect, coalesce(forward, 0) + coalesce(backward, 0) AS count,
       forward_chance + backward_chance AS expected, score,
       (SELECT sum(part) / 2 FROM best) AS value
FROM scored WHERE score != 0
ORDER BY score DESC;
