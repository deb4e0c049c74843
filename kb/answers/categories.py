"""Lists the user's own categories and aliases, with what each one counts."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from whybase.answers.index import index_of
from whybase.answers.links import Relation, read_links
from whybase.answers.matching.search import Search
from whybase.answers.ranking import commonest_wordings
from whybase.answers.results import Tally
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, distinct
from whybase.database.store import Store
from whybase.english.tokens import fold
from whybase.errors import WhybaseError
from whybase.phrases.short_forms import ShortForms

_CATEGORIES = """
    SELECT name, id, phrase FROM main.categories JOIN main.concept_groups USING (name)
    ORDER BY name COLLATE NOCASE, phrase"""
_ALIASES = """
    SELECT word, phrase, iif(word = phrase, 'off', 'yours') FROM main.aliases
    UNION ALL SELECT word, phrase, 'learnt' FROM main.abbreviations
    WHERE word NOT IN (SELECT word FROM main.aliases) ORDER BY 1"""


@dataclass(frozen=True)
class Category:
    name: str
    phrases: tuple[str, ...]
    documents: int  # with one of its wordings at either end of a causal link
    as_cause: int  # the documents that `causes` with no phrase gives it
    as_effect: int  # and those that `effects` does
    wordings: tuple[Tally, ...]  # the commonest that it took


@dataclass(frozen=True)
class Alias:
    word: str
    phrase: str
    source: str  # "yours"; "learnt" from the text; or "off", where you have the word left alone
    links: int  # the causal links whose text has the word


def categories(store: Store, name: str | None = None, wordings: int = 10) -> list[Category]:
    """All of them by name, or the one of this name in any letter case."""
    if wordings < 1:
        raise WhybaseError("The number of wordings must be 1 or more.")
    phrases: dict[tuple[str, int], list[str]] = defaultdict(list)
    for stored, id_, phrase in store.rows(_CATEGORIES):
        if name is None or category_key(name) == category_key(stored):
            phrases[stored, id_].append(phrase)
    if not phrases:
        return []
    group_of, (concepts, documents) = index_of(store).group, causal_ends(store)
    sides = [Search(store, None).links(each) for each in (Relation.CAUSE, Relation.EFFECT)]
    found = []
    for (stored, id_), listed in phrases.items():
        is_in = group_of == id_
        own = is_in[concepts]
        causes, effects = (len(distinct(side.document_id[is_in[side.other]])) for side in sides)
        commonest = commonest_wordings(store, concepts[own], documents[own], wordings)
        total = len(distinct(documents[own]))
        found.append(Category(stored, tuple(listed), total, causes, effects, commonest))
    return found


def category_key(name: str) -> str:
    """Names that differ only in letter case or spacing are one category."""
    return " ".join(fold(name).split())


@cached
def causal_ends(store: Store) -> tuple[Integers, Integers]:
    """The concept at each end of every causal link, unless it is vague, and its document."""
    both = [read_links(store, relation) for relation in (Relation.CAUSE, Relation.EFFECT)]
    return (
        np.concatenate([links.other for links in both]),
        np.concatenate([links.document_id for links in both]),
    )


def aliases(store: Store, word: str | None = None) -> list[Alias]:
    """The user's own and the learnt ones together, by word; or the one for this word."""
    rows = store.rows(_ALIASES)
    any_of_them = ShortForms({row["word"]: "" for row in rows})
    rows = [row for row in rows if word is None or row["word"] == fold(word).strip(" .")]
    links: Counter[str] = Counter()
    pairs = "SELECT cause || ' ' || effect, count FROM main.causal_pairs"
    for text, count in store.rows(pairs) if rows else ():
        for used in set(any_of_them.used_in(text)):
            links[used] += count
    return [Alias(short, phrase, source, links[short]) for short, phrase, source in rows]
