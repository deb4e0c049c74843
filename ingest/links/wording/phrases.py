"""Joins parts into a phrase, leaving out the setting and any joint that leads nowhere."""

from typing import NamedTuple

from whybase.english.word_classes import PARTICLES, words
from whybase.ingest.links.wording.parts import Part, Role

# No further preposition or clause is taken once a phrase has this many words. It leaves room for
# "failure to maintain clearance from terrain".
ENOUGH_WORDS = 6

_OPEN_A_COMPLEMENT = words("that how why where whether")


class Phrase(NamedTuple):
    text: str  # "" where the span names nothing
    head: str  # the main word, as `text` spells it
    subject: str = ""  # of a clause: the lemma of who or what acts, in the span or outside it


NOTHING = Phrase("", "")


def noun_phrase(parts: list[Part]) -> Phrase:
    kept = joined(parts)
    heads = [part for part in kept if part.role in (Role.NOUN, Role.ADJECTIVE, Role.VERB)]
    heads = [part for part in heads if not part.is_pronoun]
    return Phrase(spelt(kept), heads[0].words[-1]) if heads else NOTHING


def joined(parts: list[Part], needed: Part | None = None) -> list[Part]:
    """The parts to show. They stop at the setting, but never before the `needed` one."""
    kept: list[Part] = []
    joints: list[Part] = []  # that wait for something to join
    for before, part, following in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if part.words == ["of"] and not (before and before.words and kept):
            continue  # "[half] of the roof"
        if not part.is_joint:
            is_doer = part.is_person and following and following.role is Role.TO
            if part.words and not (joints and is_doer):  # "failure [of the crew] to stop"
                kept += [*joints, part]
                joints = []
            elif part.role is Role.NOUN and not _name_follows(following):
                # "Fell [on him]" and "stopped [for two hours]", but "ran over [him]".
                kept += [j for j in joints if part.is_pronoun and j.words[0] in PARTICLES]
                joints = []
        elif kept and (needed is None or needed in kept) and _ends_phrase(part, kept):
            break
        elif _joins(part, kept):
            joints.append(part)
    return kept


def spelt(parts: list[Part]) -> str:
    return " ".join(word for part in parts for word in part.words)


def _name_follows(following: Part | None) -> bool:
    """Whether the thing is still to be named: "on one of the bolts"."""
    return bool(following and (following.words == ["of"] or following.role is Role.ADJECTIVE))


def _ends_phrase(joint: Part, kept: list[Part]) -> bool:
    word, last = joint.words[0], kept[-1]
    if word in _OPEN_A_COMPLEMENT and last.role is Role.VERB:
        return False
    if word == "during" or (joint.role is Role.BREAK and word != "that"):
        return True
    is_awaited = word == "of" and len(last.words) == 1 and last.role is Role.NOUN
    return not is_awaited and sum(len(part.words) for part in kept) >= ENOUGH_WORDS


def _joins(joint: Part, kept: list[Part]) -> bool:
    """Whether the joint is shown, should anything follow it."""
    if joint.role is Role.PREPOSITION:
        return True
    if joint.role is Role.BREAK:
        return bool(kept) and joint.words[0] in _OPEN_A_COMPLEMENT
    return bool(kept) and joint.role is not Role.RELATIVE
