"""What people call their columns, and how two spellings of a name are compared."""

import re
from itertools import accumulate

from whybase.english.tokens import fold

# All as `name_key` spells them.
TEXT_NAMES = frozenset(
    {"text", "body", "content", "contents", "narrative", "description", "summary", "abstract"}
    | {"comment", "comments", "message", "sentence", "review", "details", "notes"}
)
TITLE_NAMES = ("title", "headline")
# ACN is an accession number.
ID_NAMES = ("id", "docid", "documentid", "docno", "uid", "uuid", "guid", "identifier", "acn")
FAMILIAR_NAMES = TEXT_NAMES.union(TITLE_NAMES, ID_NAMES)
# "Ticket No." names the record itself; "customer_id" does not, and would merge records.
RECORD_ID = re.compile(
    r"(accident|article|case|complaint|event|incident|issue|message|post|record|report|review"
    r"|ticket|request|response|respondent|submission|bug|defect)"
    r"(id|no|nr|num|number|key|ref|reference)"
)
# These may number anything, so they are ids only where hardly a value repeats.
BARE_ID = re.compile(r"number|key|sysid|(ref|reference)(id|no|number)?")

_REPEAT = re.compile(r" \(\d+\)$")


def name_key(name: str) -> str:
    """A name's letters and digits, folded: the same for "Report ID", "report_id" and "reportId"."""
    return re.sub(r"[\W_]+", "", fold(name)) or name.strip()


def unnumbered(name: str) -> str:
    """The name that a repeated column had before `distinct_names` numbered it."""
    return _REPEAT.sub("", name)


def text_keys(column: str) -> set[str]:
    """The keys by which an option may reach a column's text: "fields.description" is reached by
    "description" and "fields" too, and "NARR2" by "NARR"."""
    steps = unnumbered(column).split(".")
    paths = accumulate(steps, "{}.{}".format)
    return set(map(name_key, [column, *steps, *paths, column.rstrip("0123456789")]))


def distinct_names(cells: list[str]) -> list[str]:
    """A name for every column: "column 3" for a blank, "Narrative (2)" for a repeat."""
    names: dict[str, None] = {}
    copies: dict[str, int] = {}
    for number, cell in enumerate(cells, 1):
        name = base = " ".join(cell.split()) or f"column {number}"
        while name in names:
            copies[base] = copies.get(base, 1) + 1
            name = f"{base} ({copies[base]})"
        names[name] = None
    return list(names)
