"""The starter stays well above chance on easy, model-written items that nothing was fitted to."""

from statistics import fmean

import pytest

from whybase import KnowledgeBase

# A cause and its effect. Each is asked against the two that follow it, in both directions.
CAUSES_AND_EFFECTS = [
    ("Heavy rain fell for a week.", "The river flooded."),
    ("She caught a virus.", "She had a fever."),
    ("The thief robbed a bank.", "The police arrested him."),
    ("The volcano erupted.", "Ash covered the town."),
    ("The student studied hard.", "He passed the exam."),
    ("A candle tipped over.", "The curtains burned."),
    ("The striker scored a goal.", "The team won the match."),
    ("The ship struck a reef.", "The sailors drowned."),
    ("Demand for oil rose.", "Prices increased."),
    ("He skipped his dinner.", "He was hungry."),
    ("The clown told a joke.", "The children laughed."),
    ("The farmer sowed seeds.", "Wheat grew in the field."),
]
RELATED = [
    ("He went to the shop", "to buy some bread.", "contingency"),
    ("We left early", "to avoid the traffic.", "contingency"),
    ("You should take a coat.", "It is going to be cold.", "contingency"),
    ("I can't come tonight.", "I have to work.", "contingency"),
    ("She opened the door.", "She walked into the room.", "temporal"),
    ("He picked up the letter", "and put it in his pocket.", "temporal"),
    ("They reached the harbour in 1850.", "In 1852 they sailed home.", "temporal"),
    ("He finished his tea.", "He stood up and left.", "temporal"),
    ("The town has many parks.", "The largest covers forty acres.", "expansion"),
    ("The island has two languages.", "It has three religions.", "expansion"),
    ("The museum holds many works:", "paintings, statues and coins are on display.", "expansion"),
    ("The lake is large.", "Its surface covers 300 square miles.", "expansion"),
]


@pytest.fixture(scope="module")
def starter():
    with KnowledgeBase.open() as kb:
        yield kb


def test_choose(starter):
    right = []
    for place, (cause, effect) in enumerate(CAUSES_AND_EFFECTS):
        for step in (1, 2):
            other_cause, other_effect = CAUSES_AND_EFFECTS[(place + step) % len(CAUSES_AND_EFFECTS)]
            right.append(starter.choose(effect, cause, other_cause, "cause").choice == 1)
            right.append(starter.choose(cause, other_effect, effect, "effect").choice == 2)
    assert fmean(right) >= 0.85  # chance is 0.5


def test_relate(starter):
    right = [starter.relate(first, second).relation == truth for first, second, truth in RELATED]
    assert fmean(right) >= 0.66  # any one answer scores 0.33
