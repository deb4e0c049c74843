"""English's closed word classes, which WordNet leaves out, and the stop list."""

from whybase.english.word_classes import MODALS

_CLASSES = {
    "determiner": """a an the this that these those each every either neither some any no another
        such all both my your his its our their whose several many much few fewer more most""",
    "pronoun": """i me you he him she her it we us they them yours hers ours theirs myself yourself
        himself herself itself ourselves yourselves themselves oneself who whom which what whoever
        whatever whichever someone somebody something anyone anybody anything everyone everybody
        everything nobody nothing none there thou thee thy ye""",
    "preposition": """about above aboard across after against along alongside amid among amongst
        around as at atop before behind below beneath beside besides between beyond by despite down
        during except for from in inside into near of off on onto out outside over per since than
        through throughout till to toward towards under underneath unlike until unto up upon versus
        via with within without""",
    "conjunction": """and or but nor so yet because although though whereas while whilst if unless
        whether when whenever where wherever how why lest""",
    "modal": " ".join(MODALS),
    "adverb": "not then also very too just only even here now however thus",
    "number": """zero one two three four five six seven eight nine ten eleven twelve twenty thirty
        forty fifty sixty seventy eighty ninety hundred thousand million billion""",
}
_AUXILIARIES = {
    "be": "be am is are was were been being",
    "have": "have has had having",
    "do": "do does did done doing",
}

# form -> (lemma, part of speech)
FUNCTION_WORDS: dict[str, tuple[str, str]] = {
    **{form: (form, tag) for tag, forms in _CLASSES.items() for form in forms.split()},
    **{form: (verb, "auxiliary") for verb, forms in _AUXILIARIES.items() for form in forms.split()},
    "cannot": ("not", "adverb"),
}

# COPACETIC removes 101 common words but does not list them; these are ours, as lemmas.
STOP_WORDS = frozenset(
    """a about after again all also an and any as at be because before both but by can could do
    down each few for from get have he her here him his how i if in into it its just may me might
    more most must my no nor not now of off on once only or other our out over own s same shall she
    should so some such t than that the their them then there these they this those through to too
    under up us very we what when where which while who why will with would you""".split()
)
