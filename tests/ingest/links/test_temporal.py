import random

import pytest

from whybase.ingest.links import Stretch, extract
from whybase.ingest.links.grammar.tagger import WordTags

ORDERS = {
    "He slipped and fell.": "slip < fall",
    "HE SLIPPED AND FELL.": "slip < fall",
    "She left after she ate.": "eat < leave",
    "After she ate, she left.": "eat < leave",
    "She ate before leaving.": "eat < leave",
    "Before she left, she ate.": "eat < leave",
    "She ate, then left.": "eat < leave",
    "She ate. Then she left.": "eat < leave",
    "She did not leave until she ate.": "eat < leave",
    "She had eaten when he arrived.": "eat < arrive",
    "He waited until the rain stopped.": "wait < rain stop",
    "Once the glue dried, he painted the chair.": "glue dry < paint chair",
    "When the rope broke the load fell.": "rope break < load fall",
    "The engine lost power shortly after takeoff.": "takeoff < engine lose power",
    "Following a loss of power, they made a forced landing.": "loss of power < make forced landing",
    "The earthquake was followed by a tsunami.": "earthquake < tsunami",
    "Crops failed after six weeks of drought.": "drought < crop fail",
    "The ladder gave way and the worker fell.": "ladder give way < worker fall",
    "The scaffold collapsed. He fell 20 feet.": "scaffold collapse < fall",
    "He was standing on a ladder when it slipped and he fell.": "ladder slip < fall",
    "It fell striking him and killing a dog.": "fall < strike; strike < kill dog",
    "Worker #1 who was on the roof slipped and fell.": "worker slip < worker fall",
    "He hit a beam that was loose and fell.": "hit beam < fall",
    "She was treated and released.": "treated < released",
    "He fell from the roof and suffered a head injury.": "fall from roof < head injury",
    "The van skidded, veered left, and began to roll.": "van skid < van veer; van veer < van roll",
    "Once the water boiled, she added the pasta.": "water boil < add pasta",
    "He fell and called an ambulance.": "fall < call ambulance",
    "Errors spiked after the deploy.": "deploy < error spike",
    "Before the loss of engine power he met turbulence.": "meet turbulence < loss of engine power",
}
UNORDERED = [
    "She looked after the baby.",
    "He was named after his father.",
    "It opened after 1990.",
    "She once lived here.",
    "He was climbing when it rained.",
    "He slipped and did not fall.",
    "She left before he could speak.",
    "If it rains, then we leave.",
    "They sell bread and buy flour.",
    "He was tall and wore a hat.",
    "The following day, she wrote a letter.",
    "She sang and danced.",
    "He worked as a teacher and played the piano.",
    "Sales rose 5% and profits fell 2%.",
    "She knelt before the fire.",
    "Rust resulted in a weak joint. The frame collapsed.",
    "The crew loaded the frame. It collapsed because of rust.",
]


@pytest.mark.parametrize(("text", "expected"), [*ORDERS.items(), *((t, "") for t in UNORDERED)])
def test_order(read, text, expected):
    claims = read(text).temporal
    assert "; ".join(f"{c.earlier_phrase} < {c.later_phrase}" for c in claims) == expected


def test_a_claim_has_its_lemmas_subjects_and_spans(read):
    text = "The boom tipped over and fell."
    (claim,) = read(text).temporal
    assert (claim.signal, claim.earlier, claim.later) == ("and", "tip", "fall")
    assert (claim.earlier_subject, claim.later_subject) == ("boom", "boom")
    assert text[claim.earlier_start : claim.earlier_end] == "The boom tipped over"
    assert text[claim.later_start : claim.later_end] == "fell"


def test_garbled_text_gives_well_formed_claims(morphology):
    chance, sentences, paragraphs = random.Random(2), [], [0]
    odd = "which that , ( ) ; and not 's #1 İ ﬁ \" ' -- _ ½ n't".split()
    for _ in range(1500):
        words = " ".join(chance.sample(list(ORDERS), 2)).split()
        words.insert(chance.randrange(len(words)), chance.choice(odd))
        text = " ".join(words[chance.randrange(len(words)) :])
        sentences.append(text)
        paragraphs.append(paragraphs[-1] + (chance.random() >= 0.8))
    claims = extract(Stretch(sentences, paragraphs[1:]), morphology, None).temporal
    assert len(claims) > 500
    for claim in claims:
        earlier = sentences[claim.sentence + claim.earlier_shift]
        assert 0 <= claim.earlier_start < claim.earlier_end <= len(earlier)
        assert not claim.earlier_shift or len(set(paragraphs[claim.sentence :][:2])) == 1


def test_the_tagger_remembers_a_bounded_number_of_words(morphology, monkeypatch):
    monkeypatch.setattr(WordTags, "MAX_WORDS", 10)
    tags = WordTags(morphology)
    assert {tags[f"zorp{n}"] for n in range(95)} == {"N"}
    assert len(tags) <= 10
