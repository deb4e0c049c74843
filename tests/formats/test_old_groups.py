"""A file that 0.1.0 made had no groups."""

import pytest

from whybase import KnowledgeBase
from whybase.ingest import check, group, upgrade


def causes(path):
    with KnowledgeBase.open(path) as kb:
        return {answer.phrase: answer.documents for answer in kb.causes(limit=1).answers}


@pytest.mark.parametrize("kind", ["built", "packed", "no-text"])
def test_it_gets_groups_when_asked_or_upgraded_and_takes_a_category(released, rows, kind):
    path = released(kind)
    assert causes(path) == {"heavy rain": 3}
    upgrade(path, keep_links=True)
    assert rows(path, "SELECT count(*) > 0, min(own_group), min(group_id) FROM concepts") == [
        (1, 1, 1)
    ]
    assert causes(path) == {"heavy rain": 3}
    path.unlink()
    group(path := released(kind), "Weather", "heavy rain")
    assert causes(path) == {"Weather": 3}
    assert check(path, workers=1).problems == []
