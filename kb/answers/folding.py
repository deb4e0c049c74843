"""Decides which of the concepts that answer a question are one answer."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from whybase.answers.concepts import THING, Concept, Concepts, concepts_of
from whybase.answers.paraphrases import Gist, repeats
from whybase.answers.respellings import verb_behind
from whybase.answers.synonyms import Synonyms, synonyms_in
from whybase.answers.terms import NEGATION
from whybase.answers.topic import Named
from whybase.database.store import Store
from whybase.english.light_words import (
    CONTAINERS,
    FAULTS,
    ONSETS,
    SHORTAGES,
    UNFINISHED,
    VERB_MODIFIERS,
)

# "Loss of power" is taken for short for "loss of engine power" where that is this much commoner.
# Where it is not, both go by the shorter name.
_DOMINANCE = 2
# Roofs, scaffolds and trusses that collapse are one answer, "collapse", unless one of them has
# this share of the documents; or unless they are so few that all can be listed.
_SHARE_TO_STAND_OUT = 1 / 3
_FEW_DOCUMENTS = 5
# Among hundreds of people who die, "brown die" is one of them, and not a thing.
_SHARE_TO_STAY_APART = 0.01
# Each word compared costs a search of WordNet, so only likely answers are compared.
_WORDINGS_READ_FOR_SYNONYMS = 100
_COMPARED_FOR_PARAPHRASES = 30


@dataclass(eq=False)
class Family:
    """A concept and its variants, the best supported first."""

    phrase: str
    head: str
    terms: frozenset[str]
    members: list[Named]
    support: int  # its members' documents, summed

    def take_in(self, other: "Family") -> None:
        self.members += other.members
        self.support += other.support

    @property
    def actor(self) -> str:
        return self.members[0].concept.actor

    @property
    def gist(self) -> Gist:
        return Gist(self.phrase, self.head, self.terms)


def fold(store: Store, candidates: list[Named], documents: dict[int, int]) -> list[Family]:
    """The answers, given the concepts and each one's number of documents."""
    concepts = concepts_of(store)
    candidates = [named for named in candidates if not _is_fragment(store, named)] or candidates
    by_phrase: Counter[str] = Counter()
    for named in candidates:
        by_phrase[named.phrase] += documents[named.id]
    # The first of a family names it: the commonest wording here, or else in the whole file.
    candidates.sort(key=lambda n: (-by_phrase[n.phrase], -documents[n.id], -n.uses, len(n.phrase)))
    phrases = list(dict.fromkeys(named.phrase for named in candidates))
    synonyms = synonyms_in(store, phrases[:_WORDINGS_READ_FOR_SYNONYMS])
    families = _join_variants(
        concepts, synonyms, [_as_verb(store, n) for n in candidates], documents
    )
    families = _join_namesakes(_join_scattered(store, families))
    families.sort(key=lambda family: -family.support)
    likely, rest = families[:_COMPARED_FOR_PARAPHRASES], families[_COMPARED_FOR_PARAPHRASES:]
    return _join_paraphrases(concepts, synonyms, likely) + rest


def _as_verb(store: Store, named: Named) -> Named:
    """A strained back is a back strain."""
    verb = verb_behind(store, named.concept.head)
    return named._replace(concept=named.concept._replace(head=verb)) if verb else named


def _join_variants(
    concepts: Concepts, synonyms: Synonyms, candidates: list[Named], documents: dict[int, int]
) -> list[Family]:
    """Join concepts that have one head, where one says all that the other says."""
    same: dict[object, Family] = {}
    distinct: list[Family] = []
    for named in candidates:
        head, terms = _comparable(concepts, synonyms, named.concept)
        own = Family(named.phrase, head, terms, [named], documents[named.id])
        letters = named.phrase.replace(" ", "").replace("-", "")  # "tail wind" is "tailwind"
        if family := same.get(terms) or same.get(letters):
            family.take_in(own)
        else:
            distinct.append(family := own)
        same[terms] = same[letters] = family

    leaders: dict[tuple[str, bool], list[Family]] = defaultdict(list)
    loners = []
    for family in sorted(distinct, key=lambda family: -family.support):
        rivals = leaders[family.head, NEGATION in family.terms]
        wider = [r for r in rivals if r.terms < family.terms and _covers(concepts, r, family)]
        narrower = [r for r in rivals if family.terms < r.terms and _covers(concepts, family, r)]
        if wider:
            max(wider, key=lambda rival: len(rival.terms)).take_in(family)
        elif not narrower:
            rivals.append(family)
        elif (best := max(narrower, key=lambda r: r.support)).support < _DOMINANCE * family.support:
            for rival in narrower:
                family.take_in(rival)
                rivals.remove(rival)
            rivals.append(family)
        elif len(family.terms - {NEGATION}) > 1:
            best.take_in(family)
        else:
            loners.append(family)  # a bare word must not swallow what is known to be specific
    return [family for rivals in leaders.values() for family in rivals] + loners


