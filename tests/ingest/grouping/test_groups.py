import random
import sqlite3
from collections import Counter
from contextlib import closing

import numpy as np
import pytest

from whybase import KnowledgeBase
from whybase.answers.index import group_names, index_of
from whybase.database.store import Store
from whybase.ingest.grouping.concept_index import INDEX_TABLES, index_concepts
from whybase.ingest.grouping.near_terms import LinkEnds, _thesaurus
from whybase.phrases.concepts import Concepts


@pytest.fixture(scope="module")
def store(build_kb):
    """A small file in memory, for its lexicons."""
    kb = build_kb(["Nothing happened."], parse=False)
    with closing(sqlite3.connect(":memory:")) as copy:
        kb.store.connection.backup(copy)
        copy.row_factory = sqlite3.Row
        yield Store(copy, kb.path)


@pytest.fixture(scope="module")
def grouped(store):
    """Groups {"subject: phrase with its *head": uses} into {name: uses}, less the vague."""
    concepts = Concepts(store)

    def run(wordings):
        for table in INDEX_TABLES:
            store.connection.execute(f"DELETE FROM {table}")
        readings = []
        for wording in wordings:
            subject, _, phrase = wording.rpartition(": ")
            head = phrase.partition("*")[2].split()[0]
            readings.append(concepts.read(phrase.replace("*", ""), head, subject))
        uses = np.array(list(wordings.values()))
        no_links = LinkEnds(*np.zeros((2, 0), np.int64))
        ids, is_vague = index_concepts(store, concepts, readings, uses, no_links)
        store.cache.clear()
        totals = Counter()
        for id_, name, count in zip(
            ids, group_names(store, index_of(store).group[ids]), uses, strict=True
        ):
            totals[name] += 0 if is_vague[id_] else count
        return dict(+totals)

    return run


@pytest.mark.parametrize(
    ("wordings", "expected"),
    [
        ({"he: *lifting bag": 1, "she: *lifted pump": 1}, {"lifting": 2}),
        (
            {"he: *lifting box": 4, "he: *lifting bag": 3, "he: *trying to lift drum": 1},
            {"lifting": 8},
        ),
        ({"*rain": 5, "heavy *rain": 2}, {"rain": 7}),
        ({"*loss of engine power": 9, "power *loss": 2}, {"loss of engine power": 11}),
        (
            {"*loss of engine power": 3, "engine: engine *lost power": 2},
            {"loss of engine power": 5},
        ),
        ({"*loss of engine power": 3, "power *loss": 2}, {"power loss": 5}),
        ({"*tailwind": 2, "tail *wind": 1}, {"tailwind": 3}),
        ({"*rollover": 2, "van: van *rolled over": 1}, {"rollover": 3}),
        ({"poor *planning": 2, "inadequate *planning": 1}, {"poor planning": 3}),
        ({"*failure to stop": 2, "he: did not *stop": 1}, {"failure to stop": 3}),
        (
            {"pump *failure": 2, "pump: pump *failed": 1, "*failure of fuel pump": 1},
            {"pump failure": 4},
        ),
        ({"*blizzard": 2, "*snowstorm": 1}, {"blizzard": 3}),
        ({"he: *struck head": 2, "he: *hit head on beam": 1}, {"struck head": 3}),
        ({"he: *strained lower back": 1, "back *strain": 2}, {"back strain": 3}),
        ({"broken *arm": 2, "he: *fractured arm": 1}, {"broken arm": 3}),
        ({"*loss of control": 2, "*failure to maintain control": 1}, {"loss of control": 3}),
        ({"*failure to attain airspeed": 2, "low *airspeed": 1}, {"failure to attain airspeed": 3}),
        ({"improper *flare": 2, "he: *misjudged flare": 1}, {"improper flare": 3}),
        ({"poor *management": 2, "*mismanagement": 1}, {"poor management": 3}),
        ({"he: *fell": 2, "he: *fell forward": 1, "he: *fell off ladder": 1}, {"fell": 4}),
        ({"*blockage": 2, "blocked *pipe": 1}, {"blockage": 3}),
        ({"*fire": 2, "fire: fire *broke out": 1, "shed: shed *caught fire": 1}, {"fire": 4}),
        ({"price: price *rose": 2, "higher *price": 1}, {"price rose": 3}),
        ({"*increase in errors": 2, "more *errors": 1}, {"increase in errors": 3}),
        ({"*problem": 3, "crash: crash *resulted": 2, "*gloomy": 2, "*rain": 1}, {"rain": 1}),
    ],
)
def test_what_is_one_group(grouped, wordings, expected):
    assert grouped(wordings) == expected


