-- affect: one argument's mean scores in the Dictionary of Affect (Biran and McKeown, section 5). It
-- is a JSON list of [spelling, lemma]. An entry for the spelling comes before that for the lemma.
-- An argument with no listed word takes the middle of each scale.
SELECT coalesce(avg(pleasantness), 2) AS pleasantness, coalesce(avg(activation), 2) AS activation,
       coalesce(avg(imagery), 2) AS imagery
FROM json_each(:words) CROSS JOIN affect ON word = coalesce(
    (SELECT word FROM affect WHERE word = json_extract(value, '$[0]')), json_extract(value, '$[1]'));
