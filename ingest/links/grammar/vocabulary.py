"""Classes of everyday English words, for chunking and wording. None belongs to one trade."""

from whybase.english.word_classes import UNPUNCTUATED_BE, words

BE = words("be am is are was were been being 's") | UNPUNCTUATED_BE

PERSONS = words(
    """i you he she we they man men woman women boy girl child children person people worker workers
    coworker coworkers employee employees driver operator victim father mother parent son daughter
    wife husband brother sister friend teacher student doctor nurse manager coach player author
    writer artist clerk officer official engineer technician mechanic investigator inspector
    police customer user owner suspect pilot passenger patient butler team staff crew"""
)


# "A lot of rain" is about rain.
QUANTITIES = words(
    """lot number amount series kind type sort variety range couple pair group deal plenty
    combination majority rest half bit piece portion part section instance case episode bout period
    degree form dozen hundred thousand million billion percent evidence sign indication presence
    occurrence onset effect"""
)


# Nouns that mean little without what follows them, by the word that introduces it.
COMPLEMENTED = {
    "to": words(
        """failure inability decision attempt refusal ability need desire effort tendency
        reluctance unwillingness exposure damage injury access reaction response attention
        inattention resistance threat addiction allergy adherence"""
    ),
    "in": words(
        """increase decrease change rise fall drop reduction decline delay difference error growth
        shift variation improvement loss defect deficiency imbalance experience interest surge
        spike jump dip slump slowdown bug flaw fault problem"""
    ),
    "with": words(
        """collision contact encounter impact interference problem conflict compliance
        noncompliance non-compliance interaction trouble difficulty familiarity experience issue
        preoccupation association"""
    ),
    "for": words("compensation need demand desire search preparation disregard correction"),
    "from": words("recovery clearance separation withdrawal deviation departure distance"),
    "into": words("flight entry descent"),
    "on": words("reliance dependence attack ban pressure"),
}

# Heads that never make an answer, whatever describes them.
EMPTY_NOUNS = words(
    "reason cause factor thing fact way result consequence one other lot kind sort number matter "
    "case part example circumstance account"
)
TIME_NOUNS = words(
    """second minute hour day week month year decade century time moment while night morning
    afternoon evening noon midnight today yesterday tomorrow date period january february march
    april may june july august september october november december monday tuesday wednesday thursday
    friday saturday sunday a.m p.m"""
)
UNITS = words(
    "foot feet ft inch yard mile meter metre kilometre kilometer km m story storey degree knot "
    "percent point pound lb"
)


# States and phenomena: things that are brought about, where a product or a person is made or born.
CONDITIONS = words(
    """pain ache headache toothache discomfort fever nausea dizziness fatigue exhaustion rash burn
    scar wound bruise blister injury illness sickness disease infection inflammation irritation
    swelling bleeding cough coughing vomiting poisoning suffocation asphyxiation intoxication
    symptom complication trauma fracture death mortality extinction damage harm destruction
    devastation deterioration deformation erosion corrosion wear shrinkage pollution contamination
    loss failure disruption delay stress tension strain anxiety fear panic grief sorrow sadness
    anger frustration disappointment distress suffering depression confusion shock joy pleasure
    happiness satisfaction excitement relief noise sound vibration heat warmth light glow radiation
    emission smoke fume steam smell odor odour wave signal dehydration unemployment poverty hunger
    electricity energy pressure friction force lift drag turbulence flood flooding fire explosion
    tsunami problem trouble crisis conflict controversy debate opposition chaos risk danger hazard
    profit gain benefit success progress growth increase decrease change reduction migraine asthma
    cancer allergy diabetes diarrhea anemia obesity insomnia blindness paralysis ulcer acne wrinkle
    sneezing itching soreness stiffness cramp sunburn blockage shortage inflation recession outrage
    unrest violence havoc taste flavor flavour aroma glare hum smog malaria flu disorder
    syndrome"""
)

# Nouns for happenings that neither a suffix nor a verb of the same spelling gives away.
HAPPENINGS = words(
    """accident incident war battle death birth storm rain flood fire earthquake quake drought
    famine flight takeoff take-off liftoff touchdown rollout descent ascent impact loss outbreak
    breakdown shutdown breakup blackout outage surgery injury illness crisis disaster victory
    success marriage divorce funeral breakfast lunch dinner supper meal race game match trial speech
    sale growth theft robbery recovery discovery delivery inquiry bankruptcy merger coup riot
    arrival departure approval removal withdrawal refusal failure closure exposure seizure error
    lack absence stall crash spin fall leak slip collapse skid blast quench spill burn sunrise
    sunset contact therapy takeover conquest update upgrade restart rollback timeout
    downtime slowdown downturn breakout breach landslide avalanche hurricane tornado blaze rally"""
)
# Things and places whose suffix or spelling suggests a happening.
NOT_HAPPENINGS = words(
    """building ceiling king thing ring wing spring string sibling clothing morning evening nation
    station position section portion location direction condition question television version
    government department apartment equipment instrument document parliament element monument
    pavement basement compartment moment science audience fence distance entrance sentence province
    ambulance residence place face head hand line name point book house school board light"""
)


# Nouns that a number turns into a label: "number 5 cylinder", "type 2 diabetes".
NUMBERED = words("number no class level grade phase model category")
# Adverbs that are the whole point of their clause: "the bolt was improperly installed".
FAULTS = words("improperly incorrectly inadequately poorly wrongly badly insufficiently")

# Verbs that introduce what someone says or knows.
REPORTING = words(
    """say state report tell add note explain indicate reveal show find believe think know feel
    suggest claim announce confirm determine conclude recall notice observe realize realise ask
    reply answer cry exclaim remark mean hope fear"""
)
# Verbs for states, which hold throughout and so come neither before nor after.
STATES = words(
    """be have do know seem appear include contain consist belong mean want need like love hate own
    resemble remain believe think wish hope say state report tell add note explain indicate reply
    exclaim remark bear name call locate situate base use wear weigh measure stay live stand lie
    reveal involve describe age"""
)
# What befalls people and things, in the past tense. Told next, it happened next.
MISHAPS = words(
    """fell died collapsed crashed broke snapped sank exploded burst ignited drowned fainted slipped
    tripped overturned capsized stalled failed sustained suffered killed injured struck thrown
    trapped crushed"""
)
# Activities, gestures, trends and comments: what "and" joins to these goes on at the same time.
SIMULTANEOUS = words(
    """work play sing dance act star direct produce edit compose teach study serve last rule reign
    smile laugh grin nod shrug frown sigh cry weep shout scream talk chat listen watch look stare
    wait sit enjoy support oppose represent feature focus specialize specialise cover range vary
    increase decrease decline gain criticize criticise praise describe condemn accuse blame claim
    argue warn urge deny insist promise thank consider regard obsess concern interest influence"""
)
ASSURING = words("ensure assure verify confirm check realize recognize notice")
PERCEIVING = words("see hear observe notice find watch feel spot")
# After "was hit and ...", these cannot be a second passive.
INTRANSITIVE = words(
    "die slip trip land drown collapse crash roll tumble drop stop fail remain continue return"
)
# "Began to slide" is a sliding.
ASPECTUAL = words("begin start continue proceed manage happen seem appear tend")
# "Suffered a stroke" is a stroke.
UNDERGOING = words("experience suffer sustain undergo")
# Verbs that say nothing when they stand alone.
LIGHT_VERBS = words(
    "be have do get make take give put go want need like use say tell know think see find become "
    "seem mean let keep call consider happen occur try can could will would may might must should"
)
