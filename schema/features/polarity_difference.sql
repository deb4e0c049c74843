-- polarity_difference: how far apart the two sides' sums of positive and negative words are
-- (Goodwin et al., section 3.4). Each side is a JSON list of [spelling, lemma], in the text's order.
-- A lexicon's entry for the spelling comes before that for the lemma.
WITH chosen (lexicon) AS (
    SELECT coalesce((SELECT name FROM lexicons WHERE name = 'inquirer'), 'vader')),
content (side, form, lemma) AS (
    SELECT 'cause', json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(:cause)
    UNION ALL
    SELECT 'effect', json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(:effect)),
signs AS (
    SELECT side, form, (score > 0) - (score < 0) AS sign
    FROM chosen CROSS JOIN content CROSS JOIN polarities p
    ON p.lexicon = chosen.lexicon AND p.word = coalesce(
        (SELECT word FROM polarities WHERE word = form AND lexicon = chosen.lexicon), lemma)
    WHERE score != 0),
summed AS (
    SELECT group_concat(printf('%s %+d', form, sign), ', ') FILTER (WHERE side = 'cause') AS cause,
           group_concat(printf('%s %+d', form, sign), ', ') FILTER (WHERE side = 'effect') AS effect,
           abs(total(iif(side = 'cause', sign, -sign))) AS score
    FROM signs)
SELECT coalesce(cause, 'neutral') AS cause, coalesce(effect, 'neutral') AS effect, score,
       score AS value
FROM summed WHERE coalesce(cause, effect) IS NOT NULL;
