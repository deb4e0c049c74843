import shutil

import pytest
from selectolax.lexbor import LexborHTMLParser

from whybase import KnowledgeBase
from whybase.ingest import build, pack, remove

YEARS = range(2019, 2025)
# Each link, with its documents in each year. Every year has 20, and Quay has those of rust.
COUNTS = {
    ("Frost", "a leak"): [12, 12, 10, 2, 0, 0],
    ("Hard frost", "a leak"): [1, 0, 0, 0, 0, 0],
    ("Rust", "a leak"): [2, 2, 2, 2, 2, 2],
    ("Dust", "a fire"): [0, 0, 2, 10, 12, 12],
    ("Lightning", "a fire"): [0, 1, 0, 0, 0, 0],
    ("Rain", "a flood"): [0, 0, 1, 0, 0, 0],
}
LINKS = {f"{cause} caused {effect}.": f"{cause} > {effect}" for cause, effect in COUNTS}


@pytest.fixture(scope="module")
def plant_db(build_kb):
    documents = []
    for at, year in enumerate(YEARS):
        texts = [f"{a} caused {b}." for (a, b), counts in COUNTS.items() for _ in range(counts[at])]
        for number, text in enumerate(texts + ["All was well."] * (20 - len(texts))):
            site = "Quay" if "Rust" in text else "Mill"
            fields = {"id": f"{year}-{number}", "year": year, "site": site}
            documents.append({**fields, "text": text})
    return build_kb(documents, links=LINKS).path


@pytest.fixture
def report(whybase, tmp_path):
    def run(path, *arguments):
        page = tmp_path / "page.html"
        done = whybase("-k", path, "report", *arguments, "-o", page, "--force")
        assert done.status == 0, done.err
        return LexborHTMLParser(page.read_text(encoding="utf-8"))

    return run


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.css(selector)]


def findings(page):
    return {row.css_first("dt").text(): texts(row, "p") for row in page.css("#findings dl > div")}


def test_the_overview_begins_with_its_findings(report, plant_db):
    assert findings(report(plant_db)) == {
        "Most common": [
            "Among events with a cause found, the commonest are "
            "“leak” (49 documents) and “fire” (37)."
        ],
        "Why": [
            "For “leak”, the leading causes are “frost” (37 of 49 documents) and “rust” (12).",
            "For “fire”, the leading cause is “dust” (36 of 37 documents).",
            "Over all events, the causes found most often are “frost” (37 documents), "
            "“dust” (36) and “rust” (12).",
        ],
        "What is changing": [
            "Rising: “dust” as a cause (3.3% to 57%) and “fire” (5.0% to 57%).",
            "Falling: “frost” as a cause (58% to 3.3%) and “leak” (68% to 13%).",
            "These are shares of the earlier and of the later documents, 2019 to 2024.",
        ],
        "Coverage": [
            "whybase found a cause in 87 of 120 documents (72%). "
            "It misses some causes, so a count here may be too low."
        ],
    }


def test_thin_rows_are_listed_and_marked_but_not_drawn(report, plant_db):
    page = report(plant_db)
    assert texts(page, "#events > div > details > summary .name") == ["leak", "fire", "flood thin"]
    assert texts(page, "#event-2 .name") == ["dust", "lightning thin"]
    assert texts(page, ".diagram title") == [
        "frost → leak: 37 documents",
        "rust → leak: 12 documents",
        "dust → fire: 36 documents",
    ]
    assert "flood" not in page.css_first("#trends").text()


@pytest.mark.parametrize("asked", [["flood"], ["--where", "text like '%rain%'"]])
def test_thin_answers_alone_get_no_diagram(report, plant_db, asked):
    page = report(plant_db, *asked)
    assert (texts(page, "#causes .name"), page.css("svg")) == (["rain thin"], [])
    assert "too little to rank" in page.css_first("#findings").text()


