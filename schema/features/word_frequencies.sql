-- The share of the corpus of each of a JSON list of lemmas. Commoner words weigh less.
-- Python computes repeated_words from these rows, since it compares the question's own stems.
SELECT word, 1.0 * count / tokens AS frequency
FROM corpus_totals CROSS JOIN words
WHERE word IN (SELECT value FROM json_each(:lemmas));
