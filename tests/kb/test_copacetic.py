"""The paper's preprocessing and its four features, against values worked by hand."""

from itertools import product
from math import log

import numpy as np
import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.choice import bigrams, copacetic
from whybase.choice.clauses import Clause
from whybase.ingest import pack
from whybase.ingest.lexicons import import_lexicon


def feature(kb, name, cause, effect):
    return getattr(copacetic, name)(kb.store, Clause(kb.store, cause), Clause(kb.store, effect))


@pytest.fixture(scope="module")
def starter():
    with KnowledgeBase.open() as kb:
        yield kb


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The tired miner slowly opened his lunch.", ["tired", "miner", "open", "lunch"]),
        ("She dropped her ice cream.", ["drop", "ice_cream"]),
        ("He gave up.", ["give~up"]),
        ("He turned the tap off.", ["turn~off", "tap"]),
        ("He put the cup on the shelf.", ["put", "cup", "shelf"]),
        ("It was so.", []),
    ],
)
def test_terms_are_content_words_and_expressions(starter, text, terms):
    assert Clause(starter.store, text).terms == terms


def test_events_are_the_verbs(starter):
    assert Clause(starter.store, "The goat had eaten and then slept.").events == ["eat", "sleep"]


def test_bigram_pmi_is_the_maximum_over_gapped_bigrams_in_either_order(build_kb):
    texts = ["Goats ate the hay, so farmers wept.", "Hay fed goats.", "Farmers ate.", "Goats wept."]
    score = feature(build_kb(texts, parse=False), "bigram_pmi", "The hay was eaten.", "He wept.")
    # 14 tokens. "hay eat" occurs once, as "ate the hay"; "hay", "eat" and "weep" twice each.
    assert {(pair.cause, pair.count): pair.score for pair in score.pairs} == pytest.approx(
        {("hay eat", 1): log(14 / 2), ("hay", 1): log(14 / 4), ("eat", 1): log(14 / 4)}
    )
    assert score.value == pytest.approx(log(7))


def test_the_bigram_window_is_100_tokens_and_ends_with_the_document(build_kb):
    texts = ["goat " + "so " * 98 + "hay", "cow " + "so " * 99 + "barn", "mud"]
    kb = build_kb(texts, parse=False)
    assert feature(kb, "bigram_pmi", "hay", "goat").value == pytest.approx(log(202))
    assert feature(kb, "bigram_pmi", "cow", "barn").pairs == ()
    assert feature(kb, "bigram_pmi", "barn", "mud").value == 0


def test_terms_that_both_alternatives_have_stay_out_of_the_maximum(build_kb):
    texts = ["The goat bleated.", "Hay made it bleat.", "Hay.", "Mud made it bleat.", "Mud, mud."]
    kb = build_kb(texts, parse=False)
    choice = kb.choose("It bleated.", "A goat in mud.", "Hay for a goat.", model="bigram_pmi")
    # 14 tokens, 3 of them "bleat". "goat" would give both alternatives ln(14 / 3).
    assert choice.features["bigram_pmi"].values == pytest.approx((log(14 / 9), log(14 / 6)))
    assert (choice.choice, choice.notes) == (2, ())


def test_a_bigram_is_shared_in_either_order_and_only_as_a_whole(starter):
    clause = Clause(starter.store, "Goats eat hay.", rival="He eats goats.")
    assert bigrams.units(clause) == ["eat hay", "hay"]


@pytest.mark.parametrize("text", [True, False])
def test_a_packed_file_uses_its_word_pairs_and_says_so(build_kb, tmp_path, text):
    texts = ["A goat bleated.", "He bleated at hay.", "Mud bleated.", "Mud, hay.", "Mud, cow."]
    full, path = build_kb(texts, parse=False), tmp_path / "packed.db"
    pack(full.path, path, text=text, min_documents=None if text else 1)
    with KnowledgeBase.open(path) as kb:
        choice = kb.choose("It bleated.", "A goat in mud.", "Hay for a goat.", model="bigram_pmi")
        with pytest.raises(WhybaseError, match="no such function: unit_count"):
            kb.sql("SELECT unit_count('goat')")
    # 5 pairs. Mud opens 3 and bleat closes 2; bleat opens 1 and hay closes 2.
    assert choice.features["bigram_pmi"].values == pytest.approx((log(5 / 6), log(5 / 2)))
    assert choice.notes == (
        "This file is packed, so bigram_pmi uses its stored word pairs, since bigrams need a "
        "positional index.",
    )


def test_expressions_are_counted_whole(build_kb):
    texts = ["Ice cream melts.", "Ice and cream.", "Turn the tap off.", "Turn it all the way off."]
    index = bigrams.unit_index(build_kb(texts, parse=False).store)
    assert [index.unit_count(u) for u in ("ice_cream", "turn~off", "melt ice_cream")] == [1, 1, 1]


def brute_force_occurrences(documents, unit):
    """(document, first token, last token), reaching to the nearest partner of each first word."""
    words = unit.split()
    found = []
    for number, tokens in enumerate(documents):
        for start, token in enumerate(tokens):
            if words == [token]:
                found.append((number, start, start))
            elif token in words:
                partner, ahead = words[1 - words.index(token)], tokens[start + 1 : start + 4]
                if partner in ahead:
                    found.append((number, start, start + 1 + ahead.index(partner)))
    return found


