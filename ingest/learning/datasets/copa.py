"""Reads labelled two-choice questions: COPA's XML, and the JSON Lines of SuperGLUE and e-CARE."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from whybase.choice.questions import Question
from whybase.english.tokens import fold, tokenize
from whybase.errors import WhybaseError
from whybase.ingest.sources.decoding import head_text, whole_text
from whybase.ingest.sources.formats.json_records import json_records
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.tables.column_names import name_key

# What COPA, SuperGLUE and e-CARE call each part.
_FIELDS = {
    "premise": ("p", "premise"),
    "first alternative": ("a1", "choice1", "hypothesis1"),
    "second alternative": ("a2", "choice2", "hypothesis2"),
    "question": ("asks-for", "question", "ask-for"),
}
_ID_FIELDS = ("id", "idx", "index")
# How each spells the first alternative and the second.
_ANSWER_FIELDS = {"most-plausible-alternative": ("1", "2"), "label": ("0", "1")}


@dataclass(frozen=True)
class LabelledQuestion:
    id: str
    question: Question
    answer: int  # 1 or 2


def read_items(path: Path | str) -> list[LabelledQuestion]:
    """Every question of a file. One that cannot be used is an error that gives its place."""
    items: list[LabelledQuestion] = []
    with Input(path) as file:
        opening = head_text(file).lstrip()[:1]
        if opening and opening not in "<{[/`":  # JSON may follow a comment or a code fence
            raise file.unreadable(
                "is not COPA XML, SuperGLUE JSON Lines or e-CARE JSON Lines. Check the name"
            )
        for place, record in _xml_records(file) if opening == "<" else _json_records(file):
            try:
                items.append(_item(record, str(len(items) + 1)))
            except WhybaseError as error:
                raise WhybaseError(f"{place}: {error}") from None
    if not items:
        raise file.unreadable("has no questions. Check the name")
    return items


def _json_records(file: Input) -> Iterator[tuple[str, Any]]:
    return ((file.place(line), record) for line, record in json_records(file))


def _xml_records(file: Input) -> Iterator[tuple[str, Any]]:
    try:
        root = ElementTree.fromstring(whole_text(file).lstrip())
    except ParseError as error:
        raise file.unreadable(f"is not well-formed XML ({error}). Mend it there") from None
    except DefusedXmlException:
        raise file.unreadable("declares XML entities, which are not read. Spell them out") from None
    for number, item in enumerate(root.iterfind(".//{*}item"), 1):
        texts = {child.tag.rpartition("}")[2]: "".join(child.itertext()) for child in item}
        yield f"{file.name}, item {item.get('id', number)}", item.attrib | texts


def _item(record: Any, default_id: str) -> LabelledQuestion:
    if not isinstance(record, Mapping):
        raise WhybaseError("This is not a question. Give one JSON object for each.")
    values = {name_key(name): _text(value) for name, value in record.items()}

    def first_of(*names: str) -> str:
        return next(filter(None, (values.get(name_key(name)) for name in names)), "")

    for part, names in _FIELDS.items():
        if not first_of(*names):
            raise WhybaseError(f"The {part} is missing. Give it as {' or '.join(names)}.")
    premise, a, b, ask = (first_of(*names) for names in _FIELDS.values())
    if any("_" in text and not tokenize(text) for text in (premise, a, b)):
        raise WhybaseError("A text is masked. Restore it, or delete the question.")
    question = Question(premise, (a, b), fold(ask).strip(".?"))
    for name, spellings in _ANSWER_FIELDS.items():
        if label := first_of(name):
            if label not in spellings:
                raise WhybaseError(f'The {name} is "{label}". Give {" or ".join(spellings)}.')
            return LabelledQuestion(
                first_of(*_ID_FIELDS) or default_id, question, spellings.index(label) + 1
            )
    raise WhybaseError(f"The right answer is missing. Give it as {' or '.join(_ANSWER_FIELDS)}.")


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # pandas writes 1 as 1.0
        value = int(value)
    return " ".join(str(value).split()) if isinstance(value, str | int | float) else ""
