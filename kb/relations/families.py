"""The paper's nine other feature families (Biran and McKeown, section 5), in its order."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from whybase.database.store import ONCE, Store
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

    def for_each_side(self, measure: Callable[[Argument], Features]) -> Features:
        sides = {"first": self.first, "second": self.second}
        return {
            f"{side} {name}": value
            for side, argument in sides.items()
            for name, value in measure(argument).items()
        }

    def select(self, query: str, **word_counts: Counter[str]) -> Features:
        """The one row of a query whose parameters are JSON objects of words and their counts."""
        parameters = {name: json.dumps(counts) for name, counts in word_counts.items()}
        (row,) = self.store.rows(query, {**parameters, "lexicon": self.lexicon})
        return dict(row)


@dataclass(frozen=True)
class FeatureFamily:
    measure: Callable[[Instance], Features]
    lexicons: tuple[str, ...] = ()  # any one will do; the paper's own comes first


_WORDNET = f"""
    WITH a AS (
             SELECT word, value AS repeats, synset
             FROM json_each(:first) CROSS JOIN senses ON word = key {ONCE}),
         b AS (
             SELECT word, value AS repeats, synset
             FROM json_each(:second) CROSS JOIN senses ON word = key {ONCE}),
         related (relation, word1, word2, pairs) AS (
             SELECT 'synonym', a.word, b.word, a.repeats * b.repeats
             FROM a JOIN b USING (synset) WHERE a.word != b.word
             UNION SELECT 'hypernym', a.word, b.word, a.repeats * b.repeats
             FROM a CROSS JOIN synset_relations ON synset1 = a.synset AND relation = 'hypernym'
             CROSS JOIN b ON b.synset = synset2
             UNION SELECT 'hyponym', a.word, b.word, a.repeats * b.repeats
             FROM b CROSS JOIN synset_relations ON synset1 = b.synset AND relation = 'hypernym'
             CROSS JOIN a ON a.synset = synset2
             UNION SELECT 'antonym', word1, word2, x.value * y.value
             FROM json_each(:first) x
             CROSS JOIN word_relations ON word1 = x.key AND relation = 'antonym'
             CROSS JOIN json_each(:second) y ON y.key = word2)
    SELECT total(pairs) FILTER (WHERE relation = 'synonym') AS synonyms,
           total(pairs) FILTER (WHERE relation = 'antonym') AS antonyms,
           total(pairs) FILTER (WHERE relation = 'hypernym') AS hypernyms,
           total(pairs) FILTER (WHERE relation = 'hyponym') AS hyponyms
    FROM related"""
_VERB_CLASS = """
    SELECT total(a.value * b.value) AS shared
    FROM json_each(:first) a, json_each(:second) b
    WHERE EXISTS (SELECT 1 FROM verb_classes x JOIN verb_classes y USING (lexicon, class)
                  WHERE x.word = a.key AND y.word = b.key AND lexicon = :lexicon)"""
# Lexicons list some inflected forms and some lemmas only, so a word is looked up as both.
_ENTRY = """
    FROM json_each(:words) j CROSS JOIN {table} ON {condition} AND word = coalesce(
        (SELECT word FROM {table} WHERE {condition} AND word = json_extract(j.key, '$[0]')),
        json_extract(j.key, '$[1]'))"""
_POLARITY = """
    SELECT total(j.value * (score > 0)) AS positive, total(j.value * (score < 0)) AS negative
    """ + _ENTRY.format(table="polarities", condition="lexicon = :lexicon")
# An argument with no listed word takes the middle of each scale.
_AFFECT = """
    SELECT coalesce(total(j.value * pleasantness) / sum(j.value), 2) AS pleasantness,
           coalesce(total(j.value * activation) / sum(j.value), 2) AS activation,
           coalesce(total(j.value * imagery) / sum(j.value), 2) AS imagery
    """ + _ENTRY.format(table="affect", condition="TRUE")

_MONEY = re.compile(r"[$€£¥₹¢]|\b(?:dollars?|(?<!per )cents?|euros?|yen|usd|eur|gbp|jpy)\b")
_PERCENT = re.compile(r"%|\b(?:per ?cent(?:age)?s?|pct|bps|basis points?)\b")


def wordnet(instance: Instance) -> Features:
    """Pairs of the cross product in each WordNet relation; "hypernyms" have the broader second."""
    return instance.select(_WORDNET, first=instance.first.lemmas(), second=instance.second.lemmas())


def verb_class(instance: Instance) -> Features:
    """Pairs of verbs that share a highest-level Levin class."""
    first, second = instance.first.lemmas("verb"), instance.second.lemmas("verb")
    return instance.select(_VERB_CLASS, first=first, second=second)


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
        lambda argument: instance.select(_POLARITY, words=_spellings(argument))
    )


def affect(instance: Instance) -> Features:
    return instance.for_each_side(
        lambda argument: instance.select(_AFFECT, words=_spellings(argument))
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


def _spellings(argument: Argument) -> Counter[str]:
    return Counter(json.dumps([word.form, word.lemma]) for word in argument.words)