def test_a_row_opens_to_its_wordings_and_a_sentence_for_each(report, plant_db):
    page = report(plant_db, "--examples", "3")
    assert texts(page, "#causes-1 .chip") == ["frost 36", "hard frost 1"]
    assert texts(page, "#causes-1 mark.cause") == ["Frost", "Hard frost", "Frost"]
    assert all(row.css("blockquote") for row in page.css(".evidence[id]"))


@pytest.mark.parametrize("asked", [[], ["leak"]])
def test_lines_are_in_proportion_and_links_lead_to_rows(report, plant_db, asked):
    page = report(plant_db, *asked)
    widths = [path.attributes["stroke-width"] for path in page.css(".diagram path")]
    assert widths[:2] == ["20.0", "6.5"]  # 37 documents and 12
    assert all(page.css_first(link.attributes["href"]) for link in page.css("[href]"))


def test_trends_name_their_field_and_come_beside_another_breakdown(report, plant_db):
    page = report(plant_db, "leak", "--by", "site")
    assert texts(page, "#trends h2 small") == ["by year(year)"]
    assert texts(page, "#trends .causes .name") == ["frost ▼ falling", "rust"]
    assert texts(page, "#trends .causes .chip")[:2] == ["2019 13 of 20", "2020 12 of 20"]
    assert texts(page, "#breakdown tbody tr") == [
        "Mill 108 37 37 0 34% 37 0",
        "Quay 12 12 12 0 0 100% 12",
    ]
    page = report(plant_db, "--by", "year")
    assert (texts(page, "#trends h2 small"), page.css("table")) == (["by year"], [])


@pytest.mark.parametrize(
    ("asked", "other"),
    [(["--compare"], "in the rest"), (["--against", "site = 'Mill'"], "where site = 'Mill'")],
)
def test_the_comparison(report, plant_db, asked, other):
    page = report(plant_db, "leak", "--where", "site = 'Quay'", *asked)
    assert texts(page, "#comparison .figure span")[:2] == ["100% 12", "0% 0"]
    assert texts(page, "#comparison-1 mark.cause") == ["Rust"] * 5
    assert findings(page)["What differs"] == [
        "Found more often as a cause where site = 'Quay': “rust” (100% against 0%).",
        f"Found more often as a cause {other}: “frost” (34% against 0%).",
    ]


def test_a_comparison_that_tests_nothing_says_so(report, plant_db):
    found = findings(report(plant_db, "volcano", "--where", "name like '%1'", "--compare"))
    assert found["What differs"] == ["No cause is in enough documents to be tested."]


def test_a_compared_row_quotes_each_wording(report, plant_db):
    page = report(plant_db, "leak", "--where", "year > 2021", "--compare", "--examples", "2")
    assert texts(page, "#comparison-1 cite b") == ["frost", "hard frost"]
    assert texts(page, "#comparison-1 mark.cause") == ["Frost", "Hard frost"]


def test_the_page_says_what_it_counted_and_can_be_narrowed(report, plant_db):
    assert texts(report(plant_db, "frost"), "#counted .chip") == ["frost 36", "hard frost 1"]
    page = report(plant_db, "frost", "--exact", "--not", "hard")
    assert texts(page, "#counted p") == [
        "Only the question’s own words counted, and no near ones.",
        "Phrases with these words were left out: hard.",
        "frost 36",
    ]


@pytest.mark.parametrize(
    ("asked", "said"),
    [(["--compare"], "needs --where"), (["--exact"], "PHRASE"), (["--by", "sight"], "no field")],
)
def test_a_wrong_request_writes_nothing(whybase, plant_db, tmp_path, asked, said):
    run = whybase("-k", plant_db, "report", *asked, "-o", tmp_path / "page.html")
    assert (run.status, said in run.err, list(tmp_path.iterdir())) == (1, True, [])


