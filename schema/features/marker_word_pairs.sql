-- The pairs of stems in one marker's tf-idf cosine, by fewest stop words and then by their share of
-- it. Each argument is a JSON object of stems and their counts.
-- The products are divided by the length of the marker's vector, and by that of the arguments'.
WITH shared AS (
    SELECT word1, word2, count, stopped, a.value * b.value * tfidf AS product
    FROM json_each(:first) a CROSS JOIN json_each(:second) b
    CROSS JOIN marker_weights ON word1 = a.key AND word2 = b.key AND marker = :marker
    LIMIT -1 OFFSET 0)
SELECT word1, word2, count, product / sum(product) OVER () AS share,
       sum(product) OVER () / tfidf_norm / :length AS cosine
FROM markers CROSS JOIN shared WHERE marker = :marker AND product > 0
ORDER BY stopped, product DESC, word1, word2;
