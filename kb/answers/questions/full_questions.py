"""Reads a question in plain words, such as "why do pumps fail?", as a command and its phrase."""

import re
from typing import NamedTuple

from whybase.answers.questions.clauses import AUXILIARY, as_statement, without_to
from whybase.database.store import Store
from whybase.errors import WhybaseError

EXAMPLES = (
    '"why do pumps fail?", "what causes fires?", "what does corrosion lead to?", '
    '"what happens before a fall?" or "what goes wrong most?"'
)


class FullQuestion(NamedTuple):
    command: str  # causes, effects, before, after, overview or path
    phrase: str | None = None  # None for everything
    end: str | None = None  # of a path


_OFTEN = r"""(?: (?:most|so|very)\ (?:often|commonly|frequently|much) | usually | often | mostly
    | typically | commonly | generally | frequently | mainly | normally | always | really
    | actually | exactly | all\ the\ time )"""
_LEAD_TO = r"""caus(?:e|es|ed|ing) | (?:leads?|led|leading)\ to | result(?:s|ed|ing)?\ in
    | contribut(?:e|es|ed|ing)\ to | (?:brings?|brought)\ (?:about|on)
    | (?:gives?|gave)\ rise\ to"""
_PIECES = {
    "aux": AUXILIARY,
    # "What", "which factors", and what may stand before their verb.
    "what": rf"""(?: what | (?:what|which)\ (?:factors?|things?|events?|conditions?) )
        (?:\ (?:is|are|was|were|has|have|had|been|can|could|may|might|would|will|tends?\ to
               |{_OFTEN}))*""",
    "the": r"""(?: (?:what|which)\ (?:is|are|was|were)\ )? (?:(?:some\ of|some|all)\ )? (?:the\ )?
        (?: (?:main|top|leading|major|chief|primary|principal|usual|typical|likely|possible|probable
              |root|underlying|contributing|biggest|commonest|most|common|frequent|key|\d+
              |three|five|ten)\ )*""",
    "causes": r"(?:causes?|reasons?|factors?|explanations?|drivers(?=\ of\b)|triggers?(?=\ of\b))",
    "effects": r"(?:effects?|consequences?|results?|outcomes?|impacts?(?=\ of\b))",
    "cause": rf"(?: {_LEAD_TO} | trigger(?:s|ed|ing)? | produc(?:e|es|ed|ing) )",
    # After "why" the others tell of one event: "why does the alarm trigger early".
    "lead_to": rf"(?: {_LEAD_TO} )",
    # "Why is the root cause unknown" has the noun.
    "why": r"why (?!\ (?:is|are|was|were)\ .*\bcauses?\b)",
    "happens": r"""(?: happen(?:s|ed|ing)? | occur(?:s|red)? | comes? | came
        | (?:goes|go|went|going)\ wrong )""",
    "prevent": r"(?:prevent|avoid|stop|reduce)",
    "often": rf"(?:\ {_OFTEN})*",
}
# The first that fits is taken. `thing` is taken as it stands, `object` may be "pumps to fail", and
# `clause` follows its `verb`: "do | pumps fail".
_FORMS = [
    (command, re.compile(pattern.format(**_PIECES), re.VERBOSE | re.IGNORECASE))
    for command, pattern in [
        ("overview", r"{what}\ {happens} (?:\ (?:the\ )?most)? (?:\ here)?"),
        ("overview", r"{the} (?:problems|issues|events|incidents|risks|hazards) (?:\ here)?"),
        ("overview", r"what\ (?:should\ (?:we|I)|to)\ fix (?:\ first)?"),
        ("causes", r"{the} {causes} | why\ do\ things\ (?:go\ wrong|happen)"),
        ("effects", r"{the} {effects}"),
        ("before", r"{what}\ {happens} (?:\ just|\ right)?\ (?:before|prior\ to)\ (?P<thing>.+)"),
        ("before", r"{what}\ (?:preced(?:e|es|ed)|(?:leads?|led)\ up\ to)\ (?P<thing>.+)"),
        ("effects", r"{what}\ (?:follow(?:s|ed)?|result(?:s|ed)?|comes?)\ from\ (?P<thing>.+)"),
        ("after", r"{what}\ {happens} (?:\ just|\ right)?\ (?:after|following)\ (?P<thing>.+)"),
        ("after", r"{what}\ follow(?:s|ed)? (?:\ after)?\ (?P<thing>.+)"),
        ("causes", r"{what}\ (?:(?:goes|go|went|going)\ )?wrong\ with\ (?P<troubled>.+)"),
        ("effects", r"{what}\ {happens}\ (?:when|whenever|if|because\ of|due\ to)\ (?P<thing>.+)"),
        ("effects", r"(?:what\ if | {what}\ (?:caused|triggered|produced)\ by)\ (?P<thing>.+)"),
        ("causes", r"{the} {causes}\ (?:why|that)\ (?P<thing>.+)"),
        ("causes", r"{the} {causes}\ (?:of|for|behind)\ (?P<thing>.+)"),
        ("effects", r"{the} {effects}\ (?:of|from)\ (?P<thing>.+)"),
        ("causes", r"{what}\ {cause}\ (?P<object>.+)"),
        ("causes", r"{what}\ (?:makes?|made|making|explains?|drives?|driving)\ (?P<thing>.+)"),
        ("causes", r"{what}\ (?:(?:lies\ )?behind|(?:responsible|to\ blame)\ for)\ (?P<thing>.+)"),
        ("causes", r"what\ {aux}\ (?P<thing>.+?) {often}\ (?:caused\ by|due\ to|results?\ from)"),
        ("causes", r"(?:what|where)\ {aux}\ (?P<thing>.+?) {often}\ (?:come|stem|arise)\ from"),
        ("effects", r"what\ (?:\w+\ )?{aux}\ (?P<thing>.+?) {often}\ (?:{cause}|do|affect)"),
        ("effects", r"what\ (?:{effects}|impacts?)\ {aux}\ (?P<thing>.+?) {often}\ have"),
        ("effects", r"(?P<thing>.+?)\ {cause}\ what"),
        ("path", r"(?:how\ )?{aux}\ (?P<thing>.+?) {often}\ {cause}\ (?!by\b)(?P<end>.+)"),
        ("path", r"{why}\ {aux}\ (?P<thing>.+?) {often}\ {lead_to}\ (?!by\b)(?P<end>.+)"),
        ("path", r"{aux}\ (?P<end>.+?) {often}\ (?:caused\ by|due\ to)\ (?P<thing>.+)"),
        ("causes", r"how\ (?:to|{aux}\ (?:we|I|you))\ {prevent}\ (?P<thing>.+)"),
        ("causes", r"how\ {aux}\ (?P<thing>.+?) (?:\ be)?\ (?:caused|prevented|avoided|reduced)"),
        ("causes", r"(?:how\ come|why\ is\ it\ that)\ (?P<thing>.+)"),
        ("causes", r"why{often}\ (?P<verb>{aux})\ (?P<clause>.+)"),
        ("causes", r"how\ (?P<verb>{aux})\ (?!(?:I|you|we)\b)(?P<clause>.+)"),
        ("causes", r"why\ (?!(?:not|{aux})$)(?P<thing>.+)"),
    ]
]
_COURTESY = re.compile(
    r"""(?: (?: please | so | and | (?:can|could)\ you | (?:tell|show|give)\ me | list | explain
              | I\ (?:want|would\ like)\ to\ know | do\ you\ know ),?\ )*""",
    re.VERBOSE | re.IGNORECASE,
)
_OPENER = re.compile(
    rf"(?:why|what|how|which)(?:\ |$) | (?:who|when|where)\ {AUXILIARY}\ ",
    re.VERBOSE | re.IGNORECASE,
)
_CONTRACTED_IS = re.compile(r"^(what|why|how)'?s\b", re.IGNORECASE)
_ENDING = re.compile(rf"(?:,?\ (?:please|{_OFTEN}))+$", re.VERBOSE | re.IGNORECASE)
# Words around a phrase that only ask: "[there so many] fires [happening]".
_PADDED = re.compile(
    r"""(?:there\ (?:(?:is|are|was|were|be|been)\ )?)?
        (?:so\ (?:many|much)\ |(?:the\ )?most\ (?:of\ )?)?
        (?:(?:the|an?|our|my|these|those)\ )? ["“'‘]? (?P<phrase>.+?) ["”']?
        (?:\ (?:keeps?\ )?(?:happen(?:s|ed|ing)?|occur(?:s|red|ring)?|common|frequent)
           |\ (?:the\ )?most)?""",
    re.VERBOSE | re.IGNORECASE,
)
_ASIDE = re.compile(
    rf"\ (?:{_OFTEN}|keeps?(?=\ \w+ing\b)|so(?=\ \w+$))(?=\ )", re.VERBOSE | re.IGNORECASE
)
# A group may be called "what went wrong".
_IS_GROUP = """
    SELECT 1 FROM main.concept_groups WHERE name = ?1
    UNION ALL SELECT 1 FROM main.categories WHERE name = ?1 COLLATE NOCASE"""


