"""Spans, marked by hand, and their phrases. No model is involved."""

import random

import pytest

from whybase.ingest.links.wording import SentenceWording
from whybase.ingest.links.wording.tenses import past_tense

# A span in square brackets; one in curly brackets is an outcome, told after its cause.
PHRASES = {
    # What an analyst needs stays.
    "He [got his thumb caught in a hinge].": "thumb caught in hinge",
    "It caused [a laceration to his left index finger].": "laceration to finger",
    "It came from [confusion about the dose].": "confusion about dose",
    "[Lower rainfall] caused the famine.": "lower rainfall",
    "He hurt himself while [lifting a pump].": "lifting pump",
    "She [strained her lower back].": "strained lower back",
    "It came from [the worn bearings].": "worn bearing",
    "It came from [the social media].": "social media",
    "It led to {collapse of the roof}.": "collapse of roof",
    "It gave rise to {concern}.": "concern",
    "It contributed to {increase the load}.": "increased load",
    "Noise leads to stress and {lost sleep}.": "lost sleep",
    "[Pump A] caused the trip.": "pump a",
    "It [hit a line of trees].": "hit line of trees",
    "The [ladder was struck by a forklift].": "ladder struck by forklift",
    # A span may stop between an auxiliary and what follows it.
    "The engine quit and [a forced landing was] made.": "forced landing",
    "[Delays are] often due to fog.": "delay",
    # Denials and amounts stay.
    "He [did not close the valve].": "did not close valve",
    "The app [wouldnt load].": "app would not load",
    "[The guard was not properly secured].": "guard not properly secured",
    "[The door could not be opened].": "door could not be opened",
    "[No staff were on site].": "no staff on site",
    "[There was no oil in the sump].": "no oil in sump",
    "It was due to [not following the procedure].": "not following procedure",
    "[Too much grease] ruined it.": "excessive grease",
    "[Too little grease] ruined it.": "insufficient grease",
    "[There was not enough grease].": "not enough grease",
    "It left [no serious damage].": "no serious damage",
    "[The van nearly overturned].": "van nearly overturned",
    "So we [lost three hours].": "lost hour",
    "[Fewer checks] led to it.": "fewer checks",
    # Articles, owners, people, sides, measurements and times go.
    "[The clerk's failure to sign the form] caused it.": "failure to sign form",
    "[The failure of the supervisor to sign the form] caused it.": "failure to sign form",
    "[The pump's failure] caused it.": "pump failure",
    "[Employee #2 fell approximately 12 ft to the ground].": "fell to ground",
    "[A 3-inch rock fell on Monday].": "rock fell",
    "It led to [a shutdown of four hours].": "shutdown",
    "It led to [a subsequent total loss of oil pressure during the climb].": "loss of oil pressure",
    "[One of the bolts on the right flange snapped].": "bolt snapped",
    "[The rail that held the gate broke].": "rail broke",
    # Verbs that only say that something happened go too.
    "She [sustained a fracture to her wrist].": "fracture to wrist",
    "He [felt pain in his back].": "pain in back",
    "[An explosion occurred].": "explosion",
    "[The battery was flat].": "flat battery",
    "[The site was down].": "site was down",
    "[The load began to slide].": "load slid",
    # However it is told, what came about reads the same.
    "He [lost his balance].": "lost balance",
    "He [had lost his balance].": "lost balance",
    "It tilted, causing him to {lose his balance}.": "lost balance",
    "He slipped, {losing his balance}.": "lost balance",
    "It made him {lose his balance}.": "lost balance",
    "Rain caused {flooding in the cellar}.": "flooding in cellar",
    "Heat caused {a fire in the coal loading bay}.": "fire in coal loading bay",
    "The wind caused {the ladder to slip}.": "ladder slipped",
    "THE WIND CAUSED {THE LADDER TO SLIP}.": "ladder slipped",
    "The Ladder Was Wet, So {The Ladder Slipped}.": "ladder slipped",
    # A thing that acts is fetched from outside the span, where the verb needs it.
    "The pump overheated and {failed}.": "pump failed",
    "The knife slipped and {cut his hand}.": "cut hand",
    "He tripped and {fell}.": "fell",
    "[A guest called] because of the smell.": "called",
    # In brackets.
    "It stopped ([a blown fuse]).": "blown fuse",
    # These name nothing.
    "[It] caused a leak.": "",
    "[This] caused a leak.": "",
    "It leaked because [they did].": "",
}


@pytest.fixture(scope="module")
def phrase(morphology):
    def word(marked):
        plain = marked.replace("{", "[").replace("}", "]")
        start, end = plain.index("["), plain.index("]") - 1
        wording = SentenceWording(plain.replace("[", "").replace("]", ""), morphology)
        return wording.phrase(start, end, is_outcome="{" in marked)

    return word


@pytest.mark.parametrize(("marked", "expected"), PHRASES.items())
def test_phrase(phrase, marked, expected):
    assert phrase(marked).text == expected


@pytest.mark.parametrize(
    ("marked", "head", "subject"),
    [
        ("It caused [a loss of power].", "loss", ""),
        ("[The ladder was struck by a van].", "struck", "ladder"),
        ("The workers tripped and [fell].", "fell", "worker"),
        ("The pump overheated and {lost pressure}.", "lost", "pump"),
        ("The blast caused a fire and {broke windows}.", "broke", "blast"),
        ("It caused her to {fall}.", "fell", "her"),
        ("He [got his thumb caught in a hinge].", "caught", "he"),
        ("Hurt while [lifting a drum].", "lifting", "someone"),
        ("[The road was icy].", "icy", "road"),
    ],
)
def test_head_and_subject(phrase, marked, head, subject):
    assert phrase(marked)[1:] == (head, subject)


def test_past_tense():
    lemmas = "slip carry stay bruise open occur offer cut overrun undergo rest".split()
    assert " ".join(map(past_tense, lemmas)) == (
        "slipped carried stayed bruised opened occurred offered cut overran underwent rested"
    )


def test_any_stretch_of_garbled_text_is_worded_with_its_head(morphology):
    chance = random.Random(0)
    pool = " ".join(PHRASES).translate(dict.fromkeys(map(ord, "[]{}"))).split()
    pool += "which that , ( ) ; and not 's #1 İ ﬁ \" ' -- _ ½ n't".split()
    named = 0
    for _ in range(3000):
        text = " ".join(chance.choices(pool, k=chance.randint(1, 9)))
        start, end = sorted(chance.sample(range(len(text) + 1), 2))
        found = SentenceWording(text, morphology).phrase(start, end, is_outcome=start % 2 == 0)
        assert not found.text or found.head in found.text.split(), (text, start, end)
        named += bool(found.text)
    assert named > 2000
