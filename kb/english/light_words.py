"""General English words that carry little meaning by themselves. None belongs to any one trade."""

from whybase.english.word_classes import PARTICLES, words

# Joints of a phrase, which rewordings change freely. Particles stay: "take off" is not "take".
JOINTS = words("of to in into on onto upon with from for at by as and or during than")

# These change what a verb means, as "way" does in "give way".
VERB_MODIFIERS = PARTICLES | {"way"}

# Ways to say that something was done badly, among which a writer chooses freely.
FAULTS = words(
    """improper inadequate poor incorrect insufficient wrong bad inaccurate inappropriate erroneous
    adverse unfavorable unfavourable inclement unsuitable"""
)
# Of a substance or a part these say something else: too little oil is not the wrong oil.
SHORTAGES = words("inadequate insufficient")
# Before a noun these say that there is less of it, or more.
LESS = words("less lower low fewer few little scant reduced decreased diminished limited")
MORE = words("more higher high greater increased elevated excessive excess")
# These say so as the main word: "lack of sleep", "the price increased".
LESSENINGS = words("lack shortage absence scarcity deficiency decrease reduce reduction low lower")
INCREASES = words("increase elevate excess high")

# To fail at these is to lose something.
KEEPING = words("maintain keep retain")

# "Failure to stop", "unable to stop" and "did not stop" tell the same.
SHORTCOMINGS = words("fail failure unable inability forget neglect refuse refusal")
# "Trying to lift a drum" and "the decision to land" are about their second verb.
PREAMBLES = SHORTCOMINGS | words(
    """able ability attempt begin choose continue decide decision elect go have help need proceed
    start try want"""
)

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
    occurrence onset presence situation sort type occur happen ensue exist arise activity area
    episode level region state"""
)
# The back of a hand is a hand, and a piece of rock is rock.
PARTS = words(
    "back base bit bottom chunk corner edge end front part piece portion rear section side tip top"
)

# "Suffer a fracture" and "perform a landing" are about their objects.
SUPPORT_VERBS = words(
    "conduct encounter execute experience initiate perform receive suffer sustain undergo"
)

# A question about "fire" is also one about "the fire started".
ONSETS = words("start begin develop erupt break-out")

# Alone, these answer nothing: failure of what?
EMPTY_ALONE = (CONTAINERS | SUPPORT_VERBS) | words(
    """ability able act action advise affect allow answer apparent appear apply ask aspect attempt
    be become begin believe bring call cause circumstance combination come concern consequence
    consider consistent continue contribute decide decision degree determine discover do effect
    elect end engage ensure evident explain fact factor fail feel find follow get give go have hear
    identify inability include indicate inform involve issue keep know lack lead let look lose
    maintain make manner matter mean nature need not note notice notify number observe obtain part
    place point problem process provide put realize reason refer relate reply report require respond
    request result say see seem similar speak start suggest take talk tell instruct prevent meet thing think time try unable unlikely use want
    way"""
)
# These stand alone at times, but what follows them makes another event: a pump failure is not an
# engine failure, and a missed step is not a missed flight.
GENERAL = EMPTY_ALONE | words(
    """add catch change check close control damage declare defect deploy enter error exceed fault fix force
    hold impact leave malfunction miss open operate reach remove return run set stop turn wear
    work"""
)
# "Excavation damage" and "a pump problem" are about their first word as much as their second.
TROUBLES = words("accident damage defect error fail fault injure issue malfunction problem trouble")
# In a question these ask for little: any trouble with the thing, or any harm to the part.
ANY_TROUBLE, ANY_HARM = words("issue problem trouble"), words("injure hurt harm trauma")

# WordNet's own class will not do: its first valve, wing and vessel are parts of a body.
BODY_PARTS = words(
    """abdomen ankle arm back bicep biceps brain buttock calf cheek chest chin collarbone ear elbow
    eye eyebrow eyelid face finger fingernail fingertip foot forearm forehead groin hamstring hand
    head heart heel hip jaw kidney knee knuckle leg lip liver lung mouth neck nose palm pelvis pinky
    rib scalp shin shoulder skull spine stomach tailbone thigh throat thumb toe tooth torso wrist"""
)
# After these "back" is a part of the body. After another verb it is a direction: "leaned back".
HURTING = words(
    """aggravate break bruise burn fracture hit hurt injure jam jar pull scrape scratch sprain
    strain strike tweak twist wrench"""
)
