"""Finds the words, phrases and pairs that too few documents share to be published.

The tables hold counts, and one document may say a thing many times, so the text is read again.
"""

import json
from collections.abc import Iterable, Iterator

import numpy as np

from whybase.database.integer_arrays import Integers, distinct, read_columns
from whybase.database.store import Store
from whybase.ingest.counting.causal_words import causal_word_keys
from whybase.ingest.counting.corpus import Corpus, TokenBatch, read_corpus
from whybase.ingest.counting.form_stems import fill_missing_stems
from whybase.ingest.counting.marker_pairs import Stems, marker_keys, marker_spans, span_tasks
from whybase.ingest.counting.runs import make_run, merge_runs
from whybase.ingest.counting.windows import content_lemmas, window_keys
from whybase.ingest.storage.rows import insert_columns
from whybase.ingest.workers.pool import Pool
from whybase.ingest.workers.progress import unwatched

# Batches of keys, with the document of each. A document's keys are adjacent, but may span batches.
Sightings = Iterable[tuple[Integers, Integers]]

_RARE_PHRASE_PAIRS = """
    DELETE FROM {kind}_pairs WHERE ({ends}) NOT IN (
        SELECT {ends} FROM {kind}_claims JOIN sentences ON sentences.id = sentence_id
        WHERE {asserted} GROUP BY {ends} HAVING count(DISTINCT document_id) >= :fewest)"""
_RARE_LINKS = """
    DELETE FROM concept_links WHERE (relation, concept, other) NOT IN (
        SELECT relation, concept, other FROM concept_links
        GROUP BY relation, concept, other HAVING count(DISTINCT document_id) >= :fewest)"""
# Gives each word's commonest spelling, or else its lemma, the count of the spellings that went.
_RECOUNT_FORMS = """
    INSERT INTO forms (form, word_id, count, stem)
    SELECT ifnull(form, word), id, words.count - ifnull(total, 0), '' FROM words LEFT JOIN (
        SELECT word_id, form, max(count), sum(count) AS total FROM forms GROUP BY word_id
    ) ON word_id = id WHERE total IS NOT words.count
    ON CONFLICT (form) DO UPDATE SET count = count + excluded.count
    WHERE word_id = excluded.word_id"""


def drop_unshared(copy: Store, fewest: int) -> list[str]:
    """Delete from a scratch copy the links, pairs and spellings of under `fewest` documents.

    Returns the words that must be left out too, which stay in the copy.
    """
    for statement in [
        _RARE_PHRASE_PAIRS.format(
            kind="causal", ends="cause, effect", asserted="NOT negated AND NOT cause_unknown"
        ),
        _RARE_PHRASE_PAIRS.format(kind="temporal", ends="earlier, later", asserted="1"),
        _RARE_LINKS,
        "DELETE FROM sentence_positions",
        "DELETE FROM document_positions",
    ]:
        copy.connection.execute(statement, {"fewest": fewest})
    with read_corpus(copy, Pool(), copy.path.parent, unwatched) as corpus:
        pruner = _Pruner(copy, corpus, fewest)
        pruner.prune_windows()
        pruner.prune_markers()
        pruner.prune_causal_words()
        return pruner.prune_words()


