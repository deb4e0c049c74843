import shutil

import pytest

from whybase import KnowledgeBase

LINKS = {
    "Wind caused a delay.": "Wind > a delay",
    "Gusty wind caused a fall.": "Gusty wind > a fall",
    "Rain caused a delay.": "Rain > a delay",
    "Rain caused a flood.": "Rain > a flood",
    "Lack of rain caused a drought.": "Lack of rain > a drought",
    "A wind turbine caused noise.": "A wind turbine > noise",
    "The boiler room caused a delay.": "The boiler room > a delay",
    "Frost caused a leak.": "Frost > a leak",
    "A leak caused a problem.": "A leak > a problem",
    "THE FLT WAS DELAYED DUE TO WX.": "WX > THE FLT WAS DELAYED",
    "Hail damaged the a/c.": "Hail > damaged the a/c",
    "Smoke was caused by the O2.": "the O2 > Smoke",
}
DOCUMENTS = [{"id": f"r{n}", "text": text} for n, text in enumerate(LINKS, 1)]


@pytest.fixture(scope="session")
def marked():
    return DOCUMENTS, LINKS


@pytest.fixture(scope="session")
def plain(build_kb):
    """The path of a file with no categories. Do not change it."""
    return build_kb(DOCUMENTS, links=LINKS).path


@pytest.fixture
def kb(plain, tmp_path):
    with KnowledgeBase.open(shutil.copy(plain, tmp_path / "own.db")) as opened:
        yield opened


@pytest.fixture(scope="session")
def grouping(select):
    """All that categories and aliases change, without ids."""
    queries = [
        "SELECT * FROM categories",
        "SELECT * FROM aliases",
        "SELECT name, vague FROM concept_groups",
        "SELECT phrase, actor, name FROM concepts JOIN concept_groups g ON g.id = group_id",
        "SELECT document, cause, effect, kind FROM document_causes",
    ]
    return lambda path: [sorted(select(path, query), key=repr) for query in queries]
