"""Names a group by its commonest wording, less whatever is not true of all its members."""

from collections import Counter
from collections.abc import Collection
from itertools import dropwhile

from whybase.english.light_words import UNFINISHED
from whybase.ingest.grouping.events import Side, weight_of
from whybase.ingest.grouping.groups import Group
from whybase.ingest.grouping.usual_terms import UsualTerms
from whybase.phrases.concepts import Concepts
from whybase.phrases.readings import Reading
from whybase.phrases.words import Word

# A wording that was written as it stands counts for this many that had to be cut.
_WHOLE_WORDING = 3
_WORDINGS_READ = 200
# Below this share, the general word is a stray: falling trees are not named for one "plant".
_SHARE_OF_PLAIN_WORDINGS = 0.05
# "Ice" is a better name than "icing condition", if it has this share of the latter's votes.
_SHARE_FOR_A_SHORTER_NAME = 0.55
# What is often told as an activity is best named as one, so "pulling" gets this times its votes.
_ACTIVITY = 2


def name_of(concepts: Concepts, group: Group, usual: UsualTerms) -> tuple[str, bool]:
    """Its name, and whether that is too vague to be an answer."""
    if not group.event.head:
        return group.members[0].reading.phrase, True
    name, best, details = _common_wording(concepts, group, usual)
    if group.event.side is Side.THING and not details:  # the phrase does not say what slipped
        return f"something {name}", concepts.names_nothing(best.head)
    is_quality = not (details or best.actor) and concepts.words.is_only_adjective(name)
    is_cut_short = best.is_clause and concepts.words.word(name.split()[-1]).lemma in UNFINISHED
    is_vague = is_quality or is_cut_short or _names_nothing(concepts, best.head, details)
    return name, is_vague


def _names_nothing(concepts: Concepts, head: str, details: Collection[str]) -> bool:
    """Whether the terms are too vague for an answer: "told the captain", not "hearing loss"."""
    terms, troubles = {head, *details}, {"lose", "fail"}
    is_trouble = terms & troubles and any(map(concepts.is_action, terms - troubles))
    return not is_trouble and all(map(concepts.names_nothing, terms))


def _common_wording(
    concepts: Concepts, group: Group, usual: UsualTerms
) -> tuple[str, Reading, Collection[str]]:
    """The name, the commonest reading, and the terms that the name has beside its head."""
    if len(group.members) == 1:
        reading = group.members[0].reading
        return reading.phrase, reading, reading.modifiers

    def terms(reading: Reading) -> set[str]:
        return {usual.details.get(term, term) for _, terms in reading.arguments for term in terms}

    # A wording from a sequence is in bare lemmas, and has no weight where there are causal ones.
    members = sorted(group.members, key=lambda member: (-member.weight, member.place))
    members = [member for member in members if member.weight] or members
    kept = set.intersection(*(terms(member.reading) for member in members)) | set(group.details)
    votes: Counter[str] = Counter()
    # "Vehicle struck" is true of the cars too, but "car struck" would not be of the trucks.
    plain = [m for m in members if kept <= {t for _, terms in m.reading.arguments for t in terms}]
    is_plain_usual = plain and weight_of(plain) >= _SHARE_OF_PLAIN_WORDINGS * weight_of(members)
    for member in (plain if is_plain_usual else members)[:_WORDINGS_READ]:
        own, phrase = terms(member.reading), member.reading.phrase
        named = set(concepts.words.terms_in(phrase)) - {member.reading.head}
        own |= named & (usual.protagonists - kept)
        if own == kept:
            votes[phrase] += _WHOLE_WORDING * (member.weight or 1)
        elif own > kept:
            votes[_without(concepts, member.reading, own - kept, usual)] += member.weight or 1
    votes.pop("", None)
    best = members[0].reading
    if not kept and best.actor:
        for name in votes:
            if name.partition(" ")[0].endswith("ing"):
                votes[name] *= _ACTIVITY
    least = _SHARE_FOR_A_SHORTER_NAME * max(votes.values(), default=0)
    common = [name for name in votes if votes[name] >= least]
    name = min(
        common,
        key=lambda name: (len(concepts.words.terms_in(name)), -votes[name], name),
        default=best.phrase,
    )
    return name, best, kept


def _without(concepts: Concepts, reading: Reading, dropped: set[str], usual: UsualTerms) -> str:
    """The phrase less those terms, and less any joint that then leads nowhere."""
    words: list[Word] = []
    for word in map(concepts.words.word, reading.phrase.split()):
        if word.text == reading.head.partition("-")[2]:
            word = word._replace(term=reading.head, is_joint=False)  # its particle stays
        term = usual.details.get(word.term, word.term)
        if word.is_joint and words and words[-1].is_joint and not words[-1].term:
            words.pop()
        if dropped.isdisjoint((term, word.term)) and f"not-{term}" not in dropped:
            words.append(word._replace(text=word.text.partition("/")[0]))
    while words and words[-1].is_joint:
        words.pop()
    return " ".join(word.text for word in dropwhile(lambda word: not word.term, words))
