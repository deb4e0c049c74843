"""Imports the highest-level Levin class of each verb, from VerbNet or from Dorr's LCS database."""

import re
from pathlib import Path

from defusedxml import ElementTree

from whybase.database.store import Store
from whybase.ingest.lexicons.entries import entries, replace_rows, spelling
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.nltk_data import unzipped

_VERBNET_CLASS = re.compile(r"-(\d+)")  # "run-51.3.2"
# "abash 31.1.a#31.1.b". Dorr's own classes have a leading zero: 009 is not Levin's 9.
_LCS = re.compile(r"(?P<verb>[^\s\d]\S*)\s+(?P<classes>\d[\w.-]*(?:#\d[\w.-]*)*)")


def import_verbnet(store: Store, path: Path, name: str, log: ReadLog) -> int:
    rows: set[tuple[str, str, str]] = set()
    with unzipped(path) as found:
        for part in sorted(found.rglob("[!.]*.[xX][mM][lL]")) or [found]:
            with Input(part, log) as file, file.parsing("a VerbNet class, in XML without entities"):
                root = ElementTree.parse(file.seekable()).getroot()
            if number := _VERBNET_CLASS.search(root.get("ID", "")):
                verbs = (_verb(member.get("name", "")) for member in root.iter("MEMBER"))
                rows.update((verb, name, number[1]) for verb in verbs if verb)
    return replace_rows(store, "verb_classes", rows, name)


def import_lcs(store: Store, path: Path, name: str, log: ReadLog) -> int:
    with Input(path, log) as file:
        rows = {
            (_verb(entry["verb"]), name, verb_class.partition(".")[0])
            for entry in entries(file, _LCS, "a verb and its classes, such as 31.1#45.4")
            for verb_class in entry["classes"].split("#")
        }
    return replace_rows(store, "verb_classes", rows, name)


def _verb(entry: str) -> str:
    return spelling(entry.strip("?!"))  # the marks of a doubtful or an imperative member
