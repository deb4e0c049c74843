"""Makes the concepts and groups of the links' wordings: on a worker, where there are many."""

from collections.abc import Callable
from functools import partial

from whybase.database.integer_arrays import Integers
from whybase.database.store import Store
from whybase.ingest.grouping.abbreviations import learn_abbreviations
from whybase.ingest.grouping.company import Sample
from whybase.ingest.grouping.concept_index import INDEX_TABLES, Indexed, index_concepts
from whybase.ingest.grouping.definitions import Spellings
from whybase.ingest.grouping.near_terms import LinkEnds
from whybase.ingest.workers.excerpts import start_step
from whybase.ingest.workers.pool import Pool
from whybase.phrases.concepts import Concepts

# Sending the lexicons takes a second, which a file with fewer words would not win back.
TOKENS_FOR_A_WORKER = 500_000
_LEXICONS = ("dictionary", "senses", "synset_relations", "word_relations", "expressions")


def start_grouping(
    store: Store, pool: Pool, wordings: list[str], uses: Integers, ends: LinkEnds
) -> Callable[[], Indexed]:
    """Returns a function that finishes filling `abbreviations` and INDEX_TABLES.

    A wording is a phrase, its head and its subject, joined by tabs.
    """
    if store.setting("packed"):  # it keeps the abbreviations that were learnt from all its text
        return partial(_group, wordings, uses, ends, store)
    if store.setting("tokens") < TOKENS_FOR_A_WORKER:
        pool = Pool()
    group = partial(_group, wordings, uses, ends)
    step = partial(_learn_and_group, Sample.of(store), Spellings.of(store, pool), group)
    reads = (*_LEXICONS, "settings", "aliases", "words", "forms")
    return start_step(store, pool, step, reads=reads, fills=("abbreviations", *INDEX_TABLES))


def _learn_and_group(
    sample: Sample, spellings: Spellings, group: Callable[[Store], Indexed], store: Store
) -> Indexed:
    learn_abbreviations(store, sample, spellings)
    return group(store)


def _group(wordings: list[str], uses: Integers, ends: LinkEnds, store: Store) -> Indexed:
    concepts = Concepts(store)
    readings = [concepts.read(*wording.split("\t")) for wording in wordings]
    return index_concepts(store, concepts, readings, uses, ends)
