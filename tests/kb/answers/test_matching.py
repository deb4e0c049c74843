"""Which links a question reaches. Each text is its own document."""

import pytest

from whybase.answers.results import CountedWord, Nearby, Tally

LINKS = {
    "The shears slipped, causing a laceration to his left index finger.": (
        "The shears slipped > a laceration to his left index finger"
    ),
    "The fitter strained his back while lifting a pump.": "lifting a pump ~> strained his back",
    "Mud was why he twisted his knee and leaned back.": "Mud > twisted his knee; Mud > leaned back",
    "A burr gashed the back of her hand.": "A burr > gashed the back of her hand",
    "A gust blew, and he got dust in his eye.": "A gust blew ~> got dust in his eye",
    "The helicopter was hovering. A snagged skid resulted in a dynamic rollover.": (
        "A snagged skid > a dynamic rollover"
    ),
    "Speed made the van roll over, below a helicopter.": "Speed > the van roll over",
    "Lower rainfall caused the famine.": "Lower rainfall > the famine",
    "He got his thumb caught in a hinge, causing a bruise.": (
        "got his thumb caught in a hinge > a bruise"
    ),
    "The steward was upset, so she removed her mask.": "upset > she removed her mask",
    "The passenger swore, so he was removed.": "swore > he was removed",
    "The dog barked, so it was removed.": "The dog barked > it was removed",
    "A bracket snapped, causing a lamp to fall.": "A bracket snapped > a lamp to fall",
    "The welder fainted and fell off the ladder.": "fainted ~> fell off the ladder",
    "Haste made him fall on a rock.": "Haste > fall on a rock",
    "Blasting was why a rock fell.": "Blasting > a rock fell",
    "A patch was why the server went down.": "A patch > the server went down",
    "A reboot was why the server came up.": "A reboot > the server came up",
    "Sand was why the pump almost failed.": "Sand > the pump almost failed",
    "The pupil was bored, so she shouted at the teacher.": "bored > she shouted at the teacher",
    "Noise was why the guest cancelled a room.": "Noise > the guest cancelled a room",
    "A typo caused error 500.": "A typo > error 500",
    "Audits led to the fall drills.": "Audits > the fall drills",
    "Grit made the pump seize.": "Grit > the pump seize",
    "Age caused the failure of the pump seal.": "Age > the failure of the pump seal",
    "Excavation damage caused an outage.": "Excavation damage > an outage",
    "A lightning strike caused a blaze.": "A lightning strike > a blaze",
}


@pytest.fixture(scope="module")
def kb(build_kb):
    return build_kb(list(LINKS), links=LINKS)


def phrases(found):
    return sorted(answer.phrase for answer in found.answers)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("finger laceration", ["shear slipped"]),
        ("cut finger", ["shear slipped"]),
        ("back injury", ["lifting pump"]),
        ("workers hurt their eyes", ["gust blew"]),
        ("knee injury", ["mud"]),
        ("eye injury", ["gust blew"]),
        ("helicopters roll over", ["snagged skid"]),
        ("rollover", ["snagged skid", "speed"]),
        ("bruise", ["thumb caught in hinge"]),
        ("contusion", ["thumb caught in hinge"]),
        ("passenger removed", ["swore"]),
        ("worker fell", ["fainted", "haste"]),
        ("rocks fall", ["blasting"]),
        ("fall", ["blasting", "bracket snapped", "fainted", "haste"]),
        ("pumps fail", ["grit"]),
        ("pump problem", ["age", "grit"]),
        ("ankle injury", []),
        ("server down", ["patch"]),
        ("pump nearly failed", ["sand"]),
        ("teacher shouted", []),
        ("guest cancelled", ["noise"]),
        ("error 500", ["typo"]),
        ("error 404", []),
        ("great great", []),
    ],
)
def test_causes(kb, question, expected):
    assert phrases(kb.causes(question)) == expected


@pytest.mark.parametrize(
    ("question", "expected"), [("excavation", "outage"), ("lightning", "blaze")]
)
def test_a_thing_takes_in_what_it_does(kb, question, expected):
    assert phrases(kb.effects(question)) == [expected]


def test_an_answer_says_what_it_counted(kb):
    found = kb.causes("back injury")
    assert found.matched == (Tally("strained back", 1),)
    assert found.counted_as == (CountedWord("injury", ("strained",), True, 0),)
    assert kb.causes("helicopter rollover").counted_as == (CountedWord("helicopter", (), False, 1),)


