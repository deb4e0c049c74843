"""`--model neural`, with the real models. In one file, so that one process loads them."""

from math import exp, log
from statistics import fmean

import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.choice import blend
from whybase.choice.questions import MAX_TEXT_CHARS, Clauses, Question
from whybase.ingest.choice import evaluate_choose, train_choose
from whybase.ingest.learning import taught
from whybase.ingest.relations import evaluate_relate, train_relate
from whybase.relations.arguments import MAX_ARGUMENT_CHARS
from whybase.relations.markers import RELATIONS

# Model-written, and never trained on. Each is two causes and their effects, in the same words as
# far as may be, so that counts can hardly tell them apart.
TWINS = [
    "I left the tap running > The bath overflowed > I pulled the plug > The bath emptied",
    "She forgot the yeast > The loaf was flat > She forgot the timer > The loaf was black",
    "She oiled the hinge > The gate fell silent > She cut the hinge > The gate fell off",
    "Its prices doubled > Customers stayed away > Its prices halved > Customers crowded in",
    "He watered the fern daily > It thrived > He never watered the fern > It withered",
    "The driver saw the deer > He braked > The driver saw the green light > He sped up",
]
RELATED = [
    ("The ladder was wet.", "The painter slipped off it.", "contingency"),
    ("We cancelled the picnic.", "A storm was coming.", "contingency"),
    ("The north of the island is dry.", "The south gets rain every day.", "comparison"),
    ("I expected the soup to be awful.", "It was delicious.", "comparison"),
    ("She unlocked the door.", "She went in and took off her coat.", "temporal"),
    ("He joined the navy in 1901.", "In 1920 he retired to a farm.", "temporal"),
    ("The farm keeps many animals.", "It has goats, geese and a donkey.", "expansion"),
    ("The tower is very tall.", "It rises to 310 metres.", "expansion"),
]
LOAF = "The loaf was flat.", "The baker forgot the timer.", "The baker forgot the yeast."


@pytest.fixture(scope="module")
def starter():
    with KnowledgeBase.open() as kb:
        yield kb


@pytest.fixture(scope="module")
def factory(build_kb):
    """A trade in which things go against common sense: frost starts fires, and sparks do not."""
    links = {
        "Frost caused a fire.": "Frost > a fire",
        "Sparks caused a leak.": "Sparks > a leak",
        "Dust caused a jam.": "Dust > a jam",
    }
    reports = [{"id": n, "text": text} for n, text in enumerate([*links] * 60)]
    return build_kb(reports, links=links)


def test_choose_tells_twins_apart(starter):
    right = []
    for cause, effect, other_cause, other_effect in (twin.split(" > ") for twin in TWINS):
        for premise, *alternatives, ask in [
            (effect, cause, other_cause, "cause"),
            (other_effect, other_cause, cause, "cause"),
            (cause, effect, other_effect, "effect"),
            (other_cause, other_effect, effect, "effect"),
        ]:
            right.append(starter.choose(premise, *alternatives, ask, "neural").choice == 1)
    assert fmean(right) >= 0.7  # chance is 0.5


def test_the_log_odds_are_the_blend_of_the_language_models_and_the_defaults(starter):
    question = "The river flooded the village.", "It rained for a week.", "He hummed a tune."
    default, neural = (starter.choose(*question, model=name) for name in ("default", "neural"))
    first, second = neural.features["language_model"].values
    of_counts = log(default.probability / (1 - default.probability))
    weights = blend.IN_GENERAL
    log_odds = weights.language_model * (first - second) + weights.counts * of_counts
    pulls = [each.weight * (each.values[0] - each.values[1]) for each in neural.features.values()]
    assert (default.choice, neural.choice) == (1, 1)
    assert sum(pulls) == pytest.approx(log_odds)
    assert neural.probability == pytest.approx(min(1 / (1 + exp(-log_odds)), 0.99))
    assert list(neural.features) == ["language_model", *default.features]


