"""A tagged sentence with its dependency tree, and repairs to the parser's usual mistakes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from whybase.english.morphology import Morphology
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import Verb, verb_groups
from whybase.ingest.links.grammar.tagged import Tagged, plain_word
from whybase.ingest.links.grammar.tagger import FIXED_TAGS, apply_rules, settle_labels, word_tags

_PENN = {
    "N": "NN NNS FW",
    "M": "NNP NNPS",
    "O": "PRP EX",
    "W": "WDT WP",
    "V": "VBD VBZ VBP",
    "B": "VB",
    "E": "VBN",
    "G": "VBG",
    "Y": "MD",
    "D": "DT PDT PRP$ WP$",
    "J": "JJ JJR JJS AFX",
    "#": "CD",
    "S": "POS",
    "R": "RB RBR RBS UH",
    "P": "IN RP",
    "T": "TO",
    "K": "WRB",
    "C": "CC",
}
_LETTERS = {penn: letter for letter, group in _PENN.items() for penn in group.split()}

# In order: (what to find, the tag that its last letter gets).
_REPAIRS = [
    (r"T(?!R*[BX])", "P"),  # to the ground
    (r"Nh(?![DOI])", "N"),  # engine cooling problems
    (r"h", "G"),
    (r"(?<=N)E(?=J*N+S)", "J"),  # the battery powered saw's blade
    (r"(?:[DSJ]|[DSP]R)[EGV](?=#*[JN])|(?:P[EV]|KE|^E)(?=[JN])", "J"),  # a forced landing
    (r"##G(?=N)", "J"),  # the No. 5 connecting rod
    (r"(?<=^D)R(?=[EV])", "N"),  # the well dried
    (r"D(?![DJNMI#RGE])", "O"),  # this caused
    (r"[DSJ]B|[DSJ]G(?![DO])", "N"),  # inadequate planning
    (r"NG(?=[,.CWK]|$)", "N"),  # fatigue cracking
    (r"(?:[DSJ]|J#+)J(?=[,.PW]|$)(?![,]J)", "N"),  # a forced descent
    (r"(?<=[NMO])YR*N(?![NJ])", "B"),  # users cannot login
    (r"XR*V", "E"),  # was struck
    (r"(?<![CTYR,])(?<=[NP])B", "N"),  # a fuel leak
]
_RULES = [(re.compile(pattern), tag) for pattern, tag in _REPAIRS]

_CLAUSE_OPENERS = frozenset("that because when if although though while whether".split())
_ADVERBIALS = frozenset({("in", "turn"), ("in", "part"), ("in", "fact"), ("of", "course")})
_STAND_ALONE = frozenset({"this", "that", "all", "both"})
# Prepositional phrases, and then what can only be the main verb.
_TAIL_AND_VERB = re.compile(r"(?:PD[JN]*N)+(?:[XY]|[VE][R.D])")
# A clause of nouns that ends in a doubtful word: after "because ...," or opening the sentence.
_LOST_VERB = re.compile(
    r"(?P<fronted>K[^,]*[VXY][^,]*,)?D?J*N+(?P<relative>,W[^,]*,)?R?[EJN](?=[,.DCKP]|$)"
)
_THEN_A_RESULT = re.compile(r";|(?:\S+ ){0,2}(?:so|therefore|thus|as a result|the result|is why)\b")
# After "due to" with no comma, the last noun of the run is the subject of the verb.
_RUN_ON = re.compile(r"..D?[JN]*N(N)R*[VXY][^,]*$")


@dataclass
class Tree(Tagged):
    heads: list[int]  # the root is its own head
    deps: list[str]

    @cached_property
    def verbs(self) -> list[Verb]:
        return verb_groups(self)

    def retag(self, at: int, tag: str) -> None:
        super().retag(at, tag)
        self.__dict__.pop("verbs", None)

    def make_verb(self, at: int) -> bool:
        """Is the word a verb? Taggers read "stress causes acne" as three nouns, so check."""
        word, before, after = self.words[at], self.tag(at - 1), self.tag(at + 1)
        if word.endswith("s") and before == "N" and self._is_subject_of_next_verb(at):
            return False
        follows_lone_adjective = before == "J" and self.tag(at - 2) in "K."
        if follows_lone_adjective and self.tags[at] == "V":
            self.retag(at - 1, "N")
        if self.tags[at] in "VBEG":
            return True
        is_only_hope = self.lacks_verb(at) or (self.word(at - 1) == "this" and word.endswith("s"))
        takes_object = after in "DOJ" or (word.startswith("cause") and after in "NMGVB")
        if follows_lone_adjective and takes_object and is_only_hope:
            self.retag(at - 1, "N")  # cold causes shivering
        elif before in "DSJ" and after not in "DO" and self.word(at - 1) not in _STAND_ALONE:
            return False
        if word.endswith(("ing", "ed")):
            self.retag(at, "G" if word.endswith("ing") else "V")
        elif at and before not in "PK" and (takes_object or before in "YW" or is_only_hope):
            self.retag(at, "B" if before in "YT" else "V")
        return self.tags[at] in "VBG"

    def lacks_verb(self, at: int) -> bool:
        """Are there more clauses than verbs, not counting a supposed verb just after `at`?"""
        clauses = 1 + sum(
            tag == "W" or (tag == "K" and word in _CLAUSE_OPENERS and self.word(after) != "of")
            for after, (word, tag) in enumerate(zip(self.words, self.tags, strict=True), 1)
        )
        verbs = (verb for verb in self.verbs if verb.finite and self.opener(verb) != "C")
        return sum(verb.first != at + 1 for verb in verbs) < clauses

    def _is_subject_of_next_verb(self, at: int) -> bool:
        """Is this the "results" of "the lab results in the folder were late"?"""
        opens_sentence = not set(self.tags[:at]) & set("KWVXY")
        return opens_sentence and bool(_TAIL_AND_VERB.match(self.tags, at + 1))

    def opener(self, verb: Verb) -> str:
        """The tag of the word before a verb, adverbs aside."""
        return self.tag(self.skip(verb.first - 1, "R", -1))

    def is_relative(self, verb: Verb) -> bool:
        return self.opener(verb) == "W" or self.deps[verb.main] == "relcl"

    def main_verbs(self) -> list[Verb]:
        """The finite verbs that neither "which" nor "and" introduces."""
        return [verb for verb in self.verbs if verb.finite and self.opener(verb) not in "WC"]

    def children(self, head: int, *deps: str) -> list[int]:
        return [at for at, dep in enumerate(self.deps) if self.heads[at] == head and dep in deps]

    def ancestors(self, at: int) -> Iterator[int]:
        while self.heads[at] != at:
            at = self.heads[at]
            yield at

    def subject_of(self, verb: int) -> int | None:
        """The verb's own subject, or the one it shares: "it slipped and began to fall"."""
        for at in (verb, *self.ancestors(verb)):
            if subjects := self.children(at, "nsubj", "nsubjpass", "csubj", "expl"):
                return subjects[-1]
            if self.deps[at] not in ("conj", "xcomp", "advcl", "acomp", "pcomp", "prep"):
                break
        return None


