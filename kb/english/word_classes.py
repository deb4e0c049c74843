"""The small classes of English words that several parts of whybase look for.

Stored links and trained weights depend on these, so each variant is spelt out from shared parts.
"""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MODALS = ("can", "could", "may", "might", "must", "ought", "shall", "should", "will", "would")

# What follows the apostrophe in "it's" and "we'll", as a regular expression.
CLITICS = "s|d|ll|re|ve|m"
# The clitics that stand for one word, and the modals that "n't" respells.
CONTRACTIONS = {"'ll": "will", "'d": "would", "'re": "are", "'m": "am", "'ve": "have"}
NEGATED_MODALS = {"cannot": "can", "can't": "can", "won't": "will", "shan't": "shall"}
# Negative contractions as people type them, with no apostrophe.
UNPUNCTUATED_MODALS = words("cant wont dont doesnt didnt couldnt wouldnt")
UNPUNCTUATED_BE = words("isnt wasnt arent werent")

NEGATIONS = words("not no never")
_NEGATIVE_PRONOUNS = words("nobody nothing none")
_NEGATIVE_CONJUNCTIONS = words("neither nor")
# These deny the verb beside them.
VERB_NEGATIONS = NEGATIONS | _NEGATIVE_CONJUNCTIONS | UNPUNCTUATED_MODALS | UNPUNCTUATED_BE
# These say that a thing is absent: "no rain", "without rain".
ABSENCES = NEGATIONS | _NEGATIVE_PRONOUNS | {"without"}
# These make a whole sentence negative.
SENTENCE_NEGATIONS = NEGATIONS | _NEGATIVE_PRONOUNS | _NEGATIVE_CONJUNCTIONS | {"nowhere"}

_DIRECTIONS = words("up down out off over away back")
# These may stand apart from their verb: "turn the tap off".
SEPARABLE_PARTICLES = _DIRECTIONS | words("in on")
# These change what a verb means.
PARTICLES = _DIRECTIONS | words("apart forward loose free")
# These complete a verb, as a particle does: "swing open", "fall asleep".
VERB_COMPLEMENTS = PARTICLES | words(
    "open shut backward backwards aside asleep hard ashore overboard underway"
)

# The forms of each pronoun that can refer back to someone, the subject first.
_PRONOUN_FORMS = ("i me my", "he him his", "she her", "we us our", "they them their")
SUBJECT_OF_PRONOUN = {form: forms[0] for forms in map(str.split, _PRONOUN_FORMS) for form in forms}
SUBJECT_PRONOUNS = frozenset(SUBJECT_OF_PRONOUN.values())
PERSON_PRONOUNS = SUBJECT_PRONOUNS | words(
    "me you him her them who someone somebody anyone anybody everyone everybody thou"
)
# These name a person, and say nothing of who it is.
UNSPECIFIC_PERSONS = words("person people individual victim man woman")