def test_a_question_can_be_narrowed(kb):
    assert phrases(kb.causes("cut finger", exact=True)) == []
    assert phrases(kb.causes("lacerated finger", exact=True)) == ["shear slipped"]
    assert phrases(kb.causes("helicopter rollover", exact=True)) == []
    assert phrases(kb.causes("pump problem", without=["seals"])) == ["grit"]
    assert phrases(kb.causes("fall", without=["lamp, ladder", "rock"])) == []


def test_less_of_a_thing_is_shown_apart_from_it(kb):
    found = kb.effects("rainfall")
    assert found.answers == ()
    assert found.nearby == (Nearby("lower rainfall", 1, "opposite", (Tally("famine", 1),)),)
    assert phrases(kb.effects("less rainfall")) == ["famine"]
    (chain,) = kb.paths("rainfall", "famine").paths
    assert [(step.cause, step.effect) for step in chain.steps] == [("lower rainfall", "famine")]


def test_a_much_larger_set_with_the_same_answers_is_offered(build_kb):
    links = {
        "Ice made the engine quit.": "Ice > the engine quit",
        "Ice caused a loss of engine power.": "Ice > a loss of engine power",
        "Oil caused an engine fire.": "Oil > an engine fire",
    }
    quit_, *others = links
    texts = [quit_, *others * 10]
    kb = build_kb([{"id": n, "text": text} for n, text in enumerate(texts)], links=links)
    found = kb.causes("engine quit")
    assert found.coverage.explained == 1
    assert found.nearby == (Nearby("loss of engine power", 10, "larger", (Tally("ice", 10),)),)
    assert found.suggestions == ("loss of engine power",)
    assert kb.causes("loss of engine power").nearby == ()


def test_a_word_nearby_does_not_count_where_it_seldom_describes_the_event(build_kb):
    links = {
        "Ice caused a wing stall.": "Ice > a wing stall",
        "Water caused an engine stall.": "Water > an engine stall",
        "The engine was fine. A steep turn caused a stall.": "A steep turn > a stall",
        "The wing was clean. A gust caused a stall.": "A gust > a stall",
    }
    texts = [*links, *[next(iter(links))] * 20]
    kb = build_kb([{"id": n, "text": text} for n, text in enumerate(texts)], links=links)
    assert phrases(kb.causes("engine stall")) == ["water"]
    assert phrases(kb.causes("wing stall")) == ["gust", "ice"]


def test_an_overview_leaves_out_remedies(build_kb):
    links = {"A knife caused a cut, which needed stitches.": "A knife > a cut; a cut > stitches"}
    kb = build_kb(list(links), links=links)
    assert [event.phrase for event in kb.overview().events] == ["cut"]
    assert phrases(kb.effects()) == ["cut", "stitch"]


def test_a_group_has_one_name_in_every_answer(build_kb):
    links = {
        "Lifting a bag caused a hernia.": "Lifting a bag > a hernia",
        "Lifting the pump caused a hernia.": "Lifting the pump > a hernia",
        "Lifting a drum caused a spill.": "Lifting a drum > a spill",
    }
    kb = build_kb(list(links), links=links)
    (row,) = kb.causes("spill").answers
    assert (row.phrase, row.beneath, row.thin) == ("lifting", (Tally("lifting drum", 1),), True)
    assert [(a.phrase, a.documents, a.thin) for a in kb.causes().answers] == [("lifting", 3, False)]
    assert [(e.cause, e.effect) for e in kb.edges()] == [
        ("lifting", "hernia"),
        ("lifting", "spill"),
    ]
    assert kb.sql("SELECT DISTINCT cause_group FROM causal_links") == [{"cause_group": "lifting"}]


def test_naming_the_person_does_not_make_up_for_a_missing_detail(build_kb):
    links = {
        "Steam reached the passenger, so he was burned.": "Steam > he was burned",
        "Tea spilt on the hand of a passenger, so she was burned.": "Tea > she was burned",
        "Oil spilt on his hand, so he was burned.": "Oil > he was burned",
    }
    kb = build_kb(list(links), links=links)
    assert phrases(kb.causes("passenger burned")) == ["steam", "tea"]
    assert phrases(kb.causes("passenger burned hand")) == ["tea"]
