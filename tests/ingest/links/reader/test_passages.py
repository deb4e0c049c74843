from itertools import accumulate, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from whybase.ingest.links.reader.passages import MAX_PASSAGE_TOKENS, passages


def test_a_passage_repeats_two_sentences_of_the_one_before():
    assert list(passages([60] * 7)) == [(0, 0, 240), (120, 240, 360), (240, 360, 420)]


def test_a_long_sentence_is_read_in_equal_pieces():
    assert list(passages([300])) == [(0, 0, 240), (120, 240, 300)]


def test_no_text_makes_no_passage():
    assert list(passages([])) == []


@settings(derandomize=True)
@given(st.lists(st.integers(1, 700), min_size=1, max_size=30))
def test_every_token_is_new_in_one_passage_and_none_is_too_long(lengths):
    found = list(passages(lengths))
    assert (found[0].new, found[-1].end) == (0, sum(lengths))
    assert all(before.end == after.new for before, after in pairwise(found))
    assert all(start <= new < end <= start + MAX_PASSAGE_TOKENS for start, new, end in found)


@settings(derandomize=True)
@given(st.lists(st.integers(1, 64), min_size=1, max_size=60))
def test_every_sentence_is_read_with_the_two_before_it(lengths):
    starts = [0, *accumulate(lengths)]
    for at in range(len(lengths)):
        (home,) = (each for each in passages(lengths) if each.new <= starts[at] < each.end)
        assert home.start <= starts[max(at - 2, 0)]
        assert starts[at + 1] <= home.end
