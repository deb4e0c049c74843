"""What a connective explains: the clause or the noun that "because" or "due to" hangs on."""

from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.phrases import Phrase
from whybase.ingest.links.roles.leftwards import awaits_verb, its_subject, lead_in, said_so_far
from whybase.ingest.links.roles.lists import read_list
from whybase.ingest.links.roles.previous import premise_before, said_before
from whybase.ingest.links.roles.site import Site
from whybase.ingest.links.roles.subjects import chunk_of, past_frame, read_clause, with_conjuncts

# These introduce a clause, where "due to" and "because of" introduce a noun.
_CONJUNCTIONS = ("because", "since", "as")


def its_host(site: Site) -> list[Phrase]:
    """THE CROP FAILED due to drought. Because of drought, THE CROP FAILED."""
    tree, start = site.tree, lead_in(site)
    if site.last and site.last.cause_unknown and site.last.trigger.key < start:
        return []  # it says why the cause is unknown, not why the thing happened
    helpers = tree.words[start : site.trigger.first]
    if not vocabulary.BE.isdisjoint(helpers):
        return its_subject(site)
    if (
        start == 2
        and tree.words[0] in ("this", "that")
        and tree.lemma(1, "verb") in ("happen", "occur")
    ):
        return said_before(site)
    at = start - 1 - (tree.tag(start - 1) == ",")
    if tree.tag(at) == "C" and site.last and site.last.right and site.last.right[-1].end >= at - 1:
        return site.last.left
    if tree.tag(at) in "CK." or (tree.tag(start - 1) == "," and awaits_verb(site, at)):
        return _main_clause(site)
    if tree.tag(start) in "XY":
        return []  # "she could not because ..." leaves the verb out
    return _ailment(site, start) or _forerunner(site, start) or said_so_far(site, start)


def what_came_before(site: Site) -> list[Phrase]:
    """IT RAINED. As a result, the river rose. IT RAINED, so the river rose."""
    tree, first = site.tree, site.trigger.first
    # The verb just before an adverb belongs to the effect: "the tank is therefore empty".
    end = first - (tree.tag(first - 1) == "X" and tree.words[first] != "so")
    if any(verb.finite and verb.main < end for verb in tree.verbs):
        return said_so_far(site, tree.skip(first - 1, "C,.R", -1) + 1)
    infers = tree.words[first] in ("therefore", "thus", "hence")
    return premise_before(site) if infers else said_before(site)


def _main_clause(site: Site) -> list[Phrase]:
    """The clause that follows a fronted "because ..." or "due to ..."."""
    tree, end = site.tree, site.trigger.end
    verbs = [verb for verb in tree.main_verbs() if verb.first >= end]
    if tree.words[end - 1] in _CONJUNCTIONS:
        verbs = verbs[1:]
    after_comma = [verb for verb in verbs if "," in tree.tags[end : verb.first]]
    free = [v for v in after_comma if not tree.is_relative(v) and not tree.children(v.main, "mark")]
    verb = next(iter(free or after_comma or verbs), None)
    if not verb or "." in tree.tags[end : verb.first]:
        return []
    verb = past_frame(tree, verb)
    limit = site.limit if site.limit > verb.main else len(tree.words)
    return with_conjuncts(tree, read_clause(tree, verb, limit, end), limit)


def _ailment(site: Site, end: int) -> list[Phrase]:
    """In "she was treated for burns due to steam", it is the burns that the steam explains."""
    tree = site.tree
    chunk = chunk_of(tree, end - 1)
    if not chunk or site.last or tree.words[site.trigger.end - 1] in _CONJUNCTIONS:
        return []
    is_ailment = tree.lemma(chunk.head, "noun") in vocabulary.CONDITIONS
    governed = tree.word(chunk.first - 1) in ("for", "from", "with")
    has_verb = any(verb.main < end for verb in tree.main_verbs())
    return read_list(tree, chunk.first, end) if is_ailment and governed and has_verb else []


def _forerunner(site: Site, end: int) -> list[Phrase]:
    """In "it crashed after a loss of power due to ice", it is the loss that the ice explains."""
    tree = site.tree
    signal = max((at for at in range(end) if tree.words[at] in ("after", "following")), default=0)
    if not signal or tree.words[site.trigger.end - 1] in _CONJUNCTIONS:
        return []
    items = read_list(tree, signal + 1, end)[-1:]
    return [item for item in items if item.end == end and item.lemma in vocabulary.CONDITIONS]