def is_question(text: str) -> bool:
    """Whether a line that names no command is meant as a question, understood or not."""
    plain = _plain(text)
    return text.rstrip().endswith("?") or bool(_OPENER.match(plain) or _form_of(plain))


def read_question(store: Store, text: str) -> FullQuestion:
    if not (form := _form_of(_plain(text))):
        raise WhybaseError(
            f"whybase does not understand that question. Ask one like {EXAMPLES}, "
            "or name a thing: causes PHRASE."
        )
    command, parts = form
    phrase = parts.get("thing")
    if "object" in parts:
        phrase = without_to(store, parts["object"])
    elif "clause" in parts:
        phrase = as_statement(store, parts["verb"], _ASIDE.sub("", parts["clause"]))
    elif "troubled" in parts:
        phrase = f"{parts['troubled']} problems"
    end = parts.get("end")
    return FullQuestion(command, phrase and _bare(phrase), end and _bare(without_to(store, end)))


def question_within(store: Store, command: str, phrase: str | None) -> FullQuestion:
    """What a command is asked, where its phrase may be a full question that overrules it."""
    if phrase is None or store.value(_IS_GROUP, [" ".join(phrase.split())]):
        return FullQuestion(command, phrase)
    plain = _plain(phrase)
    meant, parts = _form_of(plain) or ("", {})
    has_question_mark = meant and phrase.rstrip().endswith("?")
    # For `causes`, "reasons for delay" is a question, but "effects of alcohol" is a phrase.
    repeats_command = meant == command and parts
    if not (_OPENER.match(plain) or has_question_mark or repeats_command):
        return FullQuestion(command, re.sub(r"(?i)^\s*of\s+(?=\S)", "", phrase))
    asked = read_question(store, phrase)
    if asked.command == "path":
        raise WhybaseError(f'That asks about two things. Use: path "{asked.phrase}" "{asked.end}"')
    # The things that happen most are the commonest effects.
    return FullQuestion("effects") if asked.command == "overview" else asked


def whose_causes(store: Store, command: str, phrase: str | None) -> str | None:
    """The phrase of a command that deals in causes alone."""
    question, phrase, _ = question_within(store, "causes", phrase)
    if question != "causes":
        raise WhybaseError(
            f"`{command}` takes causes, and that is a question for `{question}`. "
            "Name the thing whose causes you want."
        )
    return phrase


def _plain(text: str) -> str:
    """The question without its courtesies, closing adverbs and final punctuation."""
    text = " ".join(text.replace("’", "'").split()).rstrip("?!.？ ")
    text = _CONTRACTED_IS.sub(r"\1 is", _COURTESY.sub("", text, count=1))
    return _ENDING.sub("", text)


def _form_of(plain: str) -> tuple[str, dict[str, str]] | None:
    """The command and the named parts of the first form that fits."""
    for command, form in _FORMS:
        if found := form.fullmatch(plain):
            return command, {name: text for name, text in found.groupdict().items() if text}
    return None


def _bare(phrase: str) -> str:
    found = _PADDED.fullmatch(phrase)
    return found["phrase"] if found else phrase
