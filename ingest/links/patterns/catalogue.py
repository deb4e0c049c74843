"""The patterns. The paper shows two, "causes" and "brought on"; the other 22 are our choice."""

from typing import NamedTuple


class Pattern(NamedTuple):
    """A trigger word, and the paths from it through the parse.

    A path is steps, parted by spaces. `dobj` goes down to a child with that relation, `prep=in`
    to one that is also that word, and `^advcl` up from a token with that relation to its head.
    """

    name: str
    trigger: str  # a regular expression for one word, in lower case
    cause: str
    effect: str
    example: str
    also: str = ""  # a further path that must exist


_CAUSE = "caus(?:e|es|ed|ing)"
_LEAD = "leads?|led|leading"
_RESULT = "result(?:s|ed|ing)?"
_TRIGGER = "(?:trigger|spark|prompt)(?:s|ed|ing)?|(?:induc|provok)(?:e|es|ed|ing)"
_MADE = "caused|triggered|induced|provoked|sparked|prompted"
_CAUSE_NOUN = "causes?|reasons?|factors?"

# fmt: off
PATTERNS = [
    Pattern("cause", _CAUSE, "nsubj|csubj", "dobj",
            "[The storm]cause caused [a blackout]effect."),
    Pattern("bring_on", "brings?|brought|bringing", "nsubj", "dobj",
            "[The dust]cause brought on [her cough]effect.", also="prt=on|about"),
    Pattern("cause_to", f"{_CAUSE}|forc(?:e|es|ed|ing)", "nsubj|csubj", "ccomp|xcomp",
            "[The wind]cause caused [the tree to fall]effect."),
    Pattern("trigger", _TRIGGER, "nsubj", "dobj",
            "[The tremor]cause triggered [a landslide]effect."),
    Pattern("lead_to", _LEAD, "nsubj|csubj", "prep=to pobj",
            "[The shortage]cause led to [riots]effect."),
    Pattern("contribute_to", "contribut(?:e|es|ed|ing)", "nsubj", "prep=to pobj",
            "[The glare]cause contributed to [the collision]effect."),
    Pattern("result_in", _RESULT, "nsubj|csubj", "prep=in pobj",
            "[The spill]cause resulted in [a fine]effect."),
    Pattern("result_from", f"{_RESULT}|stem(?:s|med)?|arises?|arose", "prep=from pobj", "nsubj",
            "[The damage]effect resulted from [a collision]cause."),
    Pattern("give_rise_to", "rise", "^dobj nsubj", "^dobj prep|dative=to pobj",
            "[The delay]cause gave rise to [complaints]effect."),
    Pattern("causing", "causing|triggering|forcing", "^advcl", "dobj|ccomp",
            "[The engine exploded]cause, causing [a fire]effect."),
    Pattern("resulting_in", "resulting|leading", "^advcl", "prep=in|to pobj",
            "[The brakes failed]cause, resulting in [a collision]effect."),
    Pattern("is_caused_by", _MADE, "agent pobj", "nsubjpass",
            "[The blackout]effect was caused by [a storm]cause."),
    Pattern("caused_by", _MADE, "agent pobj", "^acl",
            "They repaired [the damage]effect caused by [the storm]cause."),
    Pattern("attributed_to", "attributed|traced|blamed", "prep=to|on pobj", "nsubjpass",
            "[The outage]effect was attributed to [a faulty switch]cause."),
    Pattern("die_of", "die|dies|died|dying", "prep=of|from pobj", "",
            "[The cattle died]effect of [thirst]cause."),
    Pattern("because", "because", "^mark", "^mark ^advcl",
            "[The game ended]effect because [the lights failed]cause."),
    Pattern("because_of", "because", "pobj", "^prep",
            "[The road closed]effect because of [the snow]cause."),
    Pattern("due_to", "due|owing", "pobj|pcomp|prep", "^prep|amod",
            "[The ferry sank]effect due to [a leak]cause."),
    Pattern("is_due_to", "due|attributable", "prep=to pobj", "^acomp nsubj",
            "[The delay]effect was partly due to [a strike]cause."),
    Pattern("as_a_result_of", "result|consequence", "prep=of pobj", "^pobj ^prep=as",
            "[The mine closed]effect as a result of [the flood]cause."),
    Pattern("is_result_of", "result|consequence", "prep=of pobj", "^attr nsubj",
            "[The famine]effect was the result of [a long war]cause."),
    Pattern("is_cause_of", _CAUSE_NOUN, "^attr nsubj", "prep=of|for|in pobj",
            "[A candle]cause was the cause of [the blaze]effect."),
    Pattern("cause_of_is", _CAUSE_NOUN, "^nsubj attr", "prep=of|for|in pobj",
            "The cause of [the blaze]effect was [a candle]cause."),
    Pattern("responsible_for", "responsible", "^acomp nsubj", "prep=for pobj",
            "[A fungus]cause is responsible for [the disease]effect."),
]
# fmt: on
