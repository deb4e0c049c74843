"""Takes out the banners and disclaimers that mail systems add to a message."""

import re

_MAIL = r"(?:e-?mail|message|communication|transmission|notification)"
_IN_SENTENCE = r"(?:[^.!?\n]|(?<=\bno)\.(?=[ ]\d)|[.!?](?=\S)|\n(?=(?-i:[a-z])))"

# The message often follows a banner at once, so only the banner's own advice goes with it.
_BANNER = rf"""(?:
    \[?(?:caution|warning|external)\W+this[ ]{_MAIL}[ ](?:originated|came|is[ ]from|was[ ]sent)
  | this[ ]is[ ]an[ ]automat(?:ed|ic|ically[ ]generated)[ ]{_MAIL}
  | this[ ]{_MAIL}[ ](?:is|was)[ ](?:sent[ ]automatically|automatically[ ]generated)
  | please[ ]do[ ]not[ ]reply )
    (?![^.\n]{{0,200}}because) {_IN_SENTENCE}*+ [.!?]?
    (?:\s(?:do[ ]not[ ](?:click|open|reply)|(?:use|exercise)[ ]caution){_IN_SENTENCE}*+[.!?]?)?"""

_FIRST_WORDS = rf"""
    (?:you(?:[ ]are|['’]re|[ ]have)?[ ](?:receiv(?:ed|ing)|getting)|we[ ]sent[ ]you)[ ]this[ ]
    (?:{_MAIL}[ ])?(?:because|as|since)
  | (?:confidentiality[ ](?:notice|note)|disclaimer(?=:[^.]{{0,120}}{_MAIL}))[ ]?:
  | (?:\w+:[ ])? (?:this|the[ ](?:information|contents?)[ ][\w ]{{0,20}}this)[ ]{_MAIL}
    (?: [^.]{{0,120}}? \b(?:is|are|may|contains?)\b (?![^.]{{0,200}}because) [^.]{{0,60}}
        (?:confidential|privileged|intended[ ](?:only|solely|exclusively|for))
      | [ ](?:has[ ]been|was)[ ](?:scanned[ ](?:for|by)|sent[ ]to[ ](?:you\b|\S+@)) )
  | if[ ]you[ ](?:are[ ]not[ ]the[ ]intended[ ]recipient|no[ ]longer[ ]wish[ ]to[ ]receive[ ]th
               |(?:have[ ])?received[ ]this[ ](?:{_MAIL}[ ])?in[ ]error)
  | [^.\n]{{0,100}}
    (?: \bis[ ](?:a[ ][\w ]{{0,20}})?registered[ ]in[ ]england | registered[ ]office:
      | (?:no|not[ ]accept(?:[ ]any)?)[ ](?:liability|responsibility)[^.]{{0,120}}
        (?:virus|e-?mail|this[ ]{_MAIL})
      | viruses[ ][\w ]{{0,30}}transmitted[ ]\w+[ ]e-?mail )
  | please[ ]consider[ ]the[ ]environment[ ]before | reply[ ]to[ ]this[ ]email[ ]directly
  | click[ ]here[ ]to[ ]unsubscribe | to[ ]unsubscribe,?[ ](?:from[ ]th|click|visit|please|reply)"""
_LATER_WORDS = rf"""\b(?:
    this[ ]{_MAIL} | (?:the|any|its)[ ](?:sender|addressee|contents) | recipient | attachments
  | confidential | privileged | liab(?:le|ility) | responsibility | virus | views | opinions
  | unauthori[sz]ed[ ](?:use|review) | disclos | prohibited | unlawful | registered[ ](?:in|office)
  | in[ ]error | by[ ]mistake | notify[ ]us | delete[ ](?:it|th|all) | unsubscribe
  | receiving[ ]this | (?:your|notification)[ ](?:preferences|settings) )"""
# A long line without a stop was wrapped, whatever the case of the next.
_REST = rf"(?:{_IN_SENTENCE}|(?<=.{{60}})\n(?=\S))*+[.!?]?"
# A disclaimer goes on for as long as its sentences have such words.
_DISCLAIMER = rf"""(?:{_FIRST_WORDS}) {_REST}
    (?: [ \t]*+\n?+ (?={_IN_SENTENCE}{{0,400}}?{_LATER_WORDS}) {_REST} )*"""

_FOOTER = re.compile(
    rf"(?:(?<=\n)[ \t*]*+|(?<=[.!][ ]))(?:{_BANNER}|{_DISCLAIMER})", re.IGNORECASE | re.VERBOSE
)
# Only a text with one of these is searched for footers, which takes many times longer.
_THIS_MAIL = re.compile(rf"this (?:{_MAIL}|is an automat|(?<=ing this )|(?<=ived this ))")
_SIGNS = (" liab", "intended recipient", "unsubscribe", "registered ", "please do not reply")


def without_footers(text: str) -> str:
    return _FOOTER.sub("\n", text) if may_have_footer(text) else text


def may_have_footer(text: str) -> bool:
    lowered = text.lower()
    return bool(_THIS_MAIL.search(lowered)) or any(map(lowered.__contains__, _SIGNS))
