"""Spells a verb's simple past, so that "losing", "to lose" and "had lost" all read "lost"."""

import re

from whybase.english.word_classes import words

_UNCHANGED = words("beat bet burst cast cost cut hit hurt let put quit read set shut split spread")
_IRREGULAR = dict(
    pair.split(":")
    for pair in """arise:arose awake:awoke be:was bear:bore become:became begin:began bend:bent
    bind:bound bite:bit bleed:bled blow:blew break:broke breed:bred bring:brought build:built
    buy:bought catch:caught choose:chose cling:clung come:came creep:crept deal:dealt dig:dug do:did
    draw:drew drink:drank drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought find:found
    flee:fled fling:flung fly:flew forget:forgot forgive:forgave freeze:froze get:got give:gave
    go:went grind:ground grow:grew hang:hung have:had hear:heard hide:hid hold:held keep:kept
    kneel:knelt know:knew lay:laid lead:led leave:left lend:lent lie:lay light:lit lose:lost
    make:made mean:meant meet:met pay:paid ride:rode ring:rang rise:rose run:ran say:said see:saw
    seek:sought sell:sold send:sent shake:shook shine:shone shoot:shot shrink:shrank sing:sang
    sink:sank sit:sat sleep:slept slide:slid speak:spoke speed:sped spend:spent spin:spun
    spring:sprang stand:stood steal:stole stick:stuck sting:stung strike:struck swear:swore
    sweep:swept swim:swam swing:swung take:took teach:taught tear:tore tell:told think:thought
    throw:threw wake:woke wear:wore weep:wept win:won wind:wound write:wrote""".split()
)
_PREFIXED = re.compile(r"(over|under|with|mis|out|up|re|un)?(.+)")
# One short syllable, or a stressed last one: "slip", "occur".
_DOUBLING = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]|.*(?:cur|mit|[^f]fer|trol|pel|quip)")


def past_tense(lemma: str) -> str:
    for prefix, root in [("", lemma), *_PREFIXED.findall(lemma)]:
        if root in _UNCHANGED or root in _IRREGULAR:
            return prefix + _IRREGULAR.get(root, root)
    if re.search(r"[^aeiou]y$", lemma):
        return lemma[:-1] + "ied"
    if _DOUBLING.fullmatch(lemma):
        return lemma + lemma[-1] + "ed"
    return lemma.removesuffix("e") + "ed"
