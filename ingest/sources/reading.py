"""Reads any mix of sources as one stream of documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from whybase.ingest.sources.data_frames import frame_records
from whybase.ingest.sources.document import PYTHON, Document, storable
from whybase.ingest.sources.formats.catalogue import BY_SUFFIX, format_of, is_our_output
from whybase.ingest.sources.formats.nltk_corpora import read_nltk_corpus
from whybase.ingest.sources.inputs import Input, format_suffix
from whybase.ingest.sources.locations import Location, is_plainly_path, locate
from whybase.ingest.sources.log import ReadLog, UnreadableError
from whybase.ingest.sources.options import ANY_TEXT, ReadOptions, Wanted
from whybase.ingest.sources.records import Record, Records

Source = str | os.PathLike[str] | Mapping[str, Any]
Sources = Source | Iterable[Source]
# The options for each source, given its absolute path, "<stdin>" or "<python>".
OptionsFor = Callable[[str], ReadOptions]

_STOPS = (".", "!", "?")


def read_sources(
    sources: Sources, options: ReadOptions | OptionsFor = ANY_TEXT, log: ReadLog | None = None
) -> Iterator[Document]:
    """Stream the documents of files, folders, globs, "-" and "nltk:NAME", or of texts and dicts.

    Strings are all paths or all texts, so that a text such as "." or "notes.txt" never opens a
    file. A Path is always a path. A missing file is an error at once, before anything is read.
    A row or a file is yielded even if its text is blank: it may have had some.
    """
    log = log or ReadLog()
    options_for = options if callable(options) else lambda source: options
    # One string of a word or two is a path, unless it ends as a sentence does.
    if isinstance(sources, str) and 0 < len(sources.split()) <= 2 and _names_a_source(sources):
        sources = Path(sources)
    is_one = isinstance(sources, str | os.PathLike | Mapping)
    records, index = ([sources], None) if is_one else frame_records(sources)
    items = iter(records)
    leading = []  # up to the first item that cannot be a path
    for item in items:
        leading.append(item)
        if not _may_be_path(item):
            break
    else:
        if any(map(_names_a_source, leading)):
            locations = locate(map(Path, leading), log)
            sizes = [location.size for location in locations]
            log.total_bytes = None if None in sizes else sum(filter(None, sizes))
            return _storable(_from_files(locations, options_for, log), log)
    return _storable(_from_python(chain(leading, items), index, options_for, log), log)


def _names_a_source(item: object) -> bool:
    """Whether an item that may be a path is taken for one.

    A lone word without a full stop is more likely a folder that is missing than a document.
    """
    return not isinstance(item, str) or is_plainly_path(item) or not item.endswith(_STOPS)


def _may_be_path(item: object) -> bool:
    if isinstance(item, str):
        return len(item.split(maxsplit=1)) == 1 or is_plainly_path(item)
    return isinstance(item, os.PathLike)


def _wanted(options: ReadOptions, *, all_required: bool) -> Wanted:
    return replace(Wanted(**vars(options)), all_required=all_required)


def _storable(documents: Iterator[Document], log: ReadLog) -> Iterator[Document]:
    return filter(None, (storable(document, log) for document in documents))


def _from_python(
    items: Iterator[Any], index: str | None, options_for: OptionsFor, log: ReadLog
) -> Iterator[Document]:
    """The documents of the texts and records, and then those of any Paths among them."""
    paths: list[Path] = []

    def records() -> Iterator[Record]:
        for number, item in enumerate(items, 1):
            if isinstance(item, os.PathLike):
                paths.append(Path(item))
                continue
            if isinstance(item, str) and item.lower().endswith(tuple(BY_SUFFIX)):
                log.note(
                    f'Among texts, "{item[-80:]}" is a text too. Pass a Path to read a file.',
                    topic="paths among texts",
                )
            yield Record(number, item)

    stream = Records(PYTHON, PYTHON, records(), index=index)
    locate(paths, ReadLog())  # A missing file among the first items is reported at once.
    yield from stream.documents(_wanted(options_for(PYTHON), all_required=not paths), log)
    yield from _from_files(locate(paths, log), options_for, log)


def _from_files(
    locations: list[Location], options_for: OptionsFor, log: ReadLog
) -> Iterator[Document]:
    alone = len(locations) == 1
    for location in locations:
        finished_bytes = log.bytes_read + (location.size or 0)
        try:
            yield from _from_file(location, options_for, log, alone=alone)
        except UnreadableError as error:
            # A table that was asked for by name may be most of the corpus; one letter is not.
            format = BY_SUFFIX.get(format_suffix(location.path))
            if alone or (location.named and not (format and format.is_one_document)):
                raise
            cause = str(error).rpartition(". ")[0] or str(error).rstrip(".")  # without the advice
            log.skip("an unreadable file", cause)
        log.bytes_read = finished_bytes


def _from_file(
    location: Location, options_for: OptionsFor, log: ReadLog, *, alone: bool
) -> Iterator[Document]:
    if location.nltk_corpus:
        yield from read_nltk_corpus(location.nltk_corpus, log)
        return
    with Input(location.path, log, location.table, location.name) as file:
        wanted = _wanted(options_for(file.source), all_required=alone)
        if not file.head:
            log.skip("an empty file", file.name)
            if file.suffix in BY_SUFFIX and BY_SUFFIX[file.suffix].is_one_document:
                yield file.document("")
        elif is_our_output(file) and not (alone and location.named):
            log.skip("written by whybase", file.name)
        elif format := format_of(file, wanted, named=location.named):
            yield from format.read(file, wanted)
        else:
            log.skip("a file of unknown type", file.name)
