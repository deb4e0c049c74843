import pytest

from whybase import KnowledgeBase
from whybase.phrases.concepts import concepts_of
from whybase.phrases.readings import BADLY, LESS, MORE, NOT


@pytest.fixture(scope="module")
def concepts():
    with KnowledgeBase.open() as starter:
        yield concepts_of(starter.store)


@pytest.mark.parametrize(
    "family",
    [
        "lose lost loss losses losing",
        "fail failed failure",
        "ice icing icy",
        "flood floods flooding",
        "die died death dead",
        "collide collision",
        "injure injury injuries",
        "hunger hungry",
        "ill illness",
        "color colour",
        "mold mould",
        "carburetor carburettor",
        "fertilizer fertiliser",
    ],
)
def test_a_family_shares_one_term(concepts, family):
    root, *others = family.split()
    assert {concepts.terms.of(form) for form in others} == {root}


@pytest.mark.parametrize(
    "pair", ["worker work", "engine engineer", "pressure press", "four for", "ground grind"]
)
def test_lookalikes_keep_their_own_terms(concepts, pair):
    first, second = pair.split()
    assert concepts.terms.of(first) != concepts.terms.of(second)


def test_a_family_holds_the_lemmas_that_have_its_term(concepts):
    assert {"die", "death", "dead"} <= concepts.terms.family("die")
    assert "worker" not in concepts.terms.family("work")


@pytest.mark.parametrize(
    ("wording", "head", "modifiers", "marks"),
    [
        ("*loss of oil pressure", "lose", "oil pressure", 0),
        ("oil pressure *loss", "lose", "oil pressure", 0),
        ("pump: pump *lost pressure", "lose", "pressure pump", 0),
        ("*formation of ice", "ice", "", 0),
        ("icing *condition", "ice", "", 0),
        ("fire: fire *broke out", "fire", "", 0),
        ("he: *suffer broken arm", "break", "arm", 0),
        ("fractured lower *leg", "fracture", "leg lower", 0),
        ("blocked *pipe", "block", "pipe", 0),
        ("forced *landing", "land", "force", 0),
        ("he: *trying to lift drum", "lift", "drum", 0),
        ("he: *cut back of hand", "cut", "hand", 0),
        ("he: *strained back", "strain", "back", 0),
        ("he: *leaned back", "lean-back", "", 0),
        ("we: *rolling back change", "roll-back", "change", 0),
        ("van: van *rolled over", "roll-over", "van", 0),
        ("van *rollover", "roll-over", "van", 0),
        ("tail *wind", "tailwind", "", 0),
        ("rain: no rain *fell", "fall", "not rain", NOT),
        ("*failure to stop", "stop", "not", NOT),
        ("*failure of gear to extend", "extend", "gear not", NOT),
        ("lower *rainfall", "rainfall", "", LESS),
        ("*lack of sleep", "sleep", "", LESS),
        ("lower back *pain", "pain", "back lower", 0),
        ("*increase in latency", "latent", "", MORE),
        ("poor *planning", "plan", "", BADLY),
        ("poor *testing", "test", "", BADLY),
        ("smaller *pension", "pension", "", LESS),
        ("smaller *explosion", "explode", "smaller", 0),
        ("weather: bad weather *approaching", "approach", "bad weather", 0),
        ("lost *key", "lose", "key", 0),
        ("air *conditioning", "condition", "air", 0),
        ("insufficient *oil", "oil", "", LESS),
    ],
)
def test_a_phrase_is_read_as_an_event_and_its_details(concepts, wording, head, modifiers, marks):
    subject, _, phrase = wording.rpartition(": ")
    main = phrase.partition("*")[2].split()[0]
    read = concepts.read(phrase.replace("*", ""), main, subject)
    assert (read.head, " ".join(read.modifiers), read.marks) == (head, modifiers, marks)
    again = concepts.read_again(read.phrase, head, modifiers, read.actor)  # as a packed file is
    assert (again.head, again.modifiers, again.marks) == (head, read.modifiers, marks)


def test_a_person_leaves_the_phrase_and_is_kept_beside_it(concepts):
    read = concepts.read("welder lose balance", "lose", "welder")
    assert (read.phrase, read.actor) == ("lose balance", "welder")
    assert concepts.read("fall", "fall", "she").actor == "someone"
    assert concepts.read("boom fall", "fall", "boom").actor == "it"


def test_people_are_told_from_things(concepts):
    words = ["worker", "employee", "coworker", "pilot", "he", "boom", "crane", "excavator", "heavy"]
    assert [word for word in words if concepts.meanings.person(word)] == words[:5]


def test_one_person_may_be_another_if_they_are_of_a_kind(concepts):
    assert concepts.meanings.may_be_one_person("employee", "roofer")
    assert concepts.meanings.may_be_one_person("pilot", "someone")
    assert not concepts.meanings.may_be_one_person("pilot", "passenger")
