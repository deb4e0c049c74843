-- The cosine of two arguments with each marker's document, under the four weightings (Biran and
-- McKeown, section 3.3). Each argument is a JSON object of stems and their counts.
-- The products are divided by the length of the arguments' own vector, with or without stop words.
WITH shared AS (
    SELECT marker, a.value * b.value AS repeats, tfidf, pmiidf, stopped
    FROM json_each(:first) a CROSS JOIN json_each(:second) b
    CROSS JOIN marker_weights ON word1 = a.key AND word2 = b.key
    LIMIT -1 OFFSET 0),
products AS (
    SELECT marker, total(repeats * tfidf) AS tf, total(repeats * pmiidf) AS pmi,
           total(repeats * tfidf) FILTER (WHERE NOT stopped) AS tf_stop,
           total(repeats * pmiidf) FILTER (WHERE NOT stopped) AS pmi_stop
    FROM shared GROUP BY marker)
SELECT marker, tf / tfidf_norm / :length AS tfidf, pmi / pmiidf_norm / :length AS pmiidf,
       tf_stop / tfidf_stop_norm / :stop_length AS tfidf_stop,
       pmi_stop / pmiidf_stop_norm / :stop_length AS pmiidf_stop
FROM products JOIN markers USING (marker)
ORDER BY tfidf_stop DESC, tfidf DESC, id;
