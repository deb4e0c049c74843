import sqlite3
from contextlib import closing

import pytest

# Everything public, with ids left out and floats rounded.
VIEWS = {
    "documents": "SELECT name, title, metadata FROM documents",
    "word_counts": "SELECT * FROM word_counts",
    "cooccurrences": "SELECT word1, word2, count, round(pmi, 9) FROM cooccurrences",
    "causal_links": """SELECT cause, effect, cause_text, effect_text, pattern, negated, hedged,
                              kind, score, sentence, document FROM causal_links""",
    "causal_pairs": "SELECT cause, effect, count FROM causal_pairs",
    "temporal_links": """SELECT earlier, later, earlier_phrase, later_phrase, signal, sentence,
                                document FROM temporal_links""",
    "temporal_pairs": "SELECT earlier, later, count FROM temporal_pairs",
    "marker_pairs": "SELECT marker, word1, word2, count FROM marker_pairs",
}


@pytest.fixture(scope="session")
def select():
    def rows(path, query, parameters=()):
        with closing(sqlite3.connect(path)) as connection, connection:
            return connection.execute(query, parameters).fetchall()

    return rows


@pytest.fixture(scope="session")
def public_tables(select):
    return lambda path: {name: sorted(select(path, sql), key=repr) for name, sql in VIEWS.items()}