@pytest.mark.parametrize(
    "wordings",
    [
        {"fuel *exhaustion": 9, "fuel *starvation": 5},
        {"fuel *exhaustion": 9, "heat *exhaustion": 1},
        {"hard *landing": 9, "forced *landing": 9, "*landing": 1},
        {"*rain": 5, "no *rain": 2, "less *rain": 1},
        {"high *pressure": 2, "low *pressure": 1, "*pressure": 4},
        {"*weather": 5, "cold *weather": 2, "hot *weather": 1},
        {"he: *slipped": 5, "ladder: ladder *slipped": 2, "wrench: wrench *slipped": 1},
        {"magneto *failure": 2, "engine *failure": 1, "*failure of engine pump": 1},
        {"*loss of engine power": 3, "*loss of electrical power": 2},
        {"*failure to maintain airspeed": 3, "*failure to maintain altitude": 2},
        {"*loss of pump": 2, "*failure to maintain pump": 1},
        {"he: *twisted knee": 2, "he: *twisted ankle": 1},
        {"he: *hit back": 2, "he: *leaned back": 1},
        {"wet *floor": 2, "dirty *floor": 1},
        {"wrong *oil": 2, "insufficient *oil": 1},
        {"pump: pump *failed": 2, "pump: pump almost *failed": 1},
        {"parcel: parcel *arrived late": 2, "parcel: parcel *arrived early": 1},
        {"she: *gave drug": 2, "she: *gave wrong drug": 1},
        {"he: *fell": 2, "he: *fell asleep": 1},
        {"he: *fired": 2, "barn *fire": 1},
        {"hearing *loss": 1, "server: server *down": 1, "server: server *up": 1},
        {"*spike": 1, "*spike in traffic": 1},
        {"he: *hit pothole": 2, "he: *hit berm": 1},
        {"oil *line": 1, "failed oil *line": 1},
        {"*attack": 4, "heart *attack": 1},
        {"he: *skipping meal": 4, "he: *skipping inspection": 3},
        {"*poisoning": 4, "food *poisoning": 1},
        {"*force": 2, "forced *landing": 1},
        {"*disease": 2, "*cancer": 1},
        {"*engine": 2, "engine: engine *started": 1},
    ],
)
def test_what_stays_apart(grouped, wordings):
    names = {text.rpartition(": ")[2].replace("*", ""): n for text, n in wordings.items()}
    assert grouped(wordings) == names


def test_what_acts_in_most_reports_goes_unnamed(grouped):
    wordings = {"truck: truck *skidded": 90, "it: *skidded on ice": 9}
    wordings |= {
        "truck: truck *rolled over": 30,
        "it: *rolled over on bend": 10,
        "truck *damage": 3,
        "tire: tire *burst": 8,
    }
    expected = {"skidded": 99, "rolled over": 40, "truck damage": 3, "tire burst": 8}
    assert grouped(wordings) == expected


def test_a_stray_general_word_does_not_name_a_group(grouped):
    wordings = {"tree: tree *fell": 60, "plant: plant *fell": 1, "plant *growth": 90}
    assert "tree fell" in grouped(wordings | {"he: *fell": 50})


def test_sequences_do_not_name_a_group_that_has_causes(build_kb):
    links = {"He slipped because of ice.": "ice > He slipped"}
    stories = [{"id": n, "text": "She smiled and then slipped away."} for n in range(9)]
    kb = build_kb([*links, *stories], links=links | {stories[0]["text"]: ""})
    assert [answer.phrase for answer in kb.effects("ice").answers] == ["slipped"]


def test_groups_do_not_depend_on_the_order_of_the_phrases(grouped):
    draw = random.Random(3)
    things = "pump valve pipe hand finger belt ladder".split()
    forms = ["{0}: {0} *failed", "{0} *failure", "he: *hit {0}", "he: *struck {0}", "he: *cut {0}"]
    forms += ["*laceration to {0}", "he: *lifting {0}", "{0}: {0} *slipped", "he: *slipped on {0}"]
    wordings = [(form.format(thing), draw.randint(1, 3)) for form in forms for thing in things]
    first = grouped(dict(wordings))
    assert 10 < len(first) < len(wordings)
    for _ in range(5):
        draw.shuffle(wordings)
        assert grouped(dict(wordings)) == first


def test_words_are_one_only_in_a_file_that_uses_them_alike(build_kb):
    def causes(pairs):
        links = {f"The {a} caused a {b}.": f"{a} > {b}" for a, b in pairs}
        kb = build_kb([{"id": n, "text": text} for n, text in enumerate([*links] * 2)], links=links)
        return [(answer.phrase, answer.documents) for answer in kb.causes(limit=2).answers]

    harms, ills = ["delay", "fire", "flood", "fine"], ["riot", "rash", "cough"]
    leaks = [("leak", harm) for harm in harms]
    assert causes([*leaks, *(("spill", harm) for harm in harms[:3])]) == [("leak", 14)]
    assert causes([*leaks, *(("spill", ill) for ill in ills)]) == [("leak", 8), ("spill", 6)]


def test_the_thesaurus_is_written_in_terms():
    """Else a line would never be found. A few base forms are also another verb's past: "bore"."""
    listed = sorted(term for term in _thesaurus() if "-" not in term)
    with KnowledgeBase.open() as starter:
        terms = Concepts(starter.store).terms
        strays = [term for term in listed[::10] if terms.of(term) != term]
    assert len(strays) < 0.02 * len(listed[::10]), strays