def make_tree(
    written: list[str],
    offsets: list[int],
    analyses: Sequence[tuple[str, str, int]],
    morphology: Morphology,
) -> Tree:
    """Make a tree from each word's Penn Treebank tag, dependency label and head."""
    words = list(map(plain_word, written))
    # A capital on the first word makes no name of it, unless the parser agrees.
    opening = written[0] if analyses[0][0] in ("NNP", "NNPS") or "#" in written[0] else words[0]
    own_tags = "".join(map(word_tags(morphology).__getitem__, [opening, *written[1:]]))
    tags = "".join(map(_letter, words, own_tags, (penn for penn, _, _ in analyses)))
    tags = apply_rules(settle_labels(words, tags), _RULES)
    heads, deps = [head for *_, head in analyses], [dep for _, dep, _ in analyses]
    tree = Tree(words, offsets, tags, morphology, heads, deps)
    _mend_words(tree, written)
    _restore_verbs(tree, own_tags)
    if words[:2] in (["due", "to"], ["because", "of"]) and (run := _RUN_ON.match(tree.tags)):
        tree.retag(run.start(1), "M")  # as a name, it starts a chunk of its own
    return tree


def _mend_words(tree: Tree, written: list[str]) -> None:
    """The repairs that depend on the words themselves."""
    for at, pair in enumerate(pairwise(tree.words)):
        if pair in _ADVERBIALS and tree.tag(at + 2) not in "N#" and tree.word(at + 2) != "of":
            tree.retag(at, "R")
            tree.retag(at + 1, "R")
        elif pair[0] == "in" and at and tree.tags.startswith("NPNS", at - 1):
            tree.retag(at, "N")  # the officer in charge's decision
        elif written[at + 1] == "A" and tree.tags[at] == "N" and written[at][at == 0 :].islower():
            tree.retag(at + 1, "N")  # vitamin A
        elif tree.tags[at + 1] == "N" and _is_acronym(*written[at : at + 2]):
            tree.retag(at + 1, "N" if tree.tag(at + 2) == "N" else "M")


