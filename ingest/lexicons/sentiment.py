"""Imports lexicons of polarity (VADER, the General Inquirer, MPQA) and of affect."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean

from whybase.database.store import Store
from whybase.english.tokens import fold, tokenize
from whybase.errors import WhybaseError
from whybase.ingest.lexicons.entries import entries, replace_rows, spelling
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.nltk_data import unzipped
from whybase.ingest.sources.tables.headers import as_table
from whybase.ingest.sources.tables.table import column, main_rows
from whybase.ingest.vectors.word_vectors import spread_polarity
from whybase.ingest.workers.pool import Pool

# Token, mean rating, then the deviation and the ten ratings, which we do not need.
_VADER = re.compile(
    r"(?P<word>\S+(?: \D\S*)*)\s+(?P<rating>-?[0-4](?:\.\d+)?)(?:\s+[\d.]+(?:\s+\[.*)?)?"
)
_VADER_SCALE = 4

_INQUIRER_COLUMNS = ("Entry", "Positiv", "Negativ")
# A word with several senses has a row for each, and "| 56% adj: ..." gives the sense's share.
_SENSE_SHARE = re.compile(r"\|\s*(\d+)%")

_MPQA = re.compile(
    r".*\bword1=(?P<word>\S+).*\bpriorpolarity=(?:weak|strong)?(?P<polarity>pos|neg|neutral|both).*",
    re.IGNORECASE,
)

_SCALE = r"\s+([12](?:\.\d+)?|3(?:\.0+)?)"
_AFFECT = re.compile(r"(\S+)" + 3 * _SCALE)
# Rows that Whissell's file has for checking a scoring program.
_AFFECT_CHECKS = frozenset({"bbone", "bbtwo", "bbthree", "bbfour", "bbfive"})


def import_vader(store: Store, path: Path, name: str, log: ReadLog) -> int:
    ratings = defaultdict(list)
    with unzipped(path) as found, Input(min(found.rglob("vader*.txt"), default=found), log) as file:
        for entry in entries(file, _VADER, "a word and a rating from -4 to 4"):
            word = fold(entry["word"])
            if tokenize(word) == word.replace("-", " ").split():  # not an emoticon
                ratings[word].append(float(entry["rating"]) / _VADER_SCALE)
    return _store_polarities(store, name, {word: fmean(its) for word, its in ratings.items()})


def respread_polarity(store: Store) -> None:
    """Remake the connotations that are learnt from VADER's ratings."""
    store.connection.execute("DELETE FROM connotations")
    spread_polarity(store, Pool())


def import_inquirer(store: Store, path: Path, name: str, log: ReadLog) -> int:
    """Score each word 1, -1 or 0, by the label that covers most of its uses."""
    shares: dict[str, Counter[int]] = defaultdict(Counter)
    with Input(path, log) as file:
        table = as_table(main_rows(file), _INQUIRER_COLUMNS)
        entry, positive, negative = (column(table, name) for name in _INQUIRER_COLUMNS)
        if entry is None or positive is None or negative is None:
            raise WhybaseError(
                f"{file.name} lacks the General Inquirer's columns Entry, Positiv and Negativ. "
                "Use its spreadsheet, saved as CSV, tab-separated text or xlsx."
            )
        definition = column(table, "Defined")
        for _, cells in table.rows:
            share = None if definition is None else _SENSE_SHARE.match(cells[definition])
            score = bool(cells[positive]) - bool(cells[negative])
            if word := spelling(cells[entry].partition("#")[0]):
                shares[word][score] += int(share[1]) if share else 1
    return _store_polarities(store, name, {word: _prevailing(its) for word, its in shares.items()})


def import_mpqa(store: Store, path: Path, name: str, log: ReadLog) -> int:
    """Score each word by the mean over its parts of speech; "both" and "neutral" are 0."""
    scores = defaultdict(list)
    with Input(path, log) as file:
        for entry in entries(file, _MPQA, "a clue with word1= and priorpolarity="):
            score = {"pos": 1, "neg": -1}.get(entry["polarity"].lower(), 0)
            scores[spelling(entry["word"])].append(score)
    return _store_polarities(store, name, {word: fmean(its) for word, its in scores.items()})


def import_affect(store: Store, path: Path, name: str, log: ReadLog) -> int:
    with Input(path, log) as file:
        found = entries(file, _AFFECT, "a word and three scores from 1 to 3", has_preamble=True)
        scores = {spelling(entry[1]): map(float, entry.groups()[1:]) for entry in found}
    rows = ((word, *scales) for word, scales in scores.items() if word not in _AFFECT_CHECKS)
    return replace_rows(store, "affect", rows)


def _prevailing(shares: Counter[int]) -> int:
    """1 or -1 for the polarity with the larger share; 0 if they tie, or neutral has more."""
    balance = shares[1] - shares[-1]
    if balance == 0 or shares[0] > max(shares[1], shares[-1]):
        return 0
    return 1 if balance > 0 else -1


def _store_polarities(store: Store, name: str, scores: Mapping[str, float]) -> int:
    rows = ((word, name, round(score, 4)) for word, score in scores.items())
    return replace_rows(store, "polarities", rows, name)