def test_swapping_and_typing_change_nothing(starter):
    premise, a, b = LOAF
    one = starter.choose(premise, a, b, model="neural")
    other = starter.choose(premise.upper(), f"  {b[:-1]}", a.replace(" ", "  "), model="neural")
    assert (one.choice, other.choice) == (2, 1)
    assert one.probability == other.probability


def test_the_same_alternative_twice_is_no_evidence(starter):
    assert starter.choose(LOAF[0], LOAF[1], LOAF[1], model="neural").choice is None


def test_on_its_own_subject_the_file_overrules_the_language_model(factory):
    choice = factory.choose("There was a fire.", "Sparks.", "Frost.", model="neural")
    assert (choice.features["language_model"].favours, choice.choice) == (1, 2)


def test_off_its_subject_the_language_model_answers(factory):
    assert factory.choose(*LOAF).choice is None
    choice = factory.choose(*LOAF, model="neural")
    assert (choice.choice, choice.features["language_model"].share) == (2, 1)


def test_subject_share_by_hand(build_kb):
    store = build_kb(["zaggle " * 8 + "snorp"], parse=False).store

    def share(*texts):
        question = Question(texts[0], texts[1:], "cause")
        return blend.subject_share(store, Clauses.of(store, question))

    # WordNet has none of these words, so chance gives each a count of nearly 0, and 1 is added.
    assert share("zaggle", "snorp", "blorf") == pytest.approx(log(9 * 2 * 1) / 3 / 1.5, abs=1e-4)
    assert (share("zaggle", "zaggle", "it"), share("blorf", "it", "it")) == (1, 0)


def test_relate_reads_what_counts_cannot(starter):
    right = [starter.relate(a, b, "neural").relation == truth for a, b, truth in RELATED]
    assert fmean(right) >= 0.75  # any one answer scores 0.25


def test_relate_scores_markers_in_the_gap_beside_the_cosines(whybase):
    asked = "relate", *RELATED[1][:2], "--model", "neural"
    answer = whybase(*asked, "--json").json
    chances = [fit["probability"] for fit in answer["markers"]]
    assert (answer["model"], list(answer["probabilities"])) == ("neural", list(RELATIONS))
    assert answer["markers"][0]["marker"] in ("because", "as", "since", "for")
    assert chances == sorted(chances, reverse=True)
    assert 0.5 < sum(chances) < 1
    assert any(fit["cosine"] for fit in answer["markers"])
    assert "in the gap" in whybase(*asked).out
    assert "from the two texts: language model." in whybase(*asked, "--why", "--sql").out


def test_relate_answers_alike_on_every_file_and_in_any_case(starter, factory):
    first, second, _ = RELATED[0]
    own = factory.relate(first.upper(), second.removesuffix("."), "neural")
    assert own.probabilities == starter.relate(first, second, "neural").probabilities
    assert (own.from_starter, own.notes) == (False, ())
    (pair,) = factory.relate_text(f"{first} {second}", "neural").pairs
    assert pair.probabilities == own.probabilities


def test_the_longest_texts_and_the_models_own_tokens_are_only_text(starter):
    odd = "The <mask> [SEP] </s> pump failed " * 200
    assert starter.choose(odd[:MAX_TEXT_CHARS], "It was worn.", "😀", model="neural").choice
    assert starter.relate(odd[:MAX_ARGUMENT_CHARS], odd[:900], "neural").relation in RELATIONS


def test_bytes_that_are_not_utf_8_are_passed_over(starter):
    typed, plain = "The caf\udce9 shut.", "The caf shut."
    one, other = (starter.choose(text, *LOAF[1:], model="neural") for text in (typed, plain))
    assert one.probability == other.probability
    one, other = (starter.relate(text, LOAF[0], "neural") for text in (typed, plain))
    assert one.probabilities == other.probabilities


