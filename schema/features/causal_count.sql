-- causal_count: the stated links that join a word of the cause to a word of the effect, summed over
-- the pairs of words (Goodwin et al., section 3.3). Each side is a JSON list of lemmas.
SELECT cause, effect, stated AS count, 1.0 * stated AS score, total(stated) OVER () AS value
FROM json_each(:cause) c CROSS JOIN json_each(:effect) e
CROSS JOIN causal_pmi ON cause = c.value AND effect = e.value
WHERE stated > 0
ORDER BY score DESC;
