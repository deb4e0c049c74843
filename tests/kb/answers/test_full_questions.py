import random

import pytest

from whybase import WhybaseError
from whybase.answers.questions.full_questions import is_question, read_question

LINKS = {
    "A gust caused a hard landing.": "A gust > a hard landing",
    "The hard landing caused a fire.": "The hard landing > a fire",
    "The pump failed because of rust.": "rust > The pump failed",
    "The pump did not start because of a blown fuse.": "a blown fuse > The pump did not start",
    "The pump started because of a surge.": "a surge > The pump started",
    "The helicopter was hovering. A snagged skid resulted in a dynamic rollover.": (
        "A snagged skid > a dynamic rollover"
    ),
}
READINGS = {
    "causes": {
        "why do pumps fail?": "pumps fail",
        "WHY DID THE PUMP FAIL ??": "PUMP FAIL",
        "why is the sky blue": "sky blue",
        "why do helicopters roll over?": "helicopters roll over",
        "why do our pumps keep failing so often?": "pumps failing",
        "why are there so many fires": "fires",
        "why do fires happen": "fires",
        "why are fires so common?": "fires",
        "why pumps fail": "pumps fail",
        "why does the alarm trigger early?": "alarm trigger early",
        "why does the compiler produce wrong code?": "compiler produce wrong code",
        "why is the root cause unknown?": "root cause unknown",
        "what causes the most injuries?": "injuries",
        "what causes 'hard landings'?": "hard landings",
        "why won't the pump start": "pump will not start",
        "why doesnt the fuel pump work": "fuel pump does not work",
        "why didn’t the pilot check the fuel?": "pilot did not check the fuel",
        "why don't workers wear gloves": "workers do not wear gloves",
        "why wasn't the landing gear extended": "landing gear was not extended",
        "why does the pump not start": "pump does not start",
        "why isn't there water": "no water",
        "why is there no water": "no water",
        "how come the pump failed": "pump failed",
        "how do fires start?": "fires start",
        "how can we prevent falls?": "falls",
        "how can falls be prevented?": "falls",
        "what causes hard landings": "hard landings",
        'what usually causes "hard landings"?': "hard landings",
        "what's causing the leaks?": "leaks",
        "what causes pumps to leak": "pumps leak",
        "what causes flights to be delayed": "flights delayed",
        "what causes damage to wings": "damage to wings",
        "what causes injury to back": "injury to back",
        "what causes failure to stop": "failure to stop",
        "what makes pumps fail": "pumps fail",
        "what leads to a fire": "fire",
        "which factors contribute to delays": "delays",
        "what are the main reasons for delays?": "delays",
        "what is the most common cause of fire": "fire",
        "top 5 causes of fire": "fire",
        "what is fire caused by?": "fire",
        "what is behind the delays": "delays",
        "please tell me why the pump failed": "pump failed",
        "what goes wrong with pumps?": "pumps problems",
        "what are the main causes?": None,
    },
    "effects": {
        "what does corrosion cause?": "corrosion",
        "what can heavy rain lead to": "heavy rain",
        "what injuries do falls cause": "falls",
        "what effect does frost have?": "frost",
        "what happens when a pump fails?": "pump fails",
        "what happens if the pump does not start": "pump does not start",
        "what are the consequences of fatigue": "fatigue",
        "what is caused by frost": "frost",
        "what results from frost": "frost",
        "frost causes what?": "frost",
    },
    "before": {"what happens before a fall?": "fall", "what led up to the fire": "fire"},
    "after": {"what happened just after the fire": "fire", "what follows a stall?": "stall"},
    "overview": {
        "what goes wrong most?": None,
        "What goes wrong most often": None,
        "what are the biggest problems?": None,
        "what should we fix first?": None,
    },
}


@pytest.fixture(scope="module")
def kb(build_kb):
    return build_kb(list(LINKS), links=LINKS)


def phrases(result):
    return [answer.phrase for answer in result.answers]


@pytest.mark.parametrize("command", READINGS)
def test_a_question_is_read_as_a_command_and_a_phrase(kb, command):
    read = {text: read_question(kb.store, text) for text in READINGS[command]}
    assert read == {text: (command, phrase, None) for text, phrase in READINGS[command].items()}
    assert all(map(is_question, read))


@pytest.mark.parametrize(
    "text",
    [
        *("does a gust cause fire?", "how do gusts lead to fire", "is fire caused by gusts?"),
        *("why do gusts cause fire?", "why are gusts causing fire?"),
    ],
)
def test_a_question_about_two_things_is_a_path(kb, text):
    (chain,) = kb.ask(text).paths
    assert [step.effect for step in chain.steps] == ["hard landing", "fire"]
    with pytest.raises(WhybaseError, match=r'path "gusts?" "fire"'):
        kb.causes(text)


@pytest.mark.parametrize(
    "text",
    [
        *("", "?", "why", "why do", "what", "how many fires were there?", "how do I quit", "fire"),
        "what problems do pumps have?",
    ],
)
def test_what_is_not_understood_gets_examples(kb, text):
    with pytest.raises(WhybaseError, match="why do pumps fail"):
        kb.ask(text)


@pytest.mark.parametrize(
    "text", ["what causes hard landings", "reasons for hard landings", "of hard landings"]
)
def test_a_question_in_a_command_gives_the_result_of_its_phrase(kb, text):
    assert kb.causes(text) == kb.causes("hard landings") == kb.ask("Why hard landings?")
    assert phrases(kb.causes(text)) == ["gust"]


def test_a_question_overrules_its_command_and_says_so(kb):
    result = kb.causes("what does a hard landing lead to?")
    assert (result.question, phrases(result)) == ("effects", ["fire"])
    assert result.notes == ("That is a question for `effects`, not `causes`, and is answered so.",)


@pytest.mark.parametrize("phrase", ["effects of alcohol", "WHO guidance", "problems", "can leak"])
def test_a_phrase_that_is_no_question_is_left_alone(kb, phrase):
    assert kb.causes(phrase).phrase == kb.subject_of(phrase) == phrase


def test_a_denial_is_kept(kb):
    assert phrases(kb.ask("why won't the pump start")) == ["blown fuse"]


def test_the_subject_may_stand_elsewhere_in_the_document(kb):
    assert phrases(kb.ask("why do helicopters roll over?")) == ["snagged skid"]


def test_the_overview_is_asked_in_words_with_the_options_that_it_has(kb):
    assert kb.ask("what goes wrong most?", limit=2) == kb.overview(limit=2)
    with pytest.raises(WhybaseError, match="takes no --exact"):
        kb.ask("what goes wrong most?", exact=True)


def test_any_jumble_of_question_words_is_answered_or_refused(kb):
    rng = random.Random(1)
    words = "why what how do isn't not there the to be causes of pump fail ? so \" 5".split()
    for _ in range(300):
        text = " ".join([rng.choice(words[:3]), *rng.choices(words, k=rng.randrange(5))])
        try:
            read = read_question(kb.store, text)
        except WhybaseError:
            continue
        assert read.phrase is None or read.phrase.strip(), text