def test_why_says_that_a_marker_has_no_pairs(whybase):
    run = whybase("relate", "Zorp blig.", "Pumps failed.", "--model", "neural", "--why-row", "1")
    assert "No pair of these words was seen around it." in run.out
    assert "word pair" not in run.out


def test_the_output_names_the_model_and_shows_its_share(whybase):
    run = whybase("choose", *LOAF, "--cause", "--model", "neural", "--why")
    assert "(model: neural)" in run.out
    assert "1  language_model" in run.out
    assert "The baker forgot the yeast. → The loaf was flat." in run.out
    assert "--model neural" not in run.err


@pytest.mark.parametrize("command", [("choose", *LOAF, "--cause"), ("relate", *LOAF[:2])])
def test_the_environment_opts_in_and_the_option_overrules_it(whybase, monkeypatch, command):
    assert whybase(*command, "--json").json["model"] == "default"
    monkeypatch.setenv("WHYBASE_MODEL", " Neural")
    assert whybase(*command, "--json").json["model"] == "neural"
    assert whybase(*command, "--model", "Default", "--json").json["model"] == "default"
    monkeypatch.setenv("WHYBASE_MODEL", "/srv/models")
    run = whybase(*command)
    assert (run.status, "goes in WHYBASE_MODELS" in run.err) == (1, True)


def test_only_a_close_call_offers_neural(whybase, factory):
    sure = whybase("-k", factory.path, "choose", "A fire.", "Frost.", "Sparks.", "--cause")
    close = whybase("choose", "The man left.", "The door opened.", "The door closed.", "--cause")
    assert ("close call" in sure.out, "--model neural" in sure.err) == (False, False)
    assert "close call" in close.out
    assert "add --model neural." in close.err and "first use downloads 746 MB" in close.err


def test_evaluate_compares_neural_with_default(starter, tmp_path):
    questions, pairs = tmp_path / "questions.jsonl", tmp_path / "pairs.tsv"
    fields = '"premise": "{}", "choice1": "{}", "choice2": "{}"'.format(*LOAF)
    questions.write_text(f'{{{fields}, "question": "cause", "label": 1}}\n')
    pairs.write_text("\n".join(map("\t".join, [("first", "second", "label"), *RELATED])))
    assert evaluate_choose(starter, questions, against=["neural"]).against[0].accuracy == 1
    assert evaluate_relate(starter, pairs, "neural").accuracy >= 0.75
    with pytest.raises(WhybaseError, match="cannot be cross-validated"):
        evaluate_relate(starter, pairs, "neural", cross_validate=True)
    with pytest.raises(WhybaseError, match="adds a language model to the file's default"):
        train_choose(starter.path, questions, ["neural"])


def test_default_learns_from_the_pairs_that_neural_scores(build_kb, tmp_path, monkeypatch):
    """The labelled pairs have none of the corpus's verbs, so only `neural` can have placed them."""
    things = "ladder floor step path roof deck".split()
    reasons = [f"The {thing} was very wet. The painter slipped." for thing in things]
    sequels = [f"She reached the {thing} in 1901. In 1920 she emigrated." for thing in things]
    marked = "The hall was very wet. However, the painter danced."
    kb = build_kb([*reasons, *sequels, marked], parse=False)
    rows = [
        ("The gate was very icy.", "The cook fell over.", "contingency"),
        ("She left the town in 1850.", "In 1852 she wed.", "temporal"),
    ]
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("\n".join(map("\t".join, [("first", "second", "label"), *rows * 10])))
    with pytest.raises(WhybaseError, match="at least 1,000 pairs"):
        train_relate(kb.path, pairs, teach=10)
    monkeypatch.setattr(taught, "MIN_PAIRS", 10)
    assert train_relate(kb.path, pairs, teach=100).corpus_pairs == 12
    query = "SELECT weight FROM model_weights WHERE label = 'temporal' AND feature = ?"
    slip, emigrate = (kb.store.value(query, [f"cue: second has {v}"]) for v in ("slip", "emigrate"))
    assert slip < 0 < emigrate