def _is_acronym(before: str, word: str) -> bool:
    """One that looks like a plural, as "AIDS" does."""
    return before.islower() and word.isupper() and word.endswith("S")


def _letter(word: str, own: str, penn: str) -> str:
    """The parser's tag, except where the word table is sure that it is wrong."""
    letter = _LETTERS.get(penn, "N")
    if word in vocabulary.HASTY_DENIALS:
        return own
    if word in ("as", "following") or (own == "Y" and letter == "N"):
        return letter
    if own == "p":
        return "O"
    if own in "IXYCO,.SK" or word in ("according", "including"):
        return own
    if own == "h" and letter == "G":
        return own  # left to the repairs
    if own == "w" and letter == "P":
        return "K"
    if own in "ts":
        return "T" if own == "t" else "S" if letter == "S" else "X"
    if own == "d" and letter in "JR":
        return "D"  # most of the damage
    if own in "NM" and letter not in "NMJ" and not word.endswith(("ed", "ing")):
        return "N"
    if own == "J" and letter == "N" and word.endswith(("y", "ous", "ful", "less")):
        return own
    if own in "NJj" and letter in "VBE":
        return "J" if own == "J" or (own, letter) == ("j", "E") else "N"
    if (letter == "M" and own != "M" and word not in FIXED_TAGS) or (own, letter) == ("N", "J"):
        return "N"
    return letter


def _restore_verbs(tree: Tree, own_tags: str) -> None:
    """Where a clause is owed a verb, the tagger has read it as a noun: "because the dam burst"."""
    for at in (noun.start() for noun in re.finditer("(?<=N)N", tree.tags)):
        if own_tags[at] in "vz" and not tree.weight(at, "noun") and tree.lacks_verb(at):
            tree.retag(at, "V")
    for opened in re.finditer(r"K(?=([^VXYK,]*)(?:,[^VXY]*)?$)", tree.tags):
        if tree.words[opened.start()] in ("that", "because", "when"):
            for at in range(*opened.span(1)):
                if own_tags[at] in "ez" and tree.tag(at - 1) == "N" and tree.word(at + 1) != "by":
                    tree.retag(at, "V")
                    break
    lost = _LOST_VERB.match(tree.tags)
    if lost and own_tags[lost.end() - 1] == "e" and _is_owed_a_verb(tree, lost):
        tree.retag(lost.end() - 1, "V")


def _is_owed_a_verb(tree: Tree, lost: re.Match[str]) -> bool:
    main, end = tree.main_verbs(), lost.end()
    if lost["relative"] and tree.tag(end) in ",.":
        return True  # the tyre, which was worn, burst
    if tree.word(end) in ("because", "since") and len(main) < 2:
        return True
    if _THEN_A_RESULT.match(" ".join(tree.words[end : end + 5])):
        return True
    if tree.tag(end) == "P" and tree.tag(end + 1) not in ",.":
        return not main and tree.word(end) in ("due", "owing", "for")
    return all(lost["fronted"] and verb.main < end for verb in main)
