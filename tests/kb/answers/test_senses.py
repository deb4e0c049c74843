"""One word in several senses: in reports, and in a file on many subjects."""

import pytest

from whybase import KnowledgeBase
from whybase.ingest import pack
from whybase.ingest.counting.link_sums import reindex_sums
from whybase.ingest.storage.rows import save_settings
from whybase.ingest.storage.workspace import writing

# Each cause and effect, and in how many documents it is told.
TOLD = {
    ("cooling", "fog"): 15,
    ("stress", "brain fog"): 20,
    ("cooling", "sea fog"): 4,
    ("rain", "mould"): 8,
    ("damp", "mold"): 8,
    ("heat", "sooty mold"): 1,
    ("planning", "dam"): 3,
    ("snow", "ice dam"): 2,
    ("salt", "rust"): 3,
    ("damp", "rust"): 3,
    ("heat", "rust"): 1,
    ("cold", "heavy rust"): 1,
    ("speeding", "fine"): 15,
    ("speed", "drag"): 16,
    ("insulation", "warmth"): 15,
    ("poor insulation", "draught"): 16,
    ("rain", "rivalry"): 1,
    ("envy", "sibling rivalry"): 1,
}


@pytest.fixture(scope="module")
def reports(build_kb):
    links = {f"The {cause} led to {effect}.": f"{cause} > {effect}" for cause, effect in TOLD}
    texts = [text for text, times in zip(links, TOLD.values(), strict=True) for _ in range(times)]
    return build_kb([{"id": n, "text": text} for n, text in enumerate(texts)], links=links)


@pytest.fixture(scope="module")
def general(reports):
    """Made as the starter is."""
    path = reports.path.with_name("general.db")
    pack(reports.path, path, text=False, min_documents=1)
    with writing(path) as store:
        save_settings(store, many_subjects=True)
        reindex_sums(store)
    with KnowledgeBase.open(path) as kb:
        yield kb


def counts(found):
    return {answer.phrase: answer.documents for answer in found.answers}


def test_a_compound_is_a_group_of_its_own_only_where_its_links_differ(reports):
    assert counts(reports.effects("stress")) == {"brain fog": 20}
    assert counts(reports.effects("cooling")) == {"fog": 19}


def test_in_reports_a_word_takes_in_its_longer_wordings(reports):
    assert counts(reports.causes("fog")) == {"stress": 20, "cooling": 19}
    assert counts(reports.effects("insulation")) == {"draught": 16, "warmth": 15}


def test_in_general_text_a_word_is_taken_in_its_plainest_wordings(general):
    assert counts(general.causes("fog")) == {"cooling": 15}
    assert counts(general.causes("brain fog")) == {"stress": 20}
    assert counts(general.effects("speeding")) == {"fine": 15}
    assert counts(general.effects("insulation")) == {"warmth": 15}


def test_both_spellings_are_plain(general):
    assert counts(general.causes("mould")) == {"rain": 8, "damp": 8}


def test_longer_wordings_count_where_the_plain_ones_are_few(general):
    assert counts(general.causes("rust")) == {"salt": 3, "damp": 3, "heat": 1, "cold": 1}


def test_in_general_text_less_proof_sets_a_detail_apart(reports, general):
    assert counts(reports.effects("snow")) == {"dam": 2}
    assert counts(general.effects("snow")) == {"ice dam": 2}


def test_in_general_text_a_phrase_that_names_nobody_is_not_about_the_person_asked(general):
    assert counts(general.causes("sibling rivalry")) == {"envy": 1}
