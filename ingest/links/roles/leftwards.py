"""The roles that lie before a trigger: its subject, or whatever was said up to it."""

import re

from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import Verb, chunk_at, chunks_between, is_event, is_negated
from whybase.ingest.links.grammar.phrases import Phrase, clause_phrase
from whybase.ingest.links.grammar.tagged import Tagged
from whybase.ingest.links.grammar.tree import Tree
from whybase.ingest.links.roles.lists import is_copula, read_list
from whybase.ingest.links.roles.previous import defined_before, happened_before, said_before
from whybase.ingest.links.roles.site import Reading, Site
from whybase.ingest.links.roles.subjects import (
    antecedent,
    chunk_of,
    phrase_start,
    read_clause,
    subject_chunk,
)

# Words between a subject and the verb that it really belongs to: "is known to cause".
_RAISING = frozenset(
    """known thought believed said shown found proven proved suspected considered reported expected
    determined likely unlikely able enough sufficient seem seems seemed appear appears appeared
    tend tends tended begin begins began start starts started continue continues continued help
    helps helped fail fails failed going""".split()
)
# "To avoid causing damage" and "accused of causing it" do not say that it was caused.
_NOT_YET_DONE = frozenset("avoid avoids avoided avoiding from of risk risks about".split())
# "Rashes that appear after meals are ...": the parser tends to make "meals" the subject.
_SUBJECT_AND_RELATIVE = re.compile(r"(D?[JN]+)(?:WR*[VXY]|EP)[^,CVXYW]*")


def lead_in(site: Site) -> int:
    """Where the auxiliaries and adverbs before the trigger start: "may well have caused"."""
    tree, at = site.tree, site.trigger.first - 1
    while tree.tag(at) in "XYRT" or _raises(tree, at):
        at -= 1
    return at + 1


def _raises(tree: Tree, at: int) -> bool:
    word = tree.word(at)
    return word in ("all", "both", "each", "to") or (word in _RAISING and tree.word(at + 1) == "to")


def its_subject(site: Site) -> list[Phrase]:
    """RAIN led to floods."""
    tree, start = site.tree, lead_in(site)
    key = site.trigger.key
    before = tree.tag(start - 1)
    helped = bool(set(tree.tags[start:key]) & set("XY"))
    if before == "W" or (tree.word(start - 1) == "that" and tree.tag(start - 2) in "NM"):
        return _described(site, start - 1)
    if tree.tags[key] == "G" and tree.word(start - 1) in _NOT_YET_DONE:
        return []
    if not helped and tree.tags[key] == "G" and not _describes_noun(site, start):
        return said_so_far(site, start, every=True)
    if not helped and tree.tags[key] in "EGJN" and before != "C":
        return _described(site, start)
    if tree.word(start - 1) in ("this", "that"):
        speaker = max(start - 2 - (tree.word(start - 2) == "that"), 0)
        if start <= 2 or tree.lemma(speaker, "verb") in vocabulary.REPORTING:
            return said_before(site)
        return said_so_far(site, start - 1, every=True)
    if tree.words[:start] == ["it"]:
        return defined_before(site) or (happened_before(site) if tree.word(1) == "was" else [])
    if tree.words[max(start - 2, 0) : start] == [",", "it"] and tree.words[0] in ("if", "when"):
        return said_so_far(site, start - 1)
    verbs = [verb for verb in tree.verbs if verb.finite and verb.main < start]
    if before == "C" and verbs:
        return _conjoined(site, verbs[-1], start - 1)
    return _subjects(tree, next((v.main for v in tree.verbs if v.main >= start), key), start)


def its_noun(site: Site) -> list[Phrase]:
    """PAIN from a burn, where the trigger's key word is the noun itself."""
    chunk = chunk_of(site.tree, site.trigger.key)
    return read_list(site.tree, chunk.first, site.trigger.key + 1) if chunk else []


def its_verb(site: Site) -> list[Phrase]:
    """THE KING DIED of a fever, where the trigger's key word is the verb itself."""
    tree, key = site.tree, site.trigger.key
    verb = next((verb for verb in tree.verbs if verb.main == key), None)
    if not verb:
        return []
    is_reduced = verb.first == key and tree.tags[key] == "E" and tree.tag(key - 1) in "NM"
    subject = antecedent(tree, key, key) if is_reduced else subject_chunk(tree, verb)
    # Cut short at the verb, the sentence cannot lend the cause to the effect's phrase.
    stub = Tagged(tree.words[: key + 1], tree.offsets, tree.tags[: key + 1], tree.morphology)
    phrase = clause_phrase(stub, verb, subject)
    # "He did not die of flu" denies the link, not the death.
    return [phrase._replace(text=" ".join(word for word in phrase.text.split() if word != "not"))]


