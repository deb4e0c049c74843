"""Documents marked off by <DOC> tags: Gigaword's and TREC's SGML, and WikiExtractor's default."""

import html
import re
from collections.abc import Iterator

from whybase.ingest.sources.decoding import lines
from whybase.ingest.sources.document import Document
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.limits import MAX_DOCUMENT_CHARS
from whybase.ingest.sources.options import Wanted

_BOUNDARY = re.compile(r"(</DOC>|<DOC(?=[\s>])[^<>]*>)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r'\b(\w+)="([^"]*)"')
# Newswire without <P> indents each paragraph.
_PARAGRAPH_TAG = re.compile(r"</?P>|(?<=[.?!'\"]) ?\n {2,}", re.IGNORECASE)
_COMMENT = re.compile(r"<!--[^<>]*-->(?: *\n)?")
_TITLE_TAGS = ("HEADLINE", "HEAD", "HL", "TITLE", "DOCTITLE", "TI")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_DATED_ID = re.compile(r"[A-Z_]+(\d{4})(\d\d)(\d\d)\.\d+")  # NYT_ENG_20010802.0256


def read_sgml(file: Input, wanted: Wanted) -> Iterator[Document]:
    for row, opening, body in _doc_elements(file):
        fields = {name.lower(): html.unescape(value) for name, value in _ATTRIBUTE.findall(opening)}
        name = fields.pop("id", "") or _text_in("DOCNO", body)
        if opening.startswith("<doc") and "title" in fields:
            title = fields.pop("title")
            text = article_text(title, body)
        else:
            body = _COMMENT.sub("", body).replace("&hyph;", "-").replace("&blank;", " ")
            title = next(filter(None, (_text_in(tag, body) for tag in _TITLE_TAGS)), "")
            text = _text_in("(?:TEXT|LP|LEADPARA)", body)
            if dateline := _text_in("DATELINE", body):
                fields["dateline"] = dateline
        metadata: dict[str, object] = dict(fields)
        if date := _DATED_ID.fullmatch(name):
            metadata |= {"date": "-".join(date.groups()), "year": int(date[1])}
        place = file.place(row)
        yield Document(file.source, name or place, title, text, metadata, None if name else row)


def article_text(title: str, body: str) -> str:
    """An article of WikiExtractor's, with each line a paragraph and no repeat of the title."""
    paragraphs = [line for line in html.unescape(body).split("\n") if line.strip()]
    if paragraphs[:1] == [html.unescape(title)]:
        del paragraphs[0]
    return "\n\n".join(paragraphs)


def _doc_elements(file: Input) -> Iterator[tuple[int, str, str]]:
    """The line, opening tag and contents of each <DOC>. This is not XML, and may have bare &s."""
    row, opening, body, size = 0, "", list[str](), 0
    for number, line in enumerate(lines(file), 1):
        for place, piece in enumerate(_BOUNDARY.split(line + "\n")):
            if place % 2 == 0:  # the text between two tags
                if opening and size <= MAX_DOCUMENT_CHARS:
                    body.append(piece)
                    size += len(piece)
                continue
            if opening and size > MAX_DOCUMENT_CHARS:
                file.log.skip(f"a document over {MAX_DOCUMENT_CHARS:,} characters", file.place(row))
            elif opening:
                yield row, opening, "".join(body)
            row, opening, body, size = number, "" if piece.startswith("</") else piece, [], 0
    if opening:
        file.log.skip("a <DOC> that is cut short", file.place(row))
    if row == 0:
        raise file.unreadable("has no <DOC> elements. Convert it to text or JSON Lines")


def _text_in(tag: str, body: str) -> str:
    """The text inside every element of this name, in paragraphs. `tag` is a pattern."""
    pieces = re.split(rf"</?{tag}(?:\s[^<>]*)?>", body, flags=re.IGNORECASE)
    paragraphs = _PARAGRAPH_TAG.split("<P>".join(pieces[1::2]))
    texts = (html.unescape(_TAG.sub("", paragraph)).strip() for paragraph in paragraphs)
    return "\n\n".join(filter(None, texts))
