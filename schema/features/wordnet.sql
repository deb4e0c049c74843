-- wordnet: the pairs of the arguments' cross product in each WordNet relation (Biran and McKeown,
-- section 5). Each argument is a JSON object of lemmas and their counts.
-- In a pair of hypernyms the second word is the broader.
WITH a AS (
    SELECT word, value AS repeats, synset
    FROM json_each(:first) CROSS JOIN senses ON word = key LIMIT -1 OFFSET 0),
b AS (
    SELECT word, value AS repeats, synset
    FROM json_each(:second) CROSS JOIN senses ON word = key LIMIT -1 OFFSET 0),
related (relation, word1, word2, pairs) AS (
    SELECT 'synonym', a.word, b.word, a.repeats * b.repeats
    FROM a JOIN b USING (synset) WHERE a.word != b.word
    UNION SELECT 'hypernym', a.word, b.word, a.repeats * b.repeats
    FROM a CROSS JOIN synset_relations ON synset1 = a.synset AND relation = 'hypernym'
    CROSS JOIN b ON b.synset = synset2
    UNION SELECT 'hyponym', a.word, b.word, a.repeats * b.repeats
    FROM b CROSS JOIN synset_relations ON synset1 = b.synset AND relation = 'hypernym'
    CROSS JOIN a ON a.synset = synset2
    UNION SELECT 'antonym', word1, word2, x.value * y.value
    FROM json_each(:first) x
    CROSS JOIN word_relations ON word1 = x.key AND relation = 'antonym'
    CROSS JOIN json_each(:second) y ON y.key = word2)
SELECT total(pairs) FILTER (WHERE relation = 'synonym') AS synonyms,
       total(pairs) FILTER (WHERE relation = 'antonym') AS antonyms,
       total(pairs) FILTER (WHERE relation = 'hypernym') AS hypernyms,
       total(pairs) FILTER (WHERE relation = 'hyponym') AS hyponyms
FROM related;
