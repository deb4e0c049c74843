-- imported_pairs: the best imported pair of which the two sides have every content word. Each side
-- is a JSON list of stems.
-- One mention scores a half, and no number of them more than 1: sources count in different units.
WITH scored AS (
    SELECT cause, effect, source, count, count / (count + 1.0) AS score
    FROM json_each(:cause) i CROSS JOIN json_each(:effect) j
    CROSS JOIN imported_stems ON cause_key = i.value AND effect_key = j.value
    JOIN imported_pairs USING (source, cause, effect)
    WHERE NOT EXISTS (
        SELECT value FROM json_each(cause_stems) EXCEPT SELECT value FROM json_each(:cause))
      AND NOT EXISTS (
        SELECT value FROM json_each(effect_stems) EXCEPT SELECT value FROM json_each(:effect)))
SELECT *, max(score) OVER () AS value FROM scored ORDER BY score DESC;
