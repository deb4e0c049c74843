"""Applies the patterns to a parsed sentence with spaCy's DependencyMatcher."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from whybase.english.word_classes import words
from whybase.ingest.links.patterns.catalogue import PATTERNS, Pattern
from whybase.ingest.links.spans import Link, Span, Stance

if TYPE_CHECKING:
    from spacy.matcher import DependencyMatcher
    from spacy.tokens import Doc, Token
    from spacy.vocab import Vocab

# Dependents that tell of something else than their head.
_OUTSIDE_SPAN = words("advcl appos cc conj mark parataxis preconj punct relcl")
_DENYING = words("no neither")
_HEDGES = words("may might could would possibly probably likely perhaps if whether possible")


def links_in(doc: "Doc", sentence: int) -> list[Link]:
    """The links in one parsed sentence, which has this index. Each item of a list has its own."""
    matcher, roles = _matcher(doc.vocab)
    links: dict[tuple[Span, Span], Link] = {}
    for key, tokens in sorted(matcher(doc), key=lambda match: match[1]):
        trigger = doc[tokens[0]]
        cause, effect = (doc[tokens[place]] for place in roles[key])
        stance = _stance(trigger, cause, effect)
        for one in _items(cause):
            for other in _items(effect):
                ends = _span(one, trigger, sentence), _span(other, trigger, sentence)
                links.setdefault(ends, Link(*ends, "stated", stance, 1.0))
    return list(links.values())


@cache
def _matcher(vocab: "Vocab") -> tuple["DependencyMatcher", dict[int, tuple[int, int]]]:
    """The matcher, and for each of its keys the places of the cause and the effect in a match."""
    from spacy.matcher import DependencyMatcher

    matcher, roles = DependencyMatcher(vocab), {}
    for pattern in PATTERNS:
        nodes, cause, effect = _compiled(pattern)
        matcher.add(pattern.name, [nodes])
        roles[vocab.strings[pattern.name]] = cause, effect
    return matcher, roles


def _compiled(pattern: Pattern) -> tuple[list[dict[str, Any]], int, int]:
    """A pattern as the matcher's nodes, and the places of its cause and effect among them."""
    trigger = {"LOWER": {"REGEX": f"^(?:{pattern.trigger})$"}}
    nodes: list[dict[str, Any]] = [{"RIGHT_ID": "0", "RIGHT_ATTRS": trigger}]

    def follow(path: str) -> int:
        """Add a node for each step from the trigger, and return the place of the last."""
        at = 0
        for step in path.split():
            relations, _, spellings = step.removeprefix("^").partition("=")
            dependent = {"DEP": {"IN": relations.split("|")}}
            dependent |= {"LOWER": {"IN": spellings.split("|")}} if spellings else {}
            is_up = step.startswith("^")
            if is_up:
                nodes[at]["RIGHT_ATTRS"] |= dependent
            node = {"LEFT_ID": str(at), "REL_OP": "<" if is_up else ">"}
            at = len(nodes)
            nodes.append(node | {"RIGHT_ID": str(at), "RIGHT_ATTRS": {} if is_up else dependent})
        return at

    follow(pattern.also)
    return nodes, follow(pattern.cause), follow(pattern.effect)


def _items(head: "Token") -> list["Token"]:
    """What a path's end stands for: each noun of a list, or what "which" refers to."""
    if head.lower_ in ("which", "that") and head.head.dep_ in ("relcl", "advcl"):
        return [head.head.head]
    if head.dep_ in ("pcomp", "prep"):  # the parser hangs the noun of "due to" from either word
        return [item for child in head.rights if child.dep_ == "pobj" for item in _items(child)]
    is_noun = head.dep_ in ("nsubj", "nsubjpass", "dobj", "pobj", "attr")
    return [head, *head.conjuncts] if is_noun else [head]


def _span(head: "Token", trigger: "Token", sentence: int) -> Span:
    """The unbroken stretch around the head, without the trigger's branch or another clause."""
    barred = {trigger, *trigger.ancestors} - {head}

    def own(token: "Token") -> Iterator[int]:
        yield token.i
        for child in token.children:
            is_hyphen = child.text == "-" and not child.whitespace_
            is_cue = token == trigger and child.dep_ == "prep"
            if is_hyphen or not (child in barred or child.dep_ in _OUTSIDE_SPAN or is_cue):
                yield from own(child)

    kept, first, last = set(own(head)), head.i, head.i
    while first - 1 in kept:
        first -= 1
    while last + 1 in kept:
        last += 1
    stretch = head.doc[first : last + 1]
    return Span(sentence, stretch.start_char, stretch.end_char)


def _stance(trigger: "Token", cause: "Token", effect: "Token") -> Stance:
    # In "did not start because of rust", the "not" belongs to the effect.
    is_predicate = trigger.dep_ in ("attr", "acomp", "nsubj", "dobj")
    predicate = [trigger, trigger.head] if is_predicate else [trigger]
    modifiers = [child for token in predicate for child in token.children]
    words_near = {token.lower_ for token in modifiers}
    arguments = [end for end in (cause, effect) if end.head in predicate and end.dep_ != "pobj"]
    is_denied = any(token.dep_ == "neg" for token in modifiers) and "only" not in words_near
    if is_denied or any(child.lower_ in _DENYING for end in arguments for child in end.lefts):
        return "negated"
    is_asked = trigger.doc[-1].text == "?"
    return "hedged" if is_asked or not _HEDGES.isdisjoint(words_near) else "asserted"
