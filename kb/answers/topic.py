"""What a question is about, and which concepts mean that."""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

from whybase.answers.concepts import THING, Concept, Concepts, concepts_of
from whybase.answers.terms import NEGATION
from whybase.database.store import Store
from whybase.english.light_words import CONTAINERS, FILLERS, ONSETS, SUPPORT_VERBS
from whybase.english.tokens import tokenize
from whybase.errors import WhybaseError

# A question names one thing. The longest phrases in real reports have about ten words.
MAX_QUESTION_WORDS = 50
# A verb that WordNet tagged this often has senses of its own: to fire someone is not a fire.
# The rarer verbs that are spelt like nouns (flood, crash, stall) mean what the nouns do.
_TAGS_OF_A_VERB_APART = 30
_LETTER_A = re.compile(r"[a-z] A\b|\w [Aa]$")


class Named(NamedTuple):
    """A row of `concepts`."""

    id: int
    concept: Concept
    phrase: str
    uses: int


@dataclass(frozen=True)
class Topic:
    terms: frozenset[str]
    person: str = ""  # who it is asked of, as `Meanings.person` gives it
    person_terms: frozenset[str] = frozenset()  # the words that said so
    fillers: frozenset[str] = frozenset()  # terms such as "total", which links do not record
    is_noun: bool = False  # and not the verb that is spelt the same
    is_lettered: bool = False  # "pump A", whose letter is read as an article


@dataclass(frozen=True)
class Matches:
    full: list[Named]  # say all that the question says, and perhaps more
    short: list[Named]  # leave a word out, as a text does when it names a thing again
    verb_left_out: bool = False


def read_topic(store: Store, phrase: str) -> Topic:
    forms = tokenize(phrase)
    if not forms:
        raise WhybaseError("The question has no words. Name a thing or an event, such as: fire")
    if len(forms) > MAX_QUESTION_WORDS:
        raise WhybaseError(
            f"The question has {len(forms):,} words, and the limit is {MAX_QUESTION_WORDS}. "
            "Name one thing or event."
        )
    concepts = concepts_of(store)
    lemmas = store.morphology.lemmas(phrase)
    heavy = [
        form
        for form, lemma in zip(forms, lemmas, strict=True)
        if lemma not in CONTAINERS and lemma not in SUPPORT_VERBS
    ]
    terms = frozenset(concepts.terms_of(" ".join(heavy)) or concepts.terms_of(" ".join(forms)))
    fillers = frozenset(concepts.terms_of(" ".join(f for f in forms[:-1] if f in FILLERS)))
    fillers = fillers if fillers < terms else frozenset()
    terms -= fillers
    for form, lemma in zip(forms, lemmas, strict=True):
        if person := concepts.meanings.person(lemma):
            person_terms = frozenset(concepts.terms_of(form))
            if terms - person_terms:
                return Topic(terms - person_terms, person, person_terms, fillers)
    is_noun = len(terms) == 1 and any(_has_verb_twin(store, form) for form in forms)
    return Topic(
        terms, fillers=fillers, is_noun=is_noun, is_lettered=bool(_LETTER_A.search(phrase))
    )


def _has_verb_twin(store: Store, form: str) -> bool:
    word = store.morphology.analyse(form)
    verbs = (r for r in store.morphology.readings(word.lemma) if r[:2] == (word.lemma, "verb"))
    return word.pos == "noun" and any(verb.weight >= _TAGS_OF_A_VERB_APART for verb in verbs)


def match(store: Store, topic: Topic) -> Matches:
    """Concepts headed by a word of the question: a fall, but not fall protection."""
    if not topic.terms:
        return Matches([], [])
    concepts = concepts_of(store)
    full, short = [], []
    for head in sorted(topic.terms):
        others = topic.terms - {head}
        for named in _headed_by(store, head, others):
            modifiers = named.concept.modifiers.split()
            if (NEGATION in modifiers) != (NEGATION in others):
                continue
            if topic.is_lettered and any(len(t) == 1 for t in named.concept.terms - topic.terms):
                continue
            if topic.person and not _suits_person(concepts, topic, named.concept):
                continue
            if others.issubset(modifiers):
                is_exact = len(modifiers) == len(others)
                if is_exact or concepts.is_about(topic.terms, head, named.phrase):
                    full.append(named)
            elif others.issuperset(modifiers) and set(modifiers) - {NEGATION}:
                short.append(named)
    nouns = [named for named in full if not named.concept.actor]
    verb_left_out = topic.is_noun and 0 < len(nouns) < len(full)
    if verb_left_out:
        full = nouns
    for head, *particles in ONSETS:
        what_began = " ".join(sorted([*topic.terms, *topic.person_terms, *particles]))
        full += _concepts(
            store, f"{_HEADED} AND modifiers = ? AND actor = ?", head, what_began, THING
        )
    heads = {named.concept.head for named in full}
    return Matches(full, [named for named in short if named.concept.head in heads], verb_left_out)


def containing(store: Store, topic: Topic) -> list[Named]:
    """Concepts that hold the question's words under some other head: "lack of sleep"."""
    terms = topic.terms | topic.person_terms
    if not terms:
        return []
    found = _concepts(store, "WHERE instr(modifiers, ?)", max(sorted(terms), key=len))
    return [
        named
        for named in found
        if named.concept.terms >= terms and (NEGATION in named.concept.terms) == (NEGATION in terms)
    ]


def named_by_id(store: Store, ids: list[int]) -> list[Named]:
    return _concepts(store, "WHERE id IN (SELECT value FROM json_each(?))", json.dumps(ids))


_HEADED = """
    WHERE id BETWEEN (SELECT first_concept FROM concept_heads WHERE term = ?1)
                 AND (SELECT last_concept FROM concept_heads WHERE term = ?1)
"""


def _headed_by(store: Store, head: str, others: frozenset[str]) -> list[Named]:
    any_other = " OR ".join(["instr(modifiers, ?)"] * len(others)) or "1"
    return _concepts(store, f"{_HEADED} AND ({any_other})", head, *others)


def _suits_person(concepts: Concepts, topic: Topic, concept: Concept) -> bool:
    """Whether it can be said of the person that the question names."""
    if topic.person_terms and topic.person_terms <= concept.terms:
        return True
    if not concept.actor:
        return concept.terms <= topic.terms
    is_person = concept.actor != THING
    return is_person and concepts.meanings.may_be_one_person(topic.person, concept.actor)


def _concepts(store: Store, condition: str, *parameters: str) -> list[Named]:
    query = f"SELECT id, head, modifiers, actor, phrase, count FROM concepts {condition}"
    return [
        Named(id, Concept(head, modifiers, actor), phrase, count)
        for id, head, modifiers, actor, phrase, count in store.rows(query, parameters)
    ]
