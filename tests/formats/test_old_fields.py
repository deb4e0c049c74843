"""Format 1 kept only what it made of a cell, which was sometimes half right."""

import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.ingest import build

# Two rows of a.csv, as 0.1.0 stored them.
SCRIPT = """
    UPDATE documents SET metadata = '{}';
    UPDATE documents SET name = 'a', metadata = json_object(
        'uk', '01/03/2024', 'us', '12/5/23', 'cost', 1.5, 'closed', 'NaT') WHERE id = 1;
    UPDATE documents SET name = 'b', metadata = json_object(
        'uk', '2024-03-13', 'us', '1/31/24', 'cost', 800, 'closed', '2024-04-01') WHERE id = 2;
    UPDATE document_sources SET source = 'a.csv';
    UPDATE documents SET title = NULL WHERE id <= 2"""


def count(path, where):
    with KnowledgeBase.open(path) as kb:
        return kb.causes("flood", where=f"name in ('a', 'b') and {where}").coverage.documents


@pytest.mark.parametrize("kind", ["built", "packed"])
def test_what_was_left_as_text_is_typed(released, kind):
    path = released(kind, SCRIPT)
    assert count(path, "us = '2023-12-05'") == count(path, "closed is null") == 1


def test_reading_the_source_again_mends_the_rest_and_adds_nothing(released, rows, tmp_path):
    script = "UPDATE documents SET metadata = json_remove(metadata, '$.us', '$.closed')"
    path = released("built", f"{SCRIPT}; {script}")
    with pytest.raises(WhybaseError, match=r"build \S+built\.db \S+a\.csv"):
        count(path, "uk >= '2024-03'")
    query = "SELECT group_concat(text, ' ') FROM sentences WHERE document_id = {}"
    first, second = (rows(path, query.format(id))[0][0] for id in (1, 2))
    (tmp_path / "a.csv").write_text(
        f'id;uk;cost;text\na;01/03/2024;1.500;"{first}"\nb;13/03/2024;800;"{second}"\n'
    )
    summary = build(path, tmp_path / "a.csv", parse=False, workers=1)
    assert (summary.added, summary.replaced) == (0, 0)
    assert count(path, "uk >= '2024-03'") == 2
    assert count(path, "cost = 1500") == 1
