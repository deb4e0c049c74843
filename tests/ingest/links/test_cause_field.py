import pytest

from whybase import KnowledgeBase, ingest
from whybase.errors import WhybaseError
from whybase.ingest.sources.cleaning import cleaned
from whybase.ingest.sources.stated_causes import with_stated_causes

LINKS = "SELECT document, cause, effect, pattern, kind FROM causal_links ORDER BY id"
FAULTS = [
    {"id": "a", "text": "Hi team\nThe belt snapped. We waited.", "why": "Corrosion; dust."},
    {"id": "b", "text": "It was wet.", "title": "Roof leak", "why": "<p>Frost</p>"},
    {"id": "c", "text": "The alarm rang.", "why": "N/A"},
    {"id": "d", "text": "On May 3, 2024 at 9:00 the fuse blew.", "why": "Unknown"},
]
EXPECTED = [
    ("a", "corrosion", "belt snapped", "field", "stated"),
    ("a", "dust", "belt snapped", "field", "stated"),
    ("b", "frost", "roof leak", "field", "stated"),
]


def rows(kb, query):
    return [tuple(row) for row in kb.store.rows(query)]


def test_a_field_states_links_with_no_extractor_and_they_outlast_an_upgrade(tmp_path):
    path = tmp_path / "a.db"
    ingest.build(path, FAULTS, cause_field="why", parse=False, workers=1)
    for _ in range(2):
        with KnowledgeBase.open(path) as kb:
            assert rows(kb, LINKS) == EXPECTED
            assert rows(kb, "SELECT effect FROM unknown_causes") == [("fuse blew",)]
            [answer] = kb.causes("roof leak", where="why like '%frost%'").answers
            assert answer.evidence[0].sentence == "Frost ⟹ Roof leak"
        ingest.upgrade(path, workers=1)


def test_the_effect_can_have_a_field_and_an_extractor_does_not_repeat_the_link(build_kb):
    record = {"id": "a", "Problem": "Leak", "Cause": "Frost", "Notes": "Rust caused the jam."}
    marks = {"Frost ⟹ Leak Rust caused the jam.": "Frost ~> Leak; Rust > jam"}
    kb = build_kb([record], links=marks, cause_field="cause", effect_field="problem")
    assert rows(kb, LINKS) == [
        ("a", "frost", "leak", "field", "stated"),
        ("a", "rust", "jam", "caused", "stated"),
    ]


def test_a_table_of_only_causes_and_effects_and_the_fields_are_remembered(tmp_path):
    path, table = tmp_path / "a.db", tmp_path / "a.csv"
    table.write_text("id,cause,effect\n1,Frost,Leak\n")
    ingest.build(path, table, cause_field="cause", effect_field="effect", parse=False, workers=1)
    table.write_text("id,cause,effect\n1,Frost,Leak\n2,Dust,Jam\n")
    ingest.build(path, table, parse=False, workers=1)
    with KnowledgeBase.open(path) as kb:
        assert [row[:3] for row in rows(kb, LINKS)] == [
            ("1", "frost", "leak"),
            ("2", "dust", "jam"),
        ]


def test_an_effect_needs_a_cause(tmp_path):
    with pytest.raises(WhybaseError, match="needs --cause-field"):
        ingest.build(tmp_path / "a.db", FAULTS, effect_field="title", parse=False, workers=1)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("OTHER INCIDENT CAUSE", "It leaked."),
        ("Other (please specify)", "It leaked."),
        ("Under investigation; see notes", "It leaked."),
        ("Other outside force", "Other outside force ⟹\n\nIt leaked."),
    ],
)
def test_a_catch_all_is_no_cause(value, expected):
    assert cleaned(with_stated_causes(value, "", "It leaked.")) == expected
