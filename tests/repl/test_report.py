import pytest
from selectolax.lexbor import LexborHTMLParser

from whybase.ingest import pack


@pytest.fixture
def report(whybase, tmp_path):
    def run(path, *arguments):
        page = tmp_path / "page.html"
        assert whybase("-k", path, "report", *arguments, "-o", page).status == 0
        return LexborHTMLParser(page.read_text(encoding="utf-8"))

    return run


def texts(page, selector):
    return [node.text() for node in page.css(selector)]


def test_the_page_gives_the_answers_of_causes(report, whybase, reports_db):
    page = report(reports_db, "pump failure", "--by", "site")
    answers = whybase("-k", reports_db, "causes", "pump failure", "--json").json["answers"]
    assert texts(page, "div.causes .phrase") == [answer["phrase"] for answer in answers]
    assert texts(page, "div.causes .figure") == [str(answer["documents"]) for answer in answers]
    marked = texts(page, "#causes-1 mark.cause")
    assert ["worn bearing" in text for text in marked] == [True] * 5
    assert sorted(texts(page, "tr > th:first-child"))[0].strip() == "Eastfield"


def test_ribbons_are_in_proportion_and_lead_to_their_rows(report, reports_db):
    page = report(reports_db, "pump failure")
    per_document = []
    for ribbon in page.css("svg a"):
        assert page.css_first(ribbon.attributes["href"]) is not None
        thickness = float(ribbon.css_first("path").attributes["stroke-width"])
        per_document.append(thickness / int(ribbon.css_first(".figure").text()))
    assert len(per_document) > 5
    assert per_document == pytest.approx([per_document[0]] * len(per_document), rel=0.05)


def test_the_page_stands_alone_and_hides_the_files_folder(report, reports_db):
    page = report(reports_db, "fire")
    assert page.css("script, link, [src], [href]:not([href^='#'])") == []
    assert str(reports_db.parent) not in page.html


def test_hostile_text_stays_text(report, hostile_db):
    page = report(hostile_db, "fire", "--by", "site", "--where", "site != '</code><script>'")
    assert page.css("script, i, u") == []
    assert "<script>alert(1)</script>" in page.css_first("blockquote p").text()
    assert "\x1b" not in page.html


def test_a_hostile_question_stays_text(report, hostile_db):
    phrase = '</title>"><script>fire'
    page = report(hostile_db, phrase)
    assert (texts(page, "h1"), page.css("script")) == ([phrase], [])


def test_a_file_without_text_gives_counts(report, reports_db, tmp_path):
    pack(reports_db, tmp_path / "counts.db", text=False, min_documents=1)
    page = report(tmp_path / "counts.db", "pump failure")
    assert (texts(page, "div.causes .phrase")[0], page.css("blockquote")) == ("worn bearing", [])
    assert "no sentence can be shown" in page.css_first("footer").text()


def test_no_evidence_is_said_so(whybase, reports_db, tmp_path):
    run = whybase("-k", reports_db, "report", "cavitaton", "-o", tmp_path / "page.html")
    assert "Near words: cavitation" in run.err


def test_a_page_is_replaced_only_with_force(whybase, reports_db, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("mine")
    assert whybase("-k", reports_db, "report", "fire", "-o", page).status == 1
    assert page.read_text() == "mine"
    assert whybase("-k", reports_db, "report", "fire", "-o", page, "--force").status == 0
    assert "<svg" in page.read_text(encoding="utf-8")