class _Pruner:
    """Counts the documents of each key of a table, and deletes the rows that have too few.

    The keys match the stored rows, since a corpus numbers its words and stems alike every time.
    """

    def __init__(self, store: Store, corpus: Corpus, fewest: int) -> None:
        self._store, self._corpus, self._fewest = store, corpus, fewest
        [self._document_starts] = read_columns(store, ["position"], "document_positions")
        self._document_starts.sort()

    def prune_windows(self) -> None:
        size, lemmas = len(self._corpus.lemmas), content_lemmas(self._corpus)

        def sightings() -> Sightings:
            for batch, documents in self._batches():
                keys, closers, pairs = window_keys(size, batch._replace(forms=lemmas[batch.forms]))
                yield keys, np.repeat(documents[closers], pairs)

        self._keep(
            "window_pairs", f"word1 * {size} + word2", self._shared(sightings(), size * size)
        )

    def prune_markers(self) -> None:
        stems = Stems(self._store, self._corpus)
        spans_of = marker_spans(self._store, self._corpus)

        def sightings() -> Sightings:
            for batch, documents in self._batches():
                spans, tokens = spans_of(batch), stems.of_form[batch.forms]
                for part in span_tasks(spans.select(np.argsort(spans.first_start))):
                    keys = marker_keys(len(stems.texts), tokens, part)
                    yield keys, np.repeat(documents[part.first_start], part.pairs)

        self._keep("marker_counts", stems.key_in_sql, self._shared(sightings(), stems.key_space))

    def prune_causal_words(self) -> None:
        size = len(self._corpus.lemmas)
        found = causal_word_keys(self._store, size, Pool())
        shared = self._shared(((keys, documents) for keys, documents, _ in found), size * size)
        self._keep("causal_word_pairs", f"cause * {size} + effect", shared)

    def prune_words(self) -> list[str]:
        """Delete the rare spellings. Returns the words that are rare, or have no spelling left."""
        corpus = self._corpus
        is_shared_form = self._are_shared(np.arange(len(corpus.forms)))
        is_shared_word = self._are_shared(corpus.lemma_ids.astype(np.int64))
        rare = [corpus.forms[form].form for form in np.flatnonzero(~is_shared_form)]
        run = self._store.connection.execute
        run("DELETE FROM forms WHERE form IN (SELECT value FROM json_each(?))", [json.dumps(rare)])
        run(_RECOUNT_FORMS)
        fill_missing_stems(self._store)
        unspelt = self._store.rows(
            "SELECT word FROM words WHERE id NOT IN (SELECT word_id FROM forms)"
        )
        rare_words = [corpus.lemmas[lemma] for lemma in np.flatnonzero(~is_shared_word)]
        return [*rare_words, *(word for (word,) in unspelt)]

    def _are_shared(self, key_of_form: Integers) -> np.ndarray:
        """For each key, whether enough documents have one of its forms."""
        is_shared = np.zeros(key_of_form.max(initial=-1) + 1, bool)
        sightings = (
            (key_of_form[batch.forms[batch.context :]], documents[batch.context :])
            for batch, documents in self._batches()
        )
        for keys in self._shared(sightings, len(is_shared)):
            is_shared[keys] = True
        return is_shared

    def _batches(self) -> Iterator[tuple[TokenBatch, Integers]]:
        """Each batch, with a number for the document of each token."""
        for batch in self._corpus.batches():
            yield batch, self._document_starts.searchsorted(batch.positions(), "right")

    def _shared(self, sightings: Sightings, key_space: int) -> Iterator[Integers]:
        """The keys that enough documents have, in ascending batches."""
        runs = (make_run(keys, key_space) for keys in _once_for_each_document(sightings))
        return merge_runs(runs, key_space, self._corpus.folder, Pool(), self._with_enough)

    def _with_enough(self, keys: Integers, documents: Integers) -> Integers:
        return keys[documents >= self._fewest]

    def _keep(self, table: str, key: str, shared: Iterator[Integers]) -> None:
        """Delete each row for which the SQL expression `key` is not among `shared`."""
        run = self._store.connection.execute
        run("CREATE TEMP TABLE shared (key INTEGER PRIMARY KEY)")
        for keys in shared:
            insert_columns(self._store, "temp.shared", keys)
        run(f"DELETE FROM {table} WHERE {key} NOT IN temp.shared")
        run("DROP TABLE temp.shared")


def _once_for_each_document(sightings: Sightings) -> Iterator[Integers]:
    """The keys, without those that their document has had already."""
    last_document, its_keys = -1, np.zeros(0, np.int64)
    for keys, documents in sightings:
        if not len(keys):
            continue
        # Documents are numbered afresh, so that a key and its document fit in one integer.
        # 0 is the document that the batch before ended in.
        numbers = np.cumsum(np.diff(documents, prepend=last_document) != 0)
        count = numbers[-1] + 1
        keys, numbers = np.divmod(distinct(keys.astype(np.int64) * count + numbers), count)
        is_new = numbers > 0
        is_new[~is_new] = ~np.isin(keys[~is_new], its_keys)
        yield keys[is_new]
        latest = keys[is_new & (numbers == count - 1)]
        last_document = documents[-1]
        its_keys = np.concatenate([its_keys, latest]) if count == 1 else latest
