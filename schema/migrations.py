"""Brings a file of an older format to the current one. No other code knows the old formats.

A migration is a list of small steps. They run on every question put to an old file, so they should
be quick, and they use SQL alone: no model and no text analysis. Views need no step.

    @_step
    def _add_page_numbers(db: Database) -> None:
        add_column(db, "sentences", "page", "INTEGER")
"""

import sqlite3
from collections.abc import Callable

from sqlite_utils import Database, Migrations

from whybase import schema
from whybase.schema.alterations import add_column, add_table, make_way

Step = Callable[[Database], None]


class _Formats(Migrations):
    """The nth migration makes format n + 1."""

    migrations_table = "_whybase_migrations"  # the default may be in use for the user's own tables

    def pending(self, db: Database) -> list[Migrations._Migration]:
        """Judged by the file's format number, since a new file has been through none."""
        return self._migrations[schema.format_of(db.conn) - 1 :]


_formats = _Formats("whybase")
# The tables that a file of each older format must have.
OLD_TABLES = {
    1: """settings credits documents document_sources sentences causal_claims temporal_claims
    lexicons dictionary senses synset_relations word_relations expressions polarities affect
    verb_classes brown_clusters imported_pairs models model_weights words forms window_pairs
    postings sentence_positions document_positions markers stems marker_counts marker_idf
    word_vectors connotations causal_word_pairs causal_word_totals event_clusters cluster_pairs
    imported_stems causal_pairs temporal_pairs concept_heads concepts concept_links concept_sums
    """.split()
}
_FORMAT_1_VIEWS = (
    "causal_links unknown_causes temporal_links word_counts cooccurrences marker_pairs".split()
)


def migrate(connection: sqlite3.Connection) -> None:
    """Apply the pending migrations, inside the caller's transaction."""
    db = Database(connection, recursive_triggers=False, execute_plugins=False)
    if schema.format_of(connection) == 1:  # it has no record of migrations yet
        add_table(
            db,
            _formats.migrations_table,
            "(id INTEGER PRIMARY KEY, migration_set TEXT, name TEXT, applied_at TEXT)",
        )
    _formats.apply(db)
    schema.store_views(connection)


# The steps from format 1 to format 2, in the order in which they run.
_TO_FORMAT_2: list[Step] = []
_step = _TO_FORMAT_2.append


@_formats()
def format_2(db: Database) -> None:
    for step in _TO_FORMAT_2:
        step(db)
    db.execute("PRAGMA user_version = 2")


@_step
def _free_the_names_of_new_views(db: Database) -> None:
    for name in schema.views().keys() - _FORMAT_1_VIEWS:
        make_way(db, name)


@_step
def _add_logarithms(db: Database) -> None:
    add_table(db, "logarithms", "(n INTEGER PRIMARY KEY, ln REAL NOT NULL)")
    db.execute(schema.FILL_LOGARITHMS)


@_step
def _record_the_versions(db: Database) -> None:
    db.execute(
        """INSERT OR REPLACE INTO settings (name, value)
        VALUES ('analyser_version', '{"words": 1, "phrases": 1}'), ('extractor_version', '1')"""
    )


@_step
def _add_identity(db: Database) -> None:
    history = "series INTEGER NOT NULL, first_read INTEGER NOT NULL, saved REAL NOT NULL"
    for name, definition in {
        "sources": """(id INTEGER PRIMARY KEY, source TEXT NOT NULL, location TEXT,
            columns TEXT NOT NULL, options TEXT NOT NULL)""",
        "document_versions": f"""(document_id INTEGER PRIMARY KEY REFERENCES documents,
            text_hash TEXT, {history})""",
        "past_versions": f"""(name TEXT NOT NULL, content_hash TEXT NOT NULL,
            text_hash TEXT NOT NULL, sources TEXT NOT NULL, {history}, superseded INTEGER)""",
        "removed_documents": """(id TEXT PRIMARY KEY, salt TEXT NOT NULL, has_id INTEGER NOT NULL,
            name TEXT, text TEXT, versions TEXT NOT NULL, word_pairs TEXT NOT NULL,
            words TEXT NOT NULL, fields TEXT NOT NULL) WITHOUT ROWID""",
    }.items():
        add_table(db, name, definition)
    # Each source is a series. Its last document's id tells which source was built later.
    db.execute(
        """INSERT INTO document_versions
        SELECT document_id, NULL, -min(last), min(last), 0 FROM (
            SELECT document_id, max(document_id) OVER (PARTITION BY source) AS last
            FROM document_sources)
        GROUP BY document_id"""
    )


@_step
def _make_room_for_field_types(db: Database) -> None:
    add_column(db, "documents", "as_written", "TEXT NOT NULL DEFAULT '{}'")
    add_column(db, "documents", "notation", "TEXT NOT NULL DEFAULT ''")
    add_table(
        db,
        "fields",
        """(name TEXT PRIMARY KEY, type TEXT NOT NULL, documents INTEGER NOT NULL, ambiguous TEXT,
        ambiguous_in TEXT) WITHOUT ROWID""",
    )


@_step
def _add_original_texts(db: Database) -> None:
    add_column(db, "documents", "original", "TEXT")


@_step
def _call_old_links_stated(db: Database) -> None:
    add_column(db, "causal_claims", "kind", "TEXT NOT NULL DEFAULT 'stated'")
    add_column(db, "causal_claims", "score", "REAL NOT NULL DEFAULT 1")
    for table in ("concept_links", "concept_sums", "causal_word_pairs"):
        add_column(db, table, "implied", "INTEGER NOT NULL DEFAULT 0")


@_step
def _make_room_for_groups(db: Database) -> None:
    """They are filled when the phrases are derived again."""
    by_word = "(word TEXT PRIMARY KEY, phrase TEXT NOT NULL) WITHOUT ROWID"
    for name, definition in {
        "categories": "(phrase TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID",
        "aliases": by_word,
        "abbreviations": by_word,
        "concept_groups": """(id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,
            vague INTEGER NOT NULL)""",
        "term_concepts": "(term TEXT PRIMARY KEY, concepts BLOB NOT NULL) WITHOUT ROWID",
        "near_terms": """(term TEXT NOT NULL, near TEXT NOT NULL, is_kind INTEGER NOT NULL,
            is_sure INTEGER NOT NULL, PRIMARY KEY (term, near)) WITHOUT ROWID""",
        "claim_concepts": """(claim INTEGER PRIMARY KEY REFERENCES causal_claims,
            cause INTEGER NOT NULL REFERENCES concepts,
            effect INTEGER NOT NULL REFERENCES concepts)""",
    }.items():
        add_table(db, name, definition)
    number = "INTEGER NOT NULL DEFAULT 0"
    add_column(db, "concepts", "traits", number)
    for column in ("own_group", "group_id"):
        add_column(db, "concepts", column, f"{number} REFERENCES concept_groups")
    for column in ("position", "tokens"):
        add_column(db, "concept_links", column, number)


@_step
def _make_room_for_stems(db: Database) -> None:
    """`rederive` fills them."""
    add_column(db, "forms", "stem", "TEXT NOT NULL DEFAULT ''")
