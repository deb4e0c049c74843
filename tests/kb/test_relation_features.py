import math
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics.pairwise import cosine_similarity

from whybase.ingest.storage.rows import insert_rows
from whybase.ingest.storage.workspace import writing
from whybase.relations.arguments import Argument
from whybase.relations.cosines import WEIGHTINGS, marker_cosines, pairs_behind
from whybase.relations.cues import WORD_CUES, cues
from whybase.relations.families import FAMILIES, Instance
from whybase.relations.markers import MARKERS, STOP_LIST
from whybase.relations.written import written_marker

WORDS = "the was it rain mud sun dog flood wind road fire smoke".split()
JOINS = ["but", "because", "so", "when", "unless"]


def phrase(chance):
    return " ".join(chance.choices(WORDS, range(1, len(WORDS) + 1), k=chance.randint(1, 5)))


@pytest.fixture(scope="module")
def clauses():
    chance = random.Random(0)
    return [(phrase(chance), chance.choice(JOINS), phrase(chance)) for _ in range(250)]


@pytest.fixture(scope="module")
def kb(build_kb, clauses):
    kb = build_kb([" ".join(sentence) for sentence in clauses], parse=False)
    with writing(kb.path) as store:
        insert_rows(store, "affect", [("rain", 1.5, 2, 3), ("sunny", 2.5, 1, 2)])
        insert_rows(store, "polarities", [("rain", "mpqa", -1), ("wins", "mpqa", 1)])
    return kb


def instance_of(kb, first, second, lexicon=None):
    morphology = kb.store.morphology
    return Instance(
        kb.store, Argument.read(first, morphology), Argument.read(second, morphology), lexicon
    )


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_cosines_match_a_dense_computation_by_scikit_learn(kb, clauses, weighting):
    stop = STOP_LIST if weighting.endswith("_stop") else ()

    def crossed(first, second):
        return Counter(map(" ".join, product(first.split(), second.split())))

    def unstopped(pairs):
        return {pair: n for pair, n in pairs.items() if not set(pair.split()) & set(stop)}

    tokens = Counter(" ".join(map(" ".join, clauses)).split())
    documents = {marker.text: Counter() for marker in MARKERS}
    for first, marker, second in clauses:
        documents[marker] += crossed(first, second)

    def term_frequency(pair, document):
        if weighting.startswith("tfidf"):
            return document[pair] / max(document.values())
        chance = math.prod(tokens[word] / tokens.total() for word in pair.split())
        return max(0, math.log(document[pair] / document.total() / chance))

    kept = [unstopped({p: n for p, n in d.items() if n > 1}) for d in documents.values()]
    weights = [
        {pair: term_frequency(pair, document) for pair in pairs}
        for pairs, document in zip(kept, documents.values(), strict=True)
    ]
    chance = random.Random(1)
    questions = [(phrase(chance) + " zebra", phrase(chance)) for _ in range(20)]
    asked = [unstopped(crossed(*question)) for question in questions]
    vectorizer = DictVectorizer(sparse=False).fit(kept + asked)
    with np.errstate(divide="ignore"):
        idf = TfidfTransformer(smooth_idf=False).fit(vectorizer.transform(kept)).idf_ - 1
    dense = vectorizer.transform(weights) * np.nan_to_num(idf, posinf=0)
    expected = cosine_similarity(vectorizer.transform(asked), dense)

    assert np.count_nonzero(expected) > 50
    for question, row in zip(questions, expected, strict=True):
        instance = instance_of(kb, *question)
        found = marker_cosines(kb.store, instance.first, instance.second, [weighting])[weighting]
        assert [found.get(marker, 0) for marker in documents] == pytest.approx(row)


def test_the_pairs_behind_a_cosine_are_spelt_as_asked_with_content_words_first(build_kb):
    kb = build_kb(["The roads flood because rain."] * 2 + ["The end because rain."] * 4, False)
    instance = instance_of(kb, "The flooding", "Rains")
    behind = pairs_behind(kb.store, instance.first, instance.second, "because")
    assert [tuple(vars(pair).values()) for pair in behind] == [
        ("flooding", "rains", 2, pytest.approx(0.25)),
        ("the", "rains", 6, pytest.approx(0.75)),
    ]


