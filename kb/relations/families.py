"""The paper's nine other feature families (Biran and McKeown, section 5), in its order."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from whybase.database.feature_queries import Query
from whybase.database.store import Store
from whybase.english.word_classes import MODALS, NEGATED_MODALS, SENTENCE_NEGATIONS
from whybase.relations.arguments import Argument

Features = dict[str, float]


@dataclass(frozen=True)
class Instance:
    """The paper's data instance, two arguments, with the file and the lexicon to read."""

    store: Store
    first: Argument
    second: Argument
    lexicon: str | None = None
    queries: list[Query] = field(default_factory=list)  # that have been run for it

    def for_each_side(self, measure: Callable[[Argument], Features]) -> Features:
        sides = {"first": self.first, "second": self.second}
        return {
            f"{side} {name}": value
            for side, argument in sides.items()
            for name, value in measure(argument).items()
        }

    def select(self, name: str, **parameters: object) -> Features:
        """The one row of a family's query."""
        self.queries.append(Query(name, {**parameters, "lexicon": self.lexicon}))
        (row,) = self.queries[-1].rows(self.store)
        return dict(row)


@dataclass(frozen=True)
class FeatureFamily:
    measure: Callable[[Instance], Features]
    lexicons: tuple[str, ...] = ()  # any one will do; the paper's own comes first


_MONEY = re.compile(r"[$€£¥₹¢]|\b(?:dollars?|(?<!per )cents?|euros?|yen|usd|eur|gbp|jpy)\b")
_PERCENT = re.compile(r"%|\b(?:per ?cent(?:age)?s?|pct|bps|basis points?)\b")


def wordnet(instance: Instance) -> Features:
    """Pairs of the cross product in each WordNet relation; "hypernyms" have the broader second."""
    return instance.select(
        "wordnet", first=instance.first.lemmas(), second=instance.second.lemmas()
    )


def verb_class(instance: Instance) -> Features:
    """Pairs of verbs that share a highest-level Levin class."""
    first, second = instance.first.lemmas("verb"), instance.second.lemmas("verb")
    return instance.select("verb_class", first=first, second=second)


def money_percent_numbers(instance: Instance) -> Features:
    return instance.for_each_side(
        lambda argument: {
            "money": len(_MONEY.findall(argument.text)),
            "percent": len(_PERCENT.findall(argument.text)),
            "numbers": argument.lemmas("number").total(),
        }
    )


def modality(instance: Instance) -> Features:
    def modals(argument: Argument) -> Features:
        found = {_uncontracted(word.form) for word in argument.words}
        return {modal: float(modal in found) for modal in MODALS}

    return instance.for_each_side(modals)


def polarity(instance: Instance) -> Features:
    return instance.for_each_side(
        lambda argument: instance.select("polarity", words=_spellings(argument))
    )


def affect(instance: Instance) -> Features:
    return instance.for_each_side(
        lambda argument: instance.select("affect", words=_spellings(argument))
    )


def similarity(instance: Instance) -> Features:
    """The cosine of the stem counts, and the share of all stems that both arguments have."""
    first, second = instance.first.stems, instance.second.stems
    product = sum(count * second[stem] for stem, count in first.items())
    return {
        "cosine": product / math.hypot(*first.values()) / math.hypot(*second.values()),
        "overlap": len(first & second) / len(first | second),
    }


def negation(instance: Instance) -> Features:
    return instance.for_each_side(
        lambda argument: {
            "negated": float(any(w.lemma in SENTENCE_NEGATIONS for w in argument.words))
        }
    )


def length(instance: Instance) -> Features:
    return {"ratio": len(instance.first.words) / len(instance.second.words)}


FAMILIES = {
    "wordnet": FeatureFamily(wordnet, ("wordnet",)),
    "verb_class": FeatureFamily(verb_class, ("lcs", "verbnet")),
    "mpn": FeatureFamily(money_percent_numbers),
    "modality": FeatureFamily(modality),
    "polarity": FeatureFamily(polarity, ("mpqa", "vader")),
    "affect": FeatureFamily(affect, ("affect",)),
    "similarity": FeatureFamily(similarity),
    "negation": FeatureFamily(negation),
    "length": FeatureFamily(length),
}


def _uncontracted(form: str) -> str:
    if form.endswith("'ll"):
        return "will"
    return NEGATED_MODALS.get(form) or form.removesuffix("n't").removesuffix("'ve")


def _spellings(argument: Argument) -> list[tuple[str, str]]:
    return [(word.form, word.lemma) for word in argument.words]