@pytest.mark.parametrize("seed", range(3))
def test_bigram_pmi_matches_a_brute_force_count(build_kb, seed):
    random = np.random.default_rng(seed)
    nouns = ["goat", "hay", "mud", "barn", "cow"]
    documents = [
        random.choice([*nouns, *["the"] * 9], random.integers(1, 260)).tolist() for _ in range(5)
    ]
    kb = build_kb([" ".join(tokens) for tokens in documents], parse=False)
    for _ in range(4):
        sides = [random.choice(nouns, 3).tolist() for _ in range(2)]
        expected = {}
        for pair in product(*({a, b, c, f"{a} {b}", f"{b} {c}"} for a, b, c in sides)):
            xs, ys = (brute_force_occurrences(documents, unit) for unit in pair)
            joint = sum(
                x[0] == y[0] and abs(x[1] - y[1]) < 100 and (x[2] < y[1] or y[2] < x[1])
                for x, y in product(xs, ys)
            )
            if joint:
                expected[pair] = log(joint * sum(map(len, documents)) / len(xs) / len(ys))
        score = feature(kb, "bigram_pmi", *(" the ".join(side) for side in sides))
        assert {(p.cause, p.effect): p.score for p in score.pairs} == pytest.approx(expected)
        assert score.value == pytest.approx(max(expected.values()))


STORY = [
    "She slept after she ate.",
    "He slept after he ate.",
    "He slept after he swam.",
    "They sang after they swam.",
    "We sang after we drank.",
]


def test_temporal_pmi_sums_over_events_in_their_order(build_kb):
    kb = build_kb(STORY)
    # Five links. eat -> sleep: 2 of eat's 2 and sleep's 3. swim -> sleep: 1 of swim's 2.
    score = feature(kb, "temporal_pmi", "Ann ate and swam.", "Ann slept.")
    assert score.value == pytest.approx(log(2 * 5 / (2 * 3)) + log(1 * 5 / (2 * 3)))
    assert feature(kb, "temporal_pmi", "Ann slept.", "Ann ate.").value == 0


def test_a_packed_file_counts_the_event_pairs_that_it_kept(build_kb, tmp_path):
    pack(build_kb(STORY * 2 + STORY[3:], links={}).path, tmp_path / "packed.db", text=False)
    with KnowledgeBase.open(tmp_path / "packed.db") as kb:
        rows = kb.sql("SELECT * FROM event_pmi ORDER BY earlier")
    # Under three documents tell of swim -> sleep, so 10 links are left.
    assert [tuple(row.values()) for row in rows] == [
        ("drink", "sing", 3, pytest.approx(log(10 / 6))),
        ("eat", "sleep", 4, pytest.approx(log(10 / 4))),
        ("swim", "sing", 3, pytest.approx(log(10 / 6))),
    ]


def test_the_papers_models_answer_from_the_starter(starter):
    question = "The volcano erupted.", "Lava flowed.", "The tailor sewed.", "effect"
    assert starter.choose(*question, model="bigram_pmi").choice == 1
    combined = starter.choose(*question, model="svm_combined")
    assert (combined.choice, len(combined.notes)) == (1, 2)
    assert feature(starter, "temporal_pmi", "She ate.", "She slept.").value > 0
    for model in ("tfidf", "pmiidf", "tfidf_stop", "pmiidf_stop", "best"):
        relation = starter.relate("The city grew.", "Many people came to live there.", model)
        assert (relation.relation is not None, relation.notes) == (True, ())


def test_brown_clusters_lend_links_to_events_that_have_none(build_kb, tmp_path):
    kb = build_kb(STORY)
    (tmp_path / "brown.txt").write_text("7 eat\n7 drink\n7 devour\n8 sleep\n")
    import_lexicon(kb.path, "brown", tmp_path / "brown.txt")
    # The cluster of eat and drink opens 3 links, 2 of them to sleep.
    score = feature(kb, "temporal_pmi", "Ann devoured it.", "Ann slept.")
    assert score.value == pytest.approx(log(2 * 5 / (3 * 3)))


def test_causal_count_adds_up_the_asserted_links_between_words(build_kb):
    kb = build_kb(
        [
            "The drought caused famine.",
            "Famine resulted from a severe drought.",
            "Famine caused riots.",
            "The drought did not cause famine.",
        ]
    )
    score = feature(kb, "causal_count", "A severe drought.", "A famine.")
    assert [(p.cause, p.effect, p.count) for p in score.pairs] == [
        ("drought", "famine", 2),
        ("severe", "famine", 1),
    ]
    assert score.value == 3
    assert feature(kb, "causal_count", "A famine.", "A drought.").value == 0


def test_polarity_is_the_gap_between_sums_and_prefers_the_inquirer(build_kb, tmp_path):
    kb = build_kb(["Goats eat hay."], parse=False)
    sides = "The happy goat won.", "The farmer was sad."
    assert feature(kb, "polarity_difference", *sides).value == 3
    assert feature(kb, "polarity_difference", *reversed(sides)).value == 3
    (tmp_path / "inquirer.csv").write_text(
        "Entry,Positiv,Negativ\nGOAT,,Negativ\nFARMER,Positiv,\nHAY,,\n"
    )
    import_lexicon(kb.path, "inquirer", tmp_path / "inquirer.csv")
    assert feature(kb, "polarity_difference", *sides).value == 2