@pytest.mark.parametrize(
    ("family", "lexicon", "first", "second", "expected"),
    [
        ("wordnet", None, "The car, the car", "an automobile", {"synonyms": 2}),
        ("wordnet", None, "It is hot", "It is cold", {"antonyms": 1}),
        ("wordnet", None, "An oak", "Trees", {"hypernyms": 1}),
        ("wordnet", None, "Trees", "An oak", {"hyponyms": 1}),
        ("verb_class", "verbnet", "He whispered", "She shouted and ate", {"shared": 1}),
        ("verb_class", "lcs", "He whispered", "She shouted", {}),
        (
            "mpn",
            None,
            "$5 or six euros",
            "Up 3.5% or 2 per cent",
            {"first money": 2, "first numbers": 2, "second percent": 2, "second numbers": 2},
        ),
        (
            "modality",
            None,
            "She'll go if she can't stay",
            "He couldn't",
            {"first will": 1, "first can": 1, "second could": 1},
        ),
        (
            "polarity",
            "vader",
            "Good, good and awful",
            "It rained",
            {"first positive": 2, "first negative": 1},
        ),
        ("polarity", "mpqa", "Good wins", "It rained", {"first positive": 1, "second negative": 1}),
        ("similarity", None, "Dogs bite dogs", "A dog", {"cosine": 2 / 10**0.5, "overlap": 1 / 3}),
        ("negation", None, "It works", "It doesn’t", {"second negated": 1}),
        ("length", None, "One two three", "Four five", {"ratio": 1.5}),
    ],
)
def test_families_worked_by_hand(kb, family, lexicon, first, second, expected):
    features = FAMILIES[family].measure(instance_of(kb, first, second, lexicon))
    assert {name: value for name, value in features.items() if value} == pytest.approx(expected)


def test_affect_is_the_mean_of_the_listed_words(kb):
    features = FAMILIES["affect"].measure(instance_of(kb, "Sunny, then it rained", "Zebras"))
    assert list(features.values()) == [2, 1.5, 2.5, 2, 2, 2]


def test_only_word_cues_name_an_open_class_word(kb):
    found = cues(
        instance_of(kb, "Zebras never gallop quickly.", "Zebras were grazing, weren't they?")
    )
    assert {"tenses present / was", "negated yes/yes", "same opening", "second mark ?"} < set(found)
    naming = [cue for cue in found if any(w in cue for w in ("zebra", "gallop", "quick", "graz"))]
    assert len(naming) == 6
    assert all(cue.startswith(WORD_CUES) for cue in naming)


@pytest.mark.parametrize(
    ("sentence", "marker"),
    [
        ("However, it held.", "however"),
        ("“BUT it held.”", "but"),
        ("As a result the cellar flooded.", "as a result"),
        ("And then it held.", "then"),
        ("For example, oak floats.", "for example"),
        ("Because of this, we left.", "because of this"),
        ("The driver, however, was unhurt.", "however"),
        ("He therefore left.", "therefore"),
        ("It held, though.", "though"),
        ("Because it was late.", "because"),
        ("Still, it held.", "still"),
        ("And it held.", None),
        ("Still water stinks.", None),
        ("Next week is free.", None),
        ("Butter melts.", None),
        ("So many came.", None),
        ("So-called experts came.", None),
        ("For years it held.", None),
        ("Instead of tea we had milk.", None),
        ("As a result of the rain, we left.", None),
        ("Because it rained, we left.", None),
        ("If it rains, then we leave.", None),
        ("He slipped and then fell.", None),
        ("Later versions were faster.", None),
    ],
)
def test_written_markers(sentence, marker):
    found = written_marker(sentence)
    assert (found.text if found else None) == marker
