"""General English words that carry little meaning by themselves. None belongs to any one trade."""

from whybase.english.word_classes import PARTICLES, words

# Joints of a phrase, which rewordings change freely. Particles stay: "take off" is not "take".
JOINTS = words("of to in into on onto upon with from for at by as and or during than")

# These change what a verb means, as "way" does in "give way".
VERB_MODIFIERS = PARTICLES | {"way"}

# Ways to say that something was done badly, among which a writer chooses freely.
FAULTS = words(
    "improper inadequate poor incorrect insufficient wrong bad inaccurate inappropriate erroneous"
)
# Of a substance or a part these say something else: too little oil is not the wrong oil.
SHORTAGES = words("inadequate insufficient")

# To fail at these is to lose something.
KEEPING = words("maintain keep retain")

# "Failure to stop", "unable to stop" and "did not stop" tell the same.
SHORTCOMINGS = words("fail fails failed failing failure failures unable inability")

# These point at a thing, or doubt it, without changing what it is.
POINTERS = words(
    """subsequent subsequently resultant resulting ensuing consequent eventual possible probable
    likely apparent reported certain various other same own very also""",
)

# These say how much, how sure or which one, and not what kind. Links are worded without them.
FILLERS = words(
    """subsequent resultant resulting ensuing consequent eventual ultimate initial immediate total
    complete partial substantial significant considerable major minor great greater greatest huge
    massive enormous tremendous severe serious slight extensive widespread further additional other
    same such own certain various numerous multiple several many much more most few some possible
    probable likely apparent suspected reported alleged potential actual particular adequate
    sufficient proper first second third last next previous latter former said entire whole main
    overall following aforementioned associated related corresponding respective little biggest
    largest worst very yesterday today"""
)

# "Formation of ice", "icing conditions" and "ice occurred" are all about ice.
CONTAINERS = words(
    """accumulation amount buildup case condition event existence formation incident instance kind
    occurrence onset presence situation sort type occur happen ensue exist arise"""
)

# "Suffer a fracture" and "perform a landing" are about their objects.
SUPPORT_VERBS = words(
    "conduct encounter execute experience initiate perform receive suffer sustain undergo"
)

# A question about "fire" is also one about "the fire started". Each is a head and its particles.
ONSETS = (("start",), ("begin",), ("come",), ("develop",), ("erupt",), ("break", "out"))

# Alone, these answer nothing: failure of what?
EMPTY_ALONE = (CONTAINERS | SUPPORT_VERBS) | words(
    """ability act action activity allow appear apply area ask aspect attempt be become begin
    bring call cause change circumstance combination come consequence consider continue decide
    decision degree do effect elect end fact factor fail feel find get give go have hear
    inability issue keep know lack let level look lose make manner matter mean nature need not
    notice number observe part place point problem process put reason report result say see seem
    start state take tell thing think time try use want way"""
)

# A clause that ends in one of these has lost what it was about to say: "the crash resulted".
UNFINISHED = words(
    """cause contribute determine engage ensure follow force include indicate involve lead
    maintain obtain provide refer relate require result
    able apparent consistent evident similar unlikely""",
)
