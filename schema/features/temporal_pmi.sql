-- temporal_pmi: the summed PMI of each event of the cause coming before each event of the effect
-- (Goodwin et al., section 3.2). Each side is a JSON list of the lemmas of its verbs.
SELECT earlier AS cause, later AS effect, count, pmi AS score, sum(pmi) OVER () AS value
FROM json_each(:cause) c CROSS JOIN json_each(:effect) e
CROSS JOIN event_pmi ON earlier = c.value AND later = e.value
ORDER BY score DESC;
