import numpy as np

from whybase.answers.index import index_of, phrases


def test_the_size_of_a_concept_is_the_number_of_its_terms(build_kb):
    links = {
        "Rain caused a loss of engine power.": "Rain > a loss of engine power",
        "The valve did not close, causing café fires.": "The valve did not close > café fires",
    }
    store = build_kb(list(links), links=links).store
    sizes = index_of(store).size[1:].tolist()
    assert dict(zip(phrases(store, np.arange(len(sizes)) + 1), sizes, strict=True)) == {
        "rain": 1,
        "loss of engine power": 3,
        "valve did not close": 2,
        "café fire": 2,
    }


def test_a_file_without_links_has_only_the_dummy(build_kb):
    store = build_kb(["It rained."], parse=False).store
    assert [column.tolist() for column in index_of(store)] == [[0]] * 4
