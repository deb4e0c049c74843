"""Records which word lists and tables each version stands for, in schema/fingerprints/.

python tests/formats/fingerprints.py                   # after changing a list or a table
python tests/formats/fingerprints.py --same-results    # if no file's rows would change
"""

import ast
import hashlib
import re
import sys
from pathlib import Path

from whybase import schema
from whybase.schema import versions

ROOT = Path(__file__).resolve().parents[2]
# Users' files may have these versions. Only one above them may change in place.
FROZEN = {"FORMAT_VERSION": 2, "WORDS": 1, "PHRASES": 3, "FIELDS": 1, "EXTRACTOR": 3}

_WORDS = [f"kb/english/{name}.py" for name in ("tokens", "morphology", "function_words")]
_SENTENCES = ["kb/english/sentences.py", "kb/english/line_breaks.py"]
_VALUES = ["kb/english/dates.py", "kb/english/amounts.py"]
# The files that hold each version's lists, and the files among them that do not count.
SOURCES = {
    "WORDS": ([*_WORDS, "kb/relations/markers.*", "ingest/counting/tokenizing.py"], []),
    "PHRASES": (
        ["kb/english/*.py", "ingest/grouping/*.*", "kb/phrases/*.py"],
        [*_SENTENCES, *_VALUES],
    ),
    "EXTRACTOR": (
        ["kb/english/*.py", "ingest/sources/cleaning/*.py", "ingest/links/**/*.*"],
        _VALUES,
    ),
    "FIELDS": ([*_VALUES, "ingest/fields/*.py"], []),
}


def version(name):
    return schema.FORMAT_VERSION if name == "FORMAT_VERSION" else getattr(versions, name)


def word_lists(source):
    """The words of each constant in a module, whatever their order and layout. SQL is left out."""
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            values = [getattr(node, "value", None) for node in ast.walk(statement)]
            words = " ".join(value for value in values if isinstance(value, str)).split()
            if words and "SELECT" not in words:
                yield " ".join(sorted(words)).encode()


def fingerprint(name):
    if name == "FORMAT_VERSION":
        statements = re.sub("--.*", "", "".join(map(schema.definition, schema.PARTS))).split(";")
        parts = ["".join(text.split()).encode() for text in statements if "CREATE VIEW" not in text]
    else:
        patterns, excepted = SOURCES[name]
        files = {file for pattern in patterns for file in ROOT.glob(pattern)}
        parts = []
        for file in files - {ROOT / other for other in excepted}:
            if file.suffix != ".pyc":
                content = file.read_bytes().replace(b"\r\n", b"\n")
                parts += word_lists(content) if file.suffix == ".py" else [content]
    return f"{version(name)} {hashlib.sha256(b'|'.join(sorted(parts))).hexdigest()[:16]}\n"


def record_of(name):
    return ROOT / "schema" / "fingerprints" / name.lower()


def what_to_do(name):
    command = "python tests/formats/fingerprints.py"
    if version(name) > FROZEN[name]:
        return f"{name} {version(name)} is not frozen, so it changes in place. Run: {command}"
    if name == "FORMAT_VERSION":
        change = "Raise it in schema/__init__.py, and add a migration to schema/migrations.py."
    else:
        change = "Raise it in schema/versions.py, so that older files are derived or read again."
    return (
        f"What {name} {version(name)} stands for has changed, and that version is frozen. "
        f"{change} Then run: {command}\n"
        f"Only if every text still gives the same rows, leave it and run: {command} --same-results"
    )


def record(same_results):
    for name in FROZEN:
        path, new = record_of(name), fingerprint(name)
        if version(name) <= FROZEN[name] and not same_results and path.read_text() != new:
            print(what_to_do(name))
        else:
            path.write_text(new)


if __name__ == "__main__":
    record("--same-results" in sys.argv)
