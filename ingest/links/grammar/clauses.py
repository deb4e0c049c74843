"""Cuts a tagged sentence into clauses and finds each one's subject, without a parse."""

from dataclasses import dataclass

from whybase.english.word_classes import SUBJECT_PRONOUNS
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import Chunk, Verb, chunks_between, is_passive, verb_groups
from whybase.ingest.links.grammar.tagged import Tagged


@dataclass
class Clause:
    verb: Verb
    subject: Chunk | None
    first: int  # of its own subject, or else of its verb
    opener: int  # the word before it, adverbs aside: "and", "when", "which", a comma ...
    sibling: "Clause | None" = None  # the clause that "and" or a comma joins it to
    relative: bool = False


def find_clauses(sentence: Tagged) -> list[Clause]:
    """The finite and -ing clauses, in order. An infinitive is part of the clause it follows."""
    finder = _ClauseFinder(sentence)
    gap_start = 0
    for verb in verb_groups(sentence):
        finder.read(verb, chunks_between(sentence, gap_start, verb.first))
        gap_start = verb.main + 1
    _lend_subjects(sentence, finder.clauses)
    return finder.clauses


def last_clause(sentence: Tagged) -> Clause | None:
    """What a sentence ends by saying, which "then" or "this" in the next one picks up."""
    for clause in reversed(find_clauses(sentence)):
        carries_on = sentence.word(clause.opener) in ("that", "when")
        is_aside = clause.relative or (sentence.tag(clause.opener) == "K" and not carries_on)
        if clause.verb.finite and not is_aside:
            return clause
    return None


