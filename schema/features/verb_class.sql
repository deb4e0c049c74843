-- verb_class: the pairs of verbs that share a highest-level Levin class (Biran and McKeown,
-- section 5). Each argument is a JSON object of the lemmas of its verbs and their counts.
SELECT total(a.value * b.value) AS shared
FROM json_each(:first) a, json_each(:second) b
WHERE EXISTS (SELECT 1 FROM verb_classes x JOIN verb_classes y USING (lexicon, class)
              WHERE x.word = a.key AND y.word = b.key AND lexicon = :lexicon);