def said_so_far(site: Site, end: int, *, every: bool = False) -> list[Phrase]:
    """The nearest clause before `end` or, in a sentence with no verb, what it has named."""
    tree, last = site.tree, site.last
    paused = tree.tag(end - 1) == ","
    end -= paused
    floor = max(last.trigger.end, *(phrase.first for phrase in last.right[:1]), 0) if last else 0
    for verb in reversed(tree.verbs):
        if floor <= verb.first < end and _can_host(site, verb, paused):
            return _listed(tree, verb, end) or [read_clause(tree, verb, end)]
    if last:
        return last.left if tree.tag(end - 1) == "C" else _named_since(tree, last, end)[-1:]
    items = read_list(tree, tree.tags.rfind(".", 0, end - 1) + 1, end, is_subject=True)
    return items if every else items[-1:]


def _named_since(tree: Tree, last: Reading, end: int) -> list[Phrase]:
    """What the last trigger introduced or, in "A due to B, and C which ...", what is added."""
    named = [phrase for phrase in last.right if phrase.first < end]
    after = max([last.trigger.end, *(phrase.end for phrase in named)])
    joint = tree.tags.rfind(",C", after, end) + 1 or after
    if tree.tag(joint) == "C" and joint < end:
        return read_list(tree, joint + 1, end, is_subject=True) or named
    return named


def _can_host(site: Site, verb: Verb, paused: bool) -> bool:
    """Can what follows be about this verb, or is the verb tucked away inside a noun phrase?"""
    tree = site.tree
    first = next((other for other in tree.verbs if other.finite), verb)
    if not verb.finite:
        if tree.words[: verb.first] == ["unable", "to"]:
            return True
        is_free = tree.tags[verb.main] == "G" and tree.opener(verb) in "K,"
        return is_free and first.main < verb.first and not paused
    if tree.is_relative(verb):
        above = (at for at in tree.ancestors(site.trigger.key) if tree.tags[at] in "VE")
        return not paused and next(above, verb.first) >= verb.first
    # A verbless sentence may hold a clause: "a failure to ensure the gate was shut, causing ...".
    is_complement = not vocabulary.ASSURING.isdisjoint(tree.words[: verb.first])
    is_inner = is_complement or (paused and "K" in tree.tags[: verb.first])
    return not (verb == first and tree.tags[0] in "DJN" and is_inner)


def _described(site: Site, end: int) -> list[Phrase]:
    """What "which", "that" or a participle refers back to: a noun, or a whole clause."""
    tree = site.tree
    paused = tree.tag(end - 1) == ","
    if tree.tag(end - 1 - paused) == "C" and site.last:
        return site.last.left
    if tree.tags.startswith("PW", end - 1):
        return []  # one of which
    if tree.word(end) == "that" and tree.tags.startswith("XE", end - 2):
        return _subjects(tree, end - 1, end - 2)  # no fault was found that ...
    chunk = antecedent(tree, end, site.trigger.key)
    if not chunk or (tree.tag(end) == "W" and _takes_up_event(site, end)):
        return said_so_far(site, end, every=True)
    start = chunk.first
    chunks = chunks_between(tree, 0, start)
    is_listed = tree.deps[chunk.head] == "conj" and tree.word(start - 1) != "but"
    if chunks and is_listed and tree.heads[chunk.head] == chunks[-1].head:
        start = chunks[-1].first
    nouns = read_list(tree, start, end, is_subject=True)
    # "Measles is a disease caused by a virus" is about measles too.
    if tree.word(start - 1) in ("is", "are") and tree.word(start) != "the":
        nouns += _subjects(tree, start - 1, start - 1)
    return nouns


def awaits_verb(site: Site, at: int) -> bool:
    """Is the sentence's main verb still to come?"""
    main = site.tree.main_verbs()
    return bool(main) and main[0].first > at and main[-1].first >= site.trigger.end


