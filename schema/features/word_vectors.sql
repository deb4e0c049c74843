-- What same_topic, related_words and same_mood read, for a JSON list of lemmas.
-- Python computes those three from these rows: SQL cannot multiply vectors, which are signed bytes.
SELECT word, coalesce(hundredths / 100.0, 0) AS connotation, hex(vector) AS vector
FROM words JOIN word_vectors ON word_id = id LEFT JOIN connotations USING (word_id)
WHERE word IN (SELECT value FROM json_each(:lemmas))
ORDER BY word;
