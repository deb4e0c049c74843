"""`check`: verifies a file, and that its counts are the ones its text gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from whybase import schema
from whybase.database.integrity import damage
from whybase.database.opening import reading
from whybase.database.store import Store
from whybase.ingest.recount import recount
from whybase.ingest.storage.rows import copy_tables
from whybase.ingest.storage.user_tables import same_rows
from whybase.ingest.storage.workspace import Workspace, attached
from whybase.ingest.workers.pool import local_pool
from whybase.ingest.workers.progress import Progress, Watcher, unwatched

# What is wrong, and a query that finds a row if it is. These hold in packed files too.
_FAULTS = {
    "A sentence lies outside its document.": """
        SELECT 1 FROM sentences s LEFT JOIN documents d ON d.id = s.document_id
        WHERE d.id IS NULL OR s.id NOT BETWEEN d.first_sentence AND d.last_sentence""",
    "A document's metadata is not a JSON object.": """
        SELECT 1 FROM documents
        WHERE CASE WHEN json_valid(metadata) THEN json_type(metadata) != 'object' ELSE 1 END""",
    "A causal link points outside its sentence.": """
        SELECT 1 FROM causal_claims c
        LEFT JOIN sentences cs ON cs.id = c.sentence_id + c.cause_shift
        LEFT JOIN sentences es ON es.id = c.sentence_id + c.effect_shift
        WHERE (c.cause_end <= length(cs.text) AND c.effect_end <= length(es.text)
               AND cs.document_id = es.document_id) IS NOT 1""",
    "A temporal link points outside its sentence.": """
        SELECT 1 FROM temporal_claims t LEFT JOIN sentences s ON s.id = t.sentence_id
        WHERE (t.later_end <= length(s.text)) IS NOT 1""",
    "A word's count is not the sum of its forms' counts.": """
        SELECT id, count FROM words
        EXCEPT SELECT word_id, sum(count) FROM forms GROUP BY word_id""",
    "A word has more window pairs than its total.": """
        SELECT 1 FROM (SELECT word1, sum(count) AS pairs FROM window_pairs GROUP BY word1)
        LEFT JOIN words ON id = word1 WHERE (pairs <= first_total) IS NOT 1""",
    "Weights belong to no model.": """
        SELECT task, model FROM model_weights EXCEPT SELECT task, name FROM models""",
}
# Not "associations", nor any REAL column: their last digits differ between machines.
_EXACT_PARTS = ("fields", "counts", "markers", "answers")
_DERIVED_SETTINGS = ("layers", "documents", "sentences", "tokens", "window_pairs")
_DAMAGE_SHOWN = 5


@dataclass(frozen=True)
class CheckSummary:
    ok: bool
    problems: list[str]
    recounted: bool  # a packed file cannot be


def check(
    path: str | Path, *, workers: int | None = None, progress: Watcher | None = None
) -> CheckSummary:
    """Read the whole file and, unless it is packed, count its text again in a temporary one."""
    path, watch = Path(path), progress or unwatched
    watch(Progress("Checking pages", 0, None))
    with reading(path, rederive=False) as store, store.snapshot():
        problems = damage(store.connection, limit=_DAMAGE_SHOWN)
        if not problems:
            problems = [fault for fault, query in _FAULTS.items() if store.value(query) is not None]
        recounted = not problems and not store.setting("packed")
        if recounted:
            problems = list(_disagreements(store, workers, watch))
    return CheckSummary(not problems, problems, recounted)


def _disagreements(stored: Store, workers: int | None, watch: Watcher) -> Iterator[str]:
    """Count the text again in a temporary file, and say where the stored counts differ."""
    with (
        TemporaryDirectory(prefix="whybase-") as folder,
        Workspace(stored.path, Path(folder)).draft() as fresh,
        attached(fresh, stored.path, "stored"),
        local_pool(workers) as pool,
    ):
        copy_tables(fresh, "stored", schema.tables(*schema.GIVEN_PARTS))
        # Another version may have kept rarer pairs than this one would, which is no fault.
        rarest = fresh.setting("min_window_count")
        recount(fresh, pool, watch, rarest_pair=rarest if isinstance(rarest, int) else None)
        watch(Progress("Comparing", 0, None))
        for name in _DERIVED_SETTINGS:
            query = "SELECT value FROM {}.settings WHERE name = ?"
            found, right = (fresh.value(query.format(file), [name]) for file in ("stored", "main"))
            if found != right:
                yield f"The setting {name} is {found}, not {right}."
        for table in schema.tables(*_EXACT_PARTS):
            exact = "SELECT group_concat(name) FROM pragma_table_info(?) WHERE type != 'REAL'"
            if not same_rows(fresh, "stored", table, fresh.value(exact, [table])):
                yield f"The table {table} does not agree with the stored text."