def _comparable(
    concepts: Concepts, synonyms: Synonyms, concept: Concept
) -> tuple[str, frozenset[str]]:
    """Its head and terms, with synonyms and the ways to say "badly" made one, less light words."""
    meanings = concepts.meanings

    def plain(term: str) -> list[str]:
        if term in SHORTAGES and meanings.is_material(concept.head):
            return ["insufficient"]
        if term in FAULTS:
            return ["improper"]
        if term.startswith("mis") and meanings.is_verb(term[3:]):
            return [term[3:], "improper"]
        return [synonyms.usual.get(term, term)]

    concept = _without_onset(concepts, concept)
    head, *manner = plain(concept.head)
    modifiers = (term for term in concept.modifiers.split() if term not in CONTAINERS)
    return head, frozenset([head, *manner, *(word for term in modifiers for word in plain(term))])


def _without_onset(concepts: Concepts, concept: Concept) -> Concept:
    """A fire that breaks out is a fire. An engine that starts is not just an engine."""
    if concept.actor != THING:
        return concept
    for onset in ONSETS:
        if concept.head == onset[0] and concept.terms.issuperset(onset):
            what = concept.terms.difference(onset)
            if len(what) == 1 and not concepts.meanings.is_material(min(what)):
                return Concept(min(what), "", "")
    return concept


def _covers(concepts: Concepts, general: Family, specific: Family) -> bool:
    """Heavy rain is rain; but a ladder slipping is not a person slipping."""
    if general.actor not in ("", THING) and specific.actor == THING:
        return False
    return concepts.is_about(general.terms, specific.head, specific.phrase)


def _join_scattered(store: Store, families: list[Family]) -> list[Family]:
    """Join clauses that share a verb, where their subjects or objects are many and each is rare."""
    concepts = concepts_of(store)
    kept: list[Family] = []
    by_verb: dict[tuple[str, frozenset[str]], list[Family]] = defaultdict(list)
    for family in families:
        if family.actor and NEGATION not in family.terms:
            by_verb[family.head, family.terms & VERB_MODIFIERS].append(family)
        else:
            kept.append(family)
    for (head, particles), clauses in by_verb.items():
        # What a person does and what a thing does cannot both go by the bare verb.
        things = [f for f in clauses if f.actor == THING and not _is_by_name(concepts, f)]
        people = [family for family in clauses if family not in things]
        major, minor = sorted([things, people], key=_support, reverse=True)
        verb = Concept(head, " ".join(particles), "")
        stands_alone = head not in UNFINISHED and not concepts.is_empty(head, verb.modifiers)
        if stands_alone and _is_scattered(major, verb):
            leader, *others = sorted(major, key=lambda family: -family.support)
            own = verb.terms | {leader.members[0].concept.head}
            leader.phrase = " ".join(
                word
                for word in leader.phrase.split()
                if own & {*concepts.terms_of(word), verb_behind(store, word)}
            )
            leader.terms = verb.terms
            least = _SHARE_TO_STAY_APART * _support(major)
            apart = [f for f in minor if f.terms != verb.terms and f.support >= least]
            for other in others + [family for family in minor if family not in apart]:
                leader.take_in(other)
            kept += [leader, *apart]
        else:
            kept += clauses
    return kept


def _is_by_name(concepts: Concepts, clause: Family) -> bool:
    """Whether it is a name and a verb: "Taylor died"."""
    subject, *rest = clause.phrase.split()
    return len(rest) == 1 and concepts.meanings.is_name(subject)


def _is_scattered(families: list[Family], verb: Concept) -> bool:
    total = _support(families)
    specific = (family.support for family in families if family.terms != verb.terms)
    return total > _FEW_DOCUMENTS and max(specific, default=0) < _SHARE_TO_STAND_OUT * total


def _support(families: list[Family]) -> int:
    return sum(family.support for family in families)


def _join_namesakes(families: list[Family]) -> list[Family]:
    """Clauses that were renamed for their verb take in what already had that name."""
    named: dict[str, Family] = {}
    for family in sorted(families, key=lambda family: -family.support):
        if named.setdefault(family.phrase, family) is not family:
            named[family.phrase].take_in(family)
    return list(named.values())


def _join_paraphrases(
    concepts: Concepts, synonyms: Synonyms, families: list[Family]
) -> list[Family]:
    """Join each family to a better supported one that it repeats."""
    kept: list[Family] = []
    for family in families:
        rivals = (leader for leader in kept if not _differ_in_actor(leader, family))
        same = (r for r in rivals if repeats(concepts, synonyms, r.gist, family.gist))
        if leader := next(same, None):
            leader.take_in(family)
        else:
            kept.append(family)
    return kept


def _differ_in_actor(one: Family, other: Family) -> bool:
    actors = {one.actor, other.actor} - {""}
    return THING in actors and len(actors) > 1


def _is_fragment(store: Store, named: Named) -> bool:
    """Whether it is a verb that has lost its object, or an adjective that is said of nothing."""
    head, modifiers, actor = named.concept
    if head in UNFINISHED and (actor or modifiers == NEGATION):
        return named.phrase.split()[-1] == head
    if modifiers or actor or not named.phrase.isalpha():
        return False
    readings = store.morphology.readings(named.phrase)
    return all(reading.pos in ("adjective", "adverb") for reading in readings)
