-- polarity: the positive and negative words of one argument (Biran and McKeown, section 5), which
-- is a JSON list of [spelling, lemma]. An entry for the spelling comes before that for the lemma.
SELECT total(score > 0) AS positive, total(score < 0) AS negative
FROM json_each(:words) CROSS JOIN polarities ON lexicon = :lexicon AND word = coalesce(
    (SELECT word FROM polarities WHERE lexicon = :lexicon AND word = json_extract(value, '$[0]')),
    json_extract(value, '$[1]'));