def _conjoined(site: Site, verb: Verb, end: int) -> list[Phrase]:
    """In "the pipe burst and caused a flood" the cause is the bursting, not the pipe."""
    tree = site.tree
    if site.last and site.last.trigger.end > verb.main:
        return site.last.left
    is_passive = tree.tags[site.trigger.key] == "E" and tree.word(site.trigger.end - 1) == "by"
    is_active = not is_passive and tree.word(end + 1) not in vocabulary.BE
    if is_active and tree.lemma(verb.main, "verb") not in vocabulary.STATES:
        return [read_clause(tree, verb, end)]
    return _subjects(tree, verb.main, verb.first)


def _subjects(tree: Tree, verb: int, end: int) -> list[Phrase]:
    """The list that is a verb's subject, and that ends by `end`."""
    described = _SUBJECT_AND_RELATIVE.fullmatch(tree.tags, 0, end)
    if described and vocabulary.REPORTING.isdisjoint(
        tree.lemma(at, "verb") for at in range(described.end(1), end)
    ):
        return read_list(tree, 0, described.end(1), is_subject=True)
    subject = tree.subject_of(verb)
    if subject is not None and tree.tags[subject] == "W":
        chunk = antecedent(tree, subject, tree.heads[subject])
        return read_list(tree, chunk.first, subject, is_subject=True) if chunk else []
    if subject is not None and subject < end and tree.deps[subject] != "expl":
        chunk = chunk_of(tree, subject)
        start = chunk.first if chunk else subject
        # A subject inside a prepositional phrase is a slip: the phrase's own head is meant.
        if not chunk or tree.tag(start - 1) != "P" or tree.word(start - 1) in ("as", "like", "for"):
            return read_list(tree, _list_start(tree, start), end, is_subject=True)
    if end == 1:
        return read_list(tree, 0, end, is_subject=True)
    if tree.tag(end - 1) not in "NMIOG":
        return []
    return read_list(tree, _list_start(tree, phrase_start(tree, end)), end, is_subject=True)


def _list_start(tree: Tree, start: int) -> int:
    """Take in the items before an "and", where they cannot be part of anything else."""
    if tree.tag(start - 1) == "G" and tree.tag(start - 2) in "K.,":
        return start - 1  # rising prices, eating raw eggs
    if tree.tag(start - 1) != "C":
        return start
    opening = tree.skip(start - 1, "DJNMS#C,PG", -1) + 1
    if tree.tag(opening - 1) in "K." and tree.tag(opening) not in "PC,":
        return opening
    item = chunk_of(tree, start - 2)
    is_first_verb = not any(verb.finite and verb.main < start for verb in tree.verbs)
    return item.first if item and is_first_verb and tree.tag(item.first - 1) == "," else start


def _takes_up_event(site: Site, pronoun: int) -> bool:
    """In a story "which" takes up all that was told; in a general truth, the noun before it."""
    tree, key = site.tree, site.trigger.key
    if tree.word(site.trigger.end - 1) == "by" or awaits_verb(site, pronoun):
        return False
    if tree.word(pronoun + 1) in ("would", "could") and tree.tag(pronoun - 1) != ",":
        return False
    is_past = tree.words[key].endswith("ed")
    if not any(verb.finite and verb.main < pronoun for verb in tree.verbs):
        return is_past
    describes = tree.deps[key] == "relcl" and tree.tags[tree.heads[key]] in "NM"
    return tree.words[pronoun] == "which" and bool(is_past or site.last or not describes)


def _listed(tree: Tree, verb: Verb, end: int) -> list[Phrase]:
    """The last thing that "another factor was ..." names: the verb itself says nothing."""
    if not is_copula(tree, verb) or is_negated(tree, verb):
        return []
    start = tree.skip(verb.main + 1, ".")
    if not chunk_at(tree, start):
        return []
    subject = subject_chunk(tree, verb)
    is_empty = not subject or tree.lemma(subject.head, "noun") in vocabulary.EMPTY_NOUNS
    items = read_list(tree, start, end, is_subject=True)
    return items[-1:] if items and (is_empty or is_event(tree, items[-1].head)) else []


def _describes_noun(site: Site, start: int) -> bool:
    """Is this participle that of "germs causing disease", not of "it burst causing a flood"?"""
    tree, main = site.tree, site.tree.main_verbs()
    if tree.tag(start - 1) != "N" or not main:
        return False
    if tree.word(site.trigger.end - 1) == "from":
        return is_event(tree, start - 1)
    tense = tree.words[main[-1].first]
    is_present = tense.endswith(("s", "are")) and tense != "was"
    return tree.deps[site.trigger.key] == "acl" and (main[-1].first > start or is_present)
