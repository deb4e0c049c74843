-- keyness: how much commoner a JSON list of lemmas is in this corpus than in general English, as a
-- mean of logarithms. General English is WordNet's sense-tagged text, which has 234,658 tags.
-- `neural` trusts the file's counts as far as this says that a question is on the file's subject.
SELECT coalesce(avg(ln(
    (coalesce((SELECT count FROM words WHERE word = value), 0) + 1.0)
    / (((SELECT total(tag_count) FROM dictionary WHERE form = value AND lemma = value) + 1)
       * tokens / 234658.0 + 1))), 0) AS keyness
FROM corpus_totals CROSS JOIN json_each(:lemmas);
