import datetime
import gzip
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import docx
import nltk
import pyarrow as pa
import pyarrow.parquet as pq
import pypdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from whybase.errors import WhybaseError
from whybase.ingest.sources.formats.pdf import reflow


def test_html_gives_its_prose_in_paragraphs(read, save):
    page = """<title>Dam &amp; weir</title><script>let a = "<p>no</p>"</script>
        <nav><button>Home</button></nav><h1>Findings</h1>The d<b>am</b>\n\n burst<br>at noon.<br>
        <br>It was old.<table><tr><td>North<td>South</table><pre>One\nline\n\nTwo</pre>"""
    [document] = read(save("a.html", page))
    assert document.title == "Dam & weir"
    assert document.text.split("\n\n") == [
        *["Findings", "The dam burst\nat noon.", "It was old."],
        *["North:", "South", "One\nline", "Two"],
    ]


def test_endless_nesting_is_refused_but_unclosed_paragraphs_are_not(read, texts, save):
    with pytest.raises(WhybaseError, match="over 20,000 tags open"):
        read(save("a.html", "<div>" * 30_000))
    assert texts(save("b.html", "<p>Rain." * 30_000))[0].count("\n\n") == 29_999


def test_markdown_loses_its_marks_and_code(read, save):
    text = "---\nyear: 2020\n---\nDam\n===\nIt *burst* at [noon](http://x).\n- one\n```\nx = 1\n```"
    [document] = read(save("a.md", text))
    assert document[2:5] == ("Dam", "Dam\n\nIt burst at noon.\n\none", {"year": "2020"})


def test_word_gives_tables_and_accepted_changes(read, tmp_path):
    word = docx.Document()
    word.core_properties.title = "Dam"
    word.add_heading("Findings")
    paragraph = word.add_paragraph("The dam ")._p
    for change in (
        "<w:del {}><w:r><w:delText>held</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>burst.</w:t></w:r></w:ins>",
    ):
        paragraph.append(parse_xml(change.format(nsdecls("w"))))
    label, value = word.add_table(1, 2).row_cells(0)
    label.text, value.text = "Cause", "Rain fell."
    word.save(tmp_path / "a.docx")
    [document] = read(tmp_path / "a.docx")
    assert document[2:4] == ("Dam", "Findings\n\nThe dam burst.\n\nCause:\n\nRain fell.")


def write_pdf(path, lines, password=None):
    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
    contents = StreamObject()
    shown = "".join(f"({line}) Tj 0 -14 Td " for line in lines)
    contents.set_data(f"BT /F1 12 Tf 50 700 Td {shown}ET".encode())
    page.replace_contents(contents)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(path)
    return path


def test_a_pdf_is_put_back_into_paragraphs(texts, tmp_path):
    lines = ["Findings", "The dam burst because the river over-", "flowed at noon.", "1"]
    assert texts(write_pdf(tmp_path / "a.pdf", lines)) == [
        "Findings\n\nThe dam burst because the river overflowed at noon."
    ]


def test_a_sentence_runs_on_past_running_heads():
    bodies = ["The dam burst because", "the river rose over", "the old stone wall."]
    pages = [[f"Annual report, page {n}", body] for n, body in enumerate(bodies)]
    assert reflow(pages) == "\n".join(bodies)


def test_scanned_and_locked_pdfs_say_so(read, tmp_path):
    with pytest.raises(WhybaseError, match="Run OCR"):
        read(write_pdf(tmp_path / "a.pdf", []))
    with pytest.raises(WhybaseError, match="needs a password"):
        read(write_pdf(tmp_path / "b.pdf", ["Rain fell."], password="x"))


def test_a_pdf_that_opens_without_a_password_is_read(texts, tmp_path):
    assert texts(write_pdf(tmp_path / "a.pdf", ["Rain fell."], password="")) == ["Rain fell."]