class _ClauseFinder:
    """Takes the verbs from left to right, each with the noun chunks since the last one."""

    def __init__(self, sentence: Tagged) -> None:
        self.sentence = sentence
        self.clauses: list[Clause] = []
        self.finite: list[Clause] = []
        # A subject that a relative clause or a participle has parted from its verb.
        self.waiting: Chunk | None = None

    def read(self, verb: Verb, chunks: list[Chunk]) -> None:
        sentence = self.sentence
        opener = sentence.skip(verb.first - 1, "R", -1)
        before = sentence.tag(opener)
        is_joined_on = before == "C" and verb.first == verb.main and self.finite
        if is_joined_on and is_passive(sentence, self.finite[-1].verb):
            verb = self._retag_after_passive(verb)
        clause = Clause(verb, None, verb.first, opener)
        if not verb.finite:
            self._read_participle(clause, chunks)
            return
        if before == "W":
            self._read_relative(clause, chunks)
        elif not self._read_main(clause, chunks):
            return
        self.clauses.append(clause)
        self.finite.append(clause)

    def _retag_after_passive(self, verb: Verb) -> Verb:
        """Tag a verb as a second passive ("was treated and released") or not ("and fell")."""
        sentence, main = self.sentence, verb.main
        word = sentence.words[main]
        if sentence.lemma(main, "verb") in vocabulary.INTRANSITIVE or word == "fell":
            sentence.retag(main, "V")
            return verb
        has_object = sentence.tag(main + 1) in "DOINJM"
        if sentence.tags[main] == "E" or (word.endswith("ed") and not has_object):
            sentence.retag(main, "E")
            return verb._replace(finite=True)
        return verb

    def _read_participle(self, clause: Clause, chunks: list[Chunk]) -> None:
        sentence = self.sentence
        before = sentence.tag(clause.opener)
        noun = _subject_among(sentence, chunks) if before in "NMI," else None
        if noun and not self.waiting:
            is_aside = before == "," and sentence.tags[clause.first] == "E"
            is_first = before != "," and not self.clauses
            if is_first or (is_aside and sentence.tag(noun.first - 1) == "K"):
                self.waiting = noun
        if sentence.words[clause.first].endswith("ing"):
            self.clauses.append(clause)

    def _read_relative(self, clause: Clause, chunks: list[Chunk]) -> None:
        clause.relative = True
        clause.subject = chunks[-1] if chunks else None
        noun = _subject_among(self.sentence, chunks)
        if noun and (not self.finite or self.sentence.tag(noun.first - 1) in "KC"):
            self.waiting = noun

    def _read_main(self, clause: Clause, chunks: list[Chunk]) -> bool:
        """Give a clause its subject and sibling. False if its verb is only a participle."""
        sentence = self.sentence
        before = sentence.tag(clause.opener)
        own = _subject_among(sentence, chunks) if before != "C" else None
        is_announced = own is not None and sentence.tag(own.first - 1) in "KC"
        if self.waiting and before != "C" and not is_announced:
            clause.subject, self.waiting = self.waiting, None
            self._set_opener(clause, clause.subject)
        elif self.finite and not is_announced and (before in "C," or (before == "K" and not own)):
            clause.sibling = self._sibling(len(sentence.words))
            clause.subject, clause.relative = clause.sibling.subject, clause.sibling.relative
        elif chunks:
            clause.subject = own or chunks[-1]
            if not is_announced and self._only_describes(clause, clause.subject):
                return False
            clause.first = clause.subject.first
            self._set_opener(clause, clause.subject)
            self._notice_bare_relative(clause, chunks)
            self._resolve_it(clause)
        return True

    def _only_describes(self, clause: Clause, noun: Chunk) -> bool:
        """Is it the "mounted" of "he hit a pipe mounted on the wall"?"""
        sentence, verb = self.sentence, clause.verb
        if not self.finite or sentence.tags[verb.first] != "V" or sentence.tags[noun.head] in "OI":
            return False
        last = self.finite[-1]
        reports = sentence.lemma(last.verb.main, "verb") in vocabulary.REPORTING
        in_tail = sentence.tag(noun.first - 1) in "PVG" and sentence.tag(verb.main + 1) not in "DOI"
        return in_tail and not reports and sentence.tag(last.opener) != "K"

    def _notice_bare_relative(self, clause: Clause, chunks: list[Chunk]) -> None:
        """The subject of "the rail he was holding broke" waits for the second verb."""
        sentence = self.sentence
        follows_noun = sentence.tag(clause.opener) == "N" or sentence.word(clause.opener) == "that"
        if follows_noun and sentence.tags[clause.first] in "OI":
            noun = _subject_among(sentence, chunks[:-1])
            if noun and sentence.word(noun.first - 1) in ("", "when", "and"):
                clause.relative, self.waiting = True, noun

    def _resolve_it(self, clause: Clause) -> None:
        """In "he was on a ladder when it slipped", only the ladder can be "it"."""
        sentence = self.sentence
        if self.finite and sentence.words[clause.opener : clause.first + 1] == ["when", "it"]:
            host = self.finite[-1]
            things = chunks_between(sentence, host.verb.main, clause.opener)
            if host.subject and sentence.words[host.subject.head] not in vocabulary.PERSONS:
                things = [host.subject]
            clause.subject = things[0] if things else clause.subject

    def _set_opener(self, clause: Clause, subject: Chunk) -> None:
        """Note the word before the subject and, if that is a conjunction, the clause's sibling."""
        sentence = self.sentence
        clause.opener = sentence.skip(subject.first - 1, "R", -1)
        if sentence.tags.startswith("NCN", clause.opener - 1):
            # With no determiner, "and hail" is the rest of a subject: "after rain and hail fell".
            start = sentence.skip(clause.opener - 1, "DJN#", -1)
            if sentence.tag(start) == "K":
                clause.first, clause.opener = start + 1, start
        if sentence.tag(clause.opener) == "C" and self.finite:
            clause.sibling = self._sibling(subject.first)

    def _sibling(self, end: int) -> Clause:
        """The last clause, unless it only describes a noun: "hit a bar that was loose and fell"."""
        earlier = [clause for clause in self.finite if clause.verb.main < end] or self.finite
        last = earlier[-1]
        if last.relative and not self.waiting and self.sentence.tags[last.verb.first] in "XY":
            return next((clause for clause in reversed(earlier) if not clause.relative), last)
        return last


def _subject_among(sentence: Tagged, chunks: list[Chunk]) -> Chunk | None:
    """The last chunk that no preposition governs: "the bolt" of "the bolt on the left side"."""
    for chunk in reversed(chunks):
        before = sentence.tag(chunk.first - 1)
        if (
            before == "I"
            and sentence.tags[chunk.first] == "D"
            and sentence.tag(chunk.first - 2) not in "VGP"
        ):
            continue  # Worker #1 a painter was ...
        if before != "P" or sentence.words[chunk.head] in SUBJECT_PRONOUNS:
            return chunk
    return None


def _lend_subjects(sentence: Tagged, clauses: list[Clause]) -> None:
    """An -ing clause is said of the subject before it or, failing that, the one after it."""
    host = next((clause for clause in clauses if clause.verb.finite), None)
    for clause in clauses:
        if clause.verb.finite:
            host = clause
        elif host:
            # In "the cargo was unloaded after landing", it was not the cargo that landed.
            is_inert = is_passive(sentence, host.verb) and not is_passive(sentence, clause.verb)
            is_person = host.subject and sentence.words[host.subject.head] in vocabulary.PERSONS
            clause.subject = None if is_inert and not is_person else host.subject
