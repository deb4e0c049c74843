import random
from collections import Counter
from itertools import product

import pytest

from whybase import KnowledgeBase
from whybase.english.tokens import tokenize
from whybase.ingest import pack
from whybase.ingest.counting import corpus, marker_pairs
from whybase.ingest.packing.pack import Budget
from whybase.relations.markers import MARKERS, RELATIONS, STOP_LIST


def documents_of(kb):
    found = {}
    for marker, word1, word2, count in kb.store.rows(
        "SELECT marker, word1, word2, count FROM marker_pairs"
    ):
        found.setdefault(marker, {})[word1, word2] = count
    return found


def crossed(first, second):
    return dict.fromkeys(product(first.split(), second.split()), 2)


def random_documents(seed):
    chance = random.Random(seed)
    words = "rain mud sun the dog ran but because if then however as a result".split()

    def sentence():
        picked = chance.choices(words, k=chance.randint(1, 14))
        return " ".join(word + "," * (chance.random() < 0.1) for word in picked).capitalize() + "."

    return [" ".join(sentence() for _ in range(15)) for _ in range(12)]


def test_every_marker_is_counted_under_its_own_name(build_kb):
    def sentence(marker):
        if marker.kind == "paired":
            return "{} rain {} mud.".format(*marker.text.split(".."))
        return f"Rain {marker.text} mud."

    kb = build_kb([sentence(marker) for marker in MARKERS], parse=False)
    counted = kb.sql("SELECT marker FROM markers WHERE occurrences = 1")
    assert sorted(row["marker"] for row in counted) == sorted({marker.text for marker in MARKERS})
    assert {marker.relation for marker in MARKERS} == set(RELATIONS)


def test_every_stop_word_is_one_token_so_that_it_can_match():
    assert set(tokenize(" ".join(STOP_LIST))) == STOP_LIST


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Roads flooded because rain fell.", {"because": crossed("road flood", "rain fell")}),
        ("Because rain fell, roads flooded.", {"because": crossed("road flood", "rain fell")}),
        ("Rain fell. However, cars passed.", {"however": crossed("rain fell", "car pass")}),
        ("If ice forms, then cars skid.", {"if..then": crossed("ice form", "car skid")}),
        ("Neither rain nor snow.", {"neither..nor": crossed("rain", "snow")}),
        ("Rain fell. As a result, mud.", {"as a result": crossed("rain fell", "mud")}),
        ("Rain fell. Still, mud.", {"still": crossed("rain fell", "mud")}),
        (
            "Rain. But when dogs bark, run.",
            {"but": crossed("rain", "when dog bark run"), "when": crossed("run", "dog bark")},
        ),
        ("b c d e f g h j but rain.", {"but": crossed("c d e f g h j", "rain")}),
        ("Rain fell. Still water stinks.", {}),
        ("Weather\n\nHowever, cars passed.", {}),
        ("However, cars passed.", {}),
        ("Rain fell. When dogs bark run.", {}),
    ],
)
def test_patterns(build_kb, text, expected):
    assert documents_of(build_kb([text, text], parse=False)) == expected


def test_a_pair_seen_once_around_a_marker_is_dropped(build_kb):
    kb = build_kb(["Mud because rain. Mud because snow. Mud but snow. Mud because rain."], False)
    assert documents_of(kb) == {"because": {("mud", "rain"): 2}}


def test_plain_patterns_are_the_cross_product_of_the_whole_sentence(build_kb):
    texts = [text.replace("as", "mud").replace("As", "Mud") for text in random_documents(1)]
    kb = build_kb(texts, parse=False, marker_patterns="plain")
    counts = Counter()
    for (sentence,) in kb.store.rows("SELECT text FROM sentences"):
        words = kb.store.morphology.words(sentence)
        stems = [word.stem for word in words]
        for place, word in enumerate(words):
            if word.form in ("but", "because", "if", "then", "however"):
                counts.update(product([word.form], stems[:place], stems[place + 1 :]))
    stored = {(m, *pair): n for m, pairs in documents_of(kb).items() for pair, n in pairs.items()}
    assert stored == {key: count for key, count in counts.items() if count > 1}


def test_counts_do_not_depend_on_order_batches_or_tasks(build_kb, monkeypatch):
    texts = random_documents(2)
    whole = build_kb(texts, parse=False)
    monkeypatch.setattr(corpus, "BATCH_SENTENCES", 7)
    monkeypatch.setattr(marker_pairs, "PAIRS_PER_TASK", 50)
    pieces = build_kb(texts[::-1], parse=False)
    assert len(documents_of(whole)) == 8
    assert documents_of(pieces) == documents_of(whole)


def test_packing_everything_changes_no_norm(build_kb, tmp_path):
    """Counting works the norms out in numpy, and packing in SQL."""
    kb = build_kb(random_documents(3), parse=False)
    pack(kb.path, tmp_path / "packed.db")
    with KnowledgeBase.open(tmp_path / "packed.db") as packed:
        assert documents_of(packed) == documents_of(kb)
        for ours, theirs in zip(
            *(file.store.rows("SELECT * FROM markers") for file in (kb, packed)), strict=True
        ):
            assert tuple(theirs) == pytest.approx(tuple(ours))


def test_packing_keeps_the_commonest_pairs_of_the_words_that_stay(build_kb, tmp_path):
    kb = build_kb(random_documents(4), parse=False)
    budget = Budget(marker_pairs=100)
    pack(kb.path, tmp_path / "packed.db", budget=budget, leave_out=["mud"])
    with KnowledgeBase.open(tmp_path / "packed.db") as packed:
        kept = documents_of(packed)
        assert not packed.store.rows("SELECT * FROM stems WHERE stem = 'mud'")
    assert 70 < sum(map(len, kept.values())) <= 100
    for marker, pairs in kept.items():
        rarest = min(pairs.values())
        assert pairs == {
            pair: count
            for pair, count in documents_of(kb)[marker].items()
            if count >= rarest and "mud" not in pair
        }