def test_the_page_gives_the_answers_of_causes(report, whybase, plant_db):
    page = report(plant_db, "fire")
    answers = whybase("-k", plant_db, "causes", "fire", "--json").json["answers"]
    assert texts(page, "div.causes .phrase") == [answer["phrase"] for answer in answers]
    assert texts(page, "div.causes .figure") == ["36", "1"]
    assert texts(page, ".tiles .causes") == ["whybase found a cause in 37 of 37"]


@pytest.mark.parametrize("asked", [[], ["fire"]])
def test_the_page_stands_alone_and_hides_the_files_folder(report, plant_db, asked):
    page = report(plant_db, *asked)
    assert page.css("script, link, [src], [href]:not([href^='#'])") == []
    assert str(plant_db.parent) not in page.html


def test_a_build_passes_over_the_page(report, plant_db, tmp_path, tmp_path_factory):
    report(plant_db)
    (tmp_path / "note.txt").write_text("A pipe burst.")
    path = tmp_path_factory.mktemp("again") / "again.db"
    build(path, tmp_path, parse=False, workers=1)
    with KnowledgeBase.open(path) as kb:
        assert kb.sql("SELECT text FROM sentences") == [{"text": "A pipe burst."}]


@pytest.mark.parametrize("asked", [[], ["fire"]])
def test_hostile_text_stays_text(report, hostile_db, asked):
    condition = "site != '</code><script>' and text like '%dust%'"
    page = report(hostile_db, *asked, "--by", "site", "--where", condition, "--compare")
    assert page.css("script, i, u") == []
    assert "<script>alert(1)</script>" in page.css_first("blockquote p").text()
    assert "\x1b" not in page.html


def test_a_hostile_question_stays_text(report, hostile_db):
    phrase = '</title>"><script>fire'
    page = report(hostile_db, phrase, "--not", "<u>")
    assert (texts(page, "h1"), page.css("script, u")) == ([phrase], [])


@pytest.mark.parametrize("asked", [[], ["leak"]])
def test_a_file_without_text_gives_counts(report, plant_db, tmp_path, asked):
    pack(plant_db, tmp_path / "counts.db", text=False, min_documents=1)
    page = report(tmp_path / "counts.db", *asked)
    assert (texts(page, "#causes .phrase")[0], page.css("blockquote")) == ("frost", [])
    assert "no sentence can be shown" in page.css_first("footer").text()


def test_an_empty_file_says_so(report, build_kb, tmp_path):
    kb = build_kb([{"id": "a", "text": "All was well."}], links={})
    path = shutil.copy(kb.path, tmp_path / "empty.db")
    assert findings(report(path))["Coverage"][0].startswith(
        "whybase found a cause in 0 of 1 document."
    )
    remove(path, ["a"], workers=1)
    assert findings(report(path)) == {"Coverage": ["There are no documents to read."]}
    assert texts(report(path, "leak"), "#causes p") == ["whybase found none."]


def test_what_is_unknown_or_opposite_is_told_apart(report, build_kb):
    links = {
        "Rain caused a flood.": "Rain > a flood",
        "Nobody knows why the rain came.": "? > the rain",
        "Less rain caused a drought.": "Less rain > a drought",
    }
    page = report(build_kb(list(links), links=links).path, "rain")
    assert texts(page, "#causes .name") == ["cause said to be unknown thin"]
    assert texts(page, ".nearby") == [
        "Not counted: “less rain”, its opposite, in 1 document. Its effects: drought 1"
    ]


def test_no_evidence_is_said_so(whybase, plant_db, tmp_path):
    run = whybase("-k", plant_db, "report", "frosst", "-o", tmp_path / "page.html")
    assert "Near words: frost" in run.err


def test_a_page_is_replaced_only_with_force(whybase, plant_db, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("mine")
    assert whybase("-k", plant_db, "report", "fire", "-o", page).status == 1
    assert page.read_text() == "mine"
    assert whybase("-k", plant_db, "report", "fire", "-o", page, "--force").status == 0
    assert "<svg" in page.read_text(encoding="utf-8")
