"""General English words that carry little meaning by themselves. None belongs to any one trade."""

from whybase.english.word_classes import PARTICLES, words

# Joints of a phrase, which rewordings change freely. Particles stay: "take off" is not "take".
JOINTS = words("of to in into on onto upon with from for at by as and or during than")

# These change what a verb means, as "way" does in "give way".
VERB_MODIFIERS = PARTICLES | {"way"}

PARTICIPLE_ENDINGS = ("ed", "en", "orn")
# Participles that tell a thing's state, though they do not end as participles do: "lost key".
STATE_PARTICIPLES = words("bent burnt burst lost spilt stuck")

# Ways to say that something was done badly, among which a writer chooses freely.
FAULTS = words(
    """improper inadequate poor incorrect insufficient wrong bad inaccurate inappropriate erroneous
    adverse unfavorable unfavourable inclement unsuitable"""
)
# Of a substance or a part, these FAULTS mean too little of it: "inadequate oil" is not wrong oil.
SHORTAGES = words("inadequate insufficient")
# Before a noun these say that there is less of it, or more.
LESS = words("less lower low fewer few little scant reduced decreased diminished limited")
MORE = words("more higher high greater increased elevated excessive excess")
# These say less or more as the main word: "lack of sleep", "the price increased".
LESSENINGS = words("lack shortage absence scarcity deficiency decrease reduce reduction low lower")
INCREASES = words("increase elevate excess high")

# These say less or more only of one of AMOUNTS: "prices fell", and not "rocks fell".
FALLS, RISES = words("decline drop fall"), words("climb grow growth rise")
AMOUNTS = words(
    """airspeed attendance cost count demand level number output population pressure price
    production profit rate revenue sale score speed temperature traffic value voltage wage yield"""
)
# Too little rain is the opposite of rain, and too much is not just rain.
WRONG_AMOUNTS = {
    **dict.fromkeys([("too", "little"), ("too", "few"), ("not", "enough")], "insufficient"),
    **dict.fromkeys([("too", "much"), ("too", "many")], "excessive"),
}

# After these, a particle only says which way.
DIRECTED = words("climb fall jump lift slide slip stumble trip")
# A thing can do these by itself, or have them done to it.
MOVING = words("bend break close drop move open roll rotate shift slide spin swing tip turn twist")

# To fail at these is to lack their object: "failure to maintain airspeed".
KEEPING = words("achieve attain keep maintain obtain retain")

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
    likely apparent reported certain various other same own very also enough""",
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
OCCURRING = words("arise ensue exist happen occur")
CONTAINERS = OCCURRING | words(
    """accumulation activity amount area buildup case condition episode event existence formation
    incident instance kind level occurrence onset presence region situation sort state type"""
)
# After another noun these add nothing: a brake system is brakes.
WHOLES = words("assembly equipment set setting system unit")
# The back of a hand is a hand, and a piece of rock is rock.
PARTS = words(
    "back base bit bottom chunk corner edge end front part piece portion rear section side tip top"
)

# "Suffer a fracture" and "perform a landing" are about their objects.
SUPPORT_VERBS = words(
    "conduct encounter execute experience initiate perform receive suffer sustain undergo"
)

# "Appeared drunk" is about being drunk.
LINKING = words("appear become look seem")
# So is "fell ill" about being ill, unless the adjective says how: "fell hard".
BECOMING, MANNERS = words("fall go grow turn"), words("flat hard high low short straight wrong")
# After a noun, these say what state it is in.
STATES = words("down off out up")

# A question about "fire" is also one about "the fire started".
ONSETS = words("start begin develop erupt break-out")

# A clause that ends in one of these has lost what it was about to say: "the crash resulted".
UNFINISHED = words(
    """able allow apparent cause consistent contribute determine engage ensure evident exceed follow
    include indicate involve lead maintain obtain prevent provide refer relate require result
    similar unable unlikely"""
)
# Alone, these answer nothing: failure of what?
EMPTY_ALONE = (CONTAINERS | SUPPORT_VERBS | UNFINISHED) | words(
    """ability act action advise affect answer appear apply ask aspect attempt be become begin
    believe bring call circumstance combination come concern consequence consider continue decide
    decision degree discover do effect elect end explain fact factor fail feel find get give go have
    hear identify inability inform instruct issue keep know lack let look lose make manner matter
    mean meet nature need not note notice notify number observe part place point problem process put
    realize reason reply report request respond say see seem speak start suggest take talk tell
    thing think time try use want way"""
)
# These stand alone at times, but what follows them makes another event: a pump failure is not an
# engine failure, and a missed step is not a missed flight.
GENERAL = EMPTY_ALONE | words(
    """add catch change check close contact control damage declare defect deploy drink eat enter
    error fault fix flight force hold leave malfunction miss open operate reach remove return run
    select set skip stop turn wear work"""
)
# "Excavation damage" and "a pump problem" are about their first word as much as their second.
TROUBLES = words("accident damage defect error fail fault injure issue malfunction problem trouble")
# In a question these ask for little: any trouble with the thing, or any harm to the part.
ANY_TROUBLE, ANY_HARM = words("issue problem trouble"), words("injure hurt harm trauma")

# What is done about a mishap, which an overview of what goes wrong leaves out.
REMEDIES = words(
    """admit extinguish hospitalize mitigate notify recover repair replace resolve restore revert
    stitch surgery suture therapy transport treat"""
)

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
