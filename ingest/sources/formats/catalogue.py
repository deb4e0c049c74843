"""The formats that `build` reads. A new one is a reader function and an entry in FORMATS."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from whybase.ingest.sources.decoding import head_text
from whybase.ingest.sources.document import Document
from whybase.ingest.sources.formats.csv_and_xlsx import read_spreadsheet
from whybase.ingest.sources.formats.docx import read_docx
from whybase.ingest.sources.formats.html_and_markdown import read_html, read_markdown
from whybase.ingest.sources.formats.json_records import read_json
from whybase.ingest.sources.formats.parquet_and_sqlite import read_parquet, read_sqlite
from whybase.ingest.sources.formats.pdf import read_pdf
from whybase.ingest.sources.formats.plain_text import read_plain_text
from whybase.ingest.sources.formats.sgml import read_sgml
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.tables.csv_rows import looks_delimited


class Format(NamedTuple):
    read: Callable[[Input, Wanted], Iterator[Document]]
    suffixes: str
    signature: bytes = b""  # a pattern for the first bytes, for a file whose name tells nothing
    opening: str = ""  # the same for the first characters
    is_one_document: bool = False


PLAIN_TEXT = Format(read_plain_text, ".txt .text", is_one_document=True)
DELIMITED = Format(read_spreadsheet, ".csv .tsv .tab")
FORMATS = (
    PLAIN_TEXT,
    DELIMITED,
    Format(read_spreadsheet, ".xlsx .xlsm", signature=rb"PK\x03\x04.*xl/"),
    Format(read_json, ".jsonl .ndjson .json", opening=r'(\[\s*)?\{\s*"[^\n]*?"\s*:'),
    Format(read_sgml, ".sgml .sgm", opening=r"(<\?xml[^>]*>\s*)?(<\w+[^<>]*>\s*)?<DOC[\s>]"),
    Format(read_markdown, ".md .markdown", is_one_document=True),
    Format(
        read_html,
        ".html .htm .xhtml",
        opening=r"(<\?xml[^>]*>\s*)?<(!DOCTYPE )?html",
        is_one_document=True,
    ),
    Format(read_docx, ".docx", signature=rb"PK\x03\x04.*word/", is_one_document=True),
    Format(read_pdf, ".pdf", signature=rb"%PDF-", is_one_document=True),
    Format(read_parquet, ".parquet .pq", signature=rb"PAR1"),
    Format(read_sqlite, ".db .sqlite .sqlite3", signature=rb"SQLite format 3\0"),
)
BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes.split()}

# What people may well try, and what to do with it.
UNSUPPORTED = {
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), "Save it as xlsx or CSV"),
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "Save it as docx or text"),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar"), "Unpack it, and name the folder"),
    **dict.fromkeys((".xml", ".pptx", ".epub"), "Convert it to text or JSON Lines"),
}

# A report page, and what `export`, `causes`, `effects` and `find` write. Read as sources, they
# would count each sentence that they quote again.
_OUR_OUTPUT = re.compile(
    rb"""(?:\xef\xbb\xbf)?\s*(?:
        <!doctype[ ]html>.{0,400}?
        (?:name="generator"[ ]content="whybase"
          |'unsafe-inline'">\s*<title>[^<]*:[ ]causes[ ]and[ ]effects<)
      | (?:cause[,;]effect|phrase)[,;]count[,;]documents[,;] | document[,;]match[,;]sentence\s
      | document[,;]cause[,;]effect[,;]kind[,;]document_id[,;]count_once\b
      | \{\s*"question":[ ]"(?:causes|effects|before|after)",\s*"phrase"
      | \[\s*\{\s*"cause":[^{}]*"effect":[^{}]*"count":[ ]\d+,\s*"documents":
    )""",
    re.VERBOSE | re.DOTALL,
)


def is_our_output(file: Input) -> bool:
    return bool(_OUR_OUTPUT.match(file.head))


def format_of(file: Input, wanted: Wanted, *, named: bool) -> Format | None:
    """Go by the suffix where it tells, and else by the contents.

    In a folder, which may hold anything, only a file with no suffix is looked into.
    """
    format = BY_SUFFIX.get(file.suffix)
    if format and format is not PLAIN_TEXT:
        return format
    if file.suffix and not (format or named):
        return None
    if file.suffix in UNSUPPORTED and file.suffix != ".xml":  # which may hold <DOC>s or a page
        raise _unsupported(file)
    for candidate in FORMATS:
        if candidate.signature and re.match(candidate.signature, file.head, re.DOTALL):
            return candidate
    head = head_text(file).lstrip()
    for candidate in FORMATS:
        if candidate.opening and re.match(candidate.opening, head, re.IGNORECASE):
            return candidate
    if file.suffix in UNSUPPORTED:
        raise _unsupported(file)
    if not (format or named):
        return None
    return DELIMITED if looks_delimited(head, wanted.text_fields) else PLAIN_TEXT


def _unsupported(file: Input) -> Exception:
    return file.unreadable(f"is in a format that whybase does not read. {UNSUPPORTED[file.suffix]}")
