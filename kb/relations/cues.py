"""What `default` reads in the arguments themselves: their words, shapes, tenses and subjects.

A cue's value is its kind's strength. Only the kinds in WORD_CUES name an open-class word, one at
a time, so a model's weights never spell out the text that it was trained on.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from whybase.english.morphology import Word
from whybase.english.word_classes import SENTENCE_NEGATIONS
from whybase.relations.arguments import Argument
from whybase.relations.families import Features, Instance

# A cue that starts with one of these ends with a lemma.
WORD_CUES = ("first has ", "second has ", "second opens with ")

# A cue that stands alone, against 1 for a whole bag of them. By cross-validation on GDTB train.
_SINGLE = 0.35
# Typical arguments have this many words, and so a length cue of 0.
_USUAL_WORDS = 12
_SUBJECT_WITHIN_WORDS = 6
_PUNCTUATION = {"?": "?", "!": "!", ":": ":", ";": ";", "(": "(", '"': '"', "“": '"', "”": '"'}
_TENSES = {
    shape: tense
    for tense, shapes in {
        "was": "was were wasn't weren't",
        "had": "had hadn't",
        "past": "VERBed did didn't",
        "is": "is are am isn't aren't it's that's there's he's she's i'm we're you're they're",
        "modal": "can could may might must shall should will would cannot can't won't couldn't "
        "wouldn't shouldn't i'll we'll you'll he'll she'll they'll it'll i'd we'd you'd",
        "present": "VERB VERBs has have do does don't doesn't i've we've you've they've",
    }.items()
    for shape in shapes.split()
}


class _Outline(NamedTuple):
    shapes: list[str]
    tense: str
    subject: str
    grammar: list[str]  # pronouns, auxiliaries, modals and negations
    negated: bool


def cues(instance: Instance) -> Features:
    first, second = _outline(instance.first), _outline(instance.second)
    repeated = (_shape(word) for word in instance.first.words if word.stem in instance.second.stems)
    singles = [
        f"second opens with {instance.second.words[0].lemma}",
        f"second opens as {' '.join(second.shapes[:3])}",
        f"openings {first.shapes[0]} / {second.shapes[0]}",
        f"tenses {first.tense} / {second.tense}",
        f"subjects {first.subject} / {second.subject}",
        f"negated {'/'.join('yes' if side.negated else 'no' for side in (first, second))}",
    ]
    if instance.first.words[0].form == instance.second.words[0].form:
        singles.append("same opening")
    return {
        **_one_side("first", instance.first, first),
        **_one_side("second", instance.second, second),
        **dict.fromkeys(singles, _SINGLE),
        **_bag("both have", repeated, 0.5),
        **_bag("pair", map(" / ".join, product(first.grammar, second.grammar)), 0.7),
        **_parallels(instance.first, instance.second),
    }


def _one_side(side: str, argument: Argument, outline: _Outline) -> Features:
    shapes = outline.shapes
    singles = [
        f"opens as {shapes[0]}",
        f"opens as {' '.join(shapes[:2])}",
        f"ends as {shapes[-1]}",
        f"tense {outline.tense}",
        f"subject {outline.subject} {outline.tense}",
        *(f"mark {mark}" for written, mark in _PUNCTUATION.items() if written in argument.text),
    ]
    return {
        **_bag(f"{side} has", (word.lemma for word in argument.words), 1.2),
        **_bag(f"{side} shape", [*shapes, *map(" ".join, pairwise(shapes))], 1.0),
        **{f"{side} {cue}": _SINGLE for cue in singles},
        f"{side} length": _SINGLE * math.log(len(shapes) / _USUAL_WORDS),
        f"{side} commas": _SINGLE * math.log1p(argument.text.count(",")),
    }


def _parallels(first: Argument, second: Argument) -> Features:
    bigrams1, bigrams2 = (set(pairwise(w.lemma for w in side.words)) for side in (first, second))
    content1, content2 = ({w.lemma for w in side.words if w.is_content} for side in (first, second))
    return {
        "shared bigrams": _SINGLE * math.log1p(len(bigrams1 & bigrams2)),
        "shared content words": _SINGLE * math.log1p(len(content1 & content2)),
        "length difference": _SINGLE * abs(math.log(len(first.words) / len(second.words))),
    }


def _bag(kind: str, members: Iterable[str], strength: float) -> Features:
    """Cues that share one strength, so that a long argument weighs no more than a short one."""
    distinct = dict.fromkeys(members)
    value = strength / math.sqrt(len(distinct) or 1)
    return {f"{kind} {member}": value for member in distinct}


def _outline(argument: Argument) -> _Outline:
    words = argument.words
    shapes = list(map(_shape, words))
    tense = next((_TENSES[shape] for shape in shapes if shape in _TENSES), "none")
    subjects = (
        "NOUN" if word.pos == "noun" else word.lemma
        for word in words[:_SUBJECT_WITHIN_WORDS]
        if word.pos in ("noun", "pronoun") or word.form in ("this", "that", "these")
    )
    grammar = {
        word.lemma
        for word in words
        if word.pos in ("pronoun", "modal", "auxiliary") or word.lemma in SENTENCE_NEGATIONS
    }
    return _Outline(
        shapes,
        "imperative" if shapes[0] == "VERB" else tense,
        next(subjects, "none"),
        sorted(grammar),
        not grammar.isdisjoint(SENTENCE_NEGATIONS),
    )


@lru_cache(100_000)
def _shape(word: Word) -> str:
    """A function word as it is; any other word as its part of speech and inflection."""
    if word.pos == "verb" and word.form != word.lemma:
        return "VERB" + next((end for end in ("ing", "s") if word.form.endswith(end)), "ed")
    if word.pos == "noun" and word.form != word.lemma:
        return "NOUNs"
    if word.pos in ("noun", "verb", "adjective", "adverb", "number") and word.lemma != "not":
        return word.pos.upper()
    return word.form