def test_a_missing_extra_is_named(read, save, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    with pytest.raises(WhybaseError, match=r'pip install "\.\[formats\]"'):
        read(save("a.pdf", "%PDF-1.4"))


def test_parquet(read, tmp_path):
    table = {"id": [7], "text": ["Rain fell."], "day": [datetime.date(2024, 1, 31)]}
    pq.write_table(pa.table(table), tmp_path / "a.parquet")
    [document] = read(tmp_path / "a.parquet")
    assert document[1:6] == ("7", None, "Rain fell.", {"day": "2024-01-31"}, None)


def test_an_sqlite_table_is_found_or_named(read, texts, tmp_path):
    path = tmp_path / "their #1.db"

    def run(script):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    run("""CREATE TABLE sites (name); INSERT INTO sites VALUES ('North');
           CREATE TABLE "a ""b" (body, year); INSERT INTO "a ""b" VALUES ('Rain fell.', 2020);""")
    before = path.read_bytes()
    assert [d[1:5] for d in read(path)] == [
        ('their #1.db:a "b:1', None, "Rain fell.", {"year": 2020})
    ]
    assert path.read_bytes() == before
    run("CREATE TABLE fixes (note); INSERT INTO fixes VALUES ('We dug a drain.')")
    with pytest.raises(WhybaseError, match="text in several tables"):
        read(path)
    assert texts(Path(f"{path}:Fixes")) == ["We dug a drain."]
    with pytest.raises(WhybaseError, match='no table "fxies"'):
        read(Path(f"{path}:fxies"))


def test_a_folder_of_gigaword_files(read, save, log):
    sgml = """<DOC id="XYZ_ENG_20010802.0256" type="story" >
<HEADLINE>\nDam bursts\n</HEADLINE>\n<DATELINE>\nOSLO\n</DATELINE>
<TEXT>\n<P>\nRain &amp; wind\ncame.\n</P>\n<P>\nR&D stopped.\n</P>\n</TEXT>\n</DOC>
<DOC id="cut" type="story" >\n<TEXT>\nThe end is"""
    [document] = read(save("data/xyz_eng_200108.gz", gzip.compress(sgml.encode())).parent)
    assert document[1:5] == (
        "XYZ_ENG_20010802.0256",
        "Dam bursts",
        "Rain & wind\ncame.\n\nR&D stopped.",
        {"type": "story", "dateline": "OSLO", "date": "2001-08-02", "year": 2001},
    )
    assert log.skipped == {"a <DOC> that is cut short": 1}


def test_trec_s_comments_go_and_its_titles_stay(read, save):
    sgml = """<DOC><DOCNO> A1 </DOCNO><HEAD>Dam bursts</HEAD><TEXT>
<!-- PJG FTAG 4700 -->\n   A 9&hyph;ft dam\n<!-- PJG 0012 -->\nburst.\n   Rain came.\n</TEXT></DOC>
<DOC><DOCNO>A2</DOCNO><HL> Weir holds </HL><LP>It held.</LP><TEXT>It is low.</TEXT></DOC>"""
    assert [document[1:4] for document in read(save("a.sgml", sgml))] == [
        ("A1", "Dam bursts", "A 9-ft dam\nburst.\n\nRain came."),
        ("A2", "Weir holds", "It held.\n\nIt is low."),
    ]


def test_both_layouts_of_wikiextractor(read, save):
    save("w/AA/wiki_00", '<doc id="1" url="u" title="Dam">\nDam\n\nIt holds.\nIt fails.\n</doc>\n')
    article = r'{"id": "2", "url": "?curid=2", "title": "R&amp;B", "text": "R&amp;B\nOld.\nLoud."}'
    path = save("w/AB/wiki_00", article)
    assert [document[1:5] for document in read(path.parent.parent)] == [
        ("1", "Dam", "It holds.\n\nIt fails.", {"url": "u"}),
        ("2", "R&B", "Old.\n\nLoud.", {"url": "?curid=2"}),
    ]


def test_nltk_corpora_plain_and_tagged(read, save, tmp_path, monkeypatch):
    save("corpora/webtext/a.txt", "Rain fell.")
    save("corpora/brown/ca01", "It/pps fell/vbd ,/, hard/rb ./.\n")
    save("corpora/brown/cats.txt", "ca01 news\n")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(nltk, "download", lambda *names, **options: False)
    assert [document[:5] for document in read(["nltk:webtext", "nltk:brown"])] == [
        ("nltk:webtext", "a.txt", None, "Rain fell.", {}),
        ("nltk:brown", "ca01", None, "It fell, hard.", {"category": "news"}),
    ]
    with pytest.raises(WhybaseError, match=r"python -m nltk\.downloader reuters"):
        read("nltk:reuters")
    with pytest.raises(WhybaseError, match='no corpus "nope"'):
        read("nltk:nope")
