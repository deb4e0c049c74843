"""Takes out blocks of code and stack traces, whose "Caused by" joins frames and not events."""

import re

_FENCE = re.compile(r"^[ \t]*(?:```+|~~~)[\w+# -]*$|```|\{code(?::[^{}\n]*)?\}", re.MULTILINE)
_FENCED_WORDS = re.compile(r"(?<=\w )``(`[^`\n]{1,40}`)``")
_NO_FORMAT = re.compile(r"\{noformat\}.*?\{noformat\}", re.DOTALL)
# A frame of Java or JavaScript is known even where an export has lost the line breaks.
_INLINE_FRAME = re.compile(
    r"""at[ ](?<!\wat[ ])(?:async[ ]|new[ ])?[\w$./<>]{1,300}[ ]?
        \((?:(?![\d:]+\))[^()\s]{1,300}:\d+|Native[ ]Method|Unknown[ ]Source
            |<anonymous>|index[ ]\d+)\)
        (?:[ ]~?\[\S+\])? (?:[ ]\{$)? (?:\s+\.\.\.[ ]\d+[ ](?:more|common[ ]frames[ ]omitted))?""",
    re.MULTILINE | re.VERBOSE,
)
_ERROR = r"[\w$.]*(?:Exception|Error|Throwable)[\w$]*"
_TRACE_LINE = re.compile(
    rf"""\n[ \t]*(?:
        # Java and .NET
        (?:Caused[ ]by:[ ]|Suppressed:[ ]|--->[ ]|Unhandled[ ][Ee]xception[.:][ ])?
        \w++\.{_ERROR}(?:[ ]\(\w+\))?(?::.*)?
      | at[ ][\w$`<>+]+\.[\w$.`<>+|\[\],]+\(.*\)(?:[ ]in[ ].*:line[ ]\d+)?
      | ---[ ]End[ ]of[ ].*stack[ ]trace.* | Exception[ ]in[ ]thread[ ]".*
      | \.\.\.[ ]\d+[ ](?:more|common[ ]frames[ ]omitted)
      | Caused[ ]by:[ ].*(?=\n[ \t]+at[ ]\S+\()
        # JavaScript, and any error above its first frame
      | (?:Uncaught[ ](?:\(in[ ]promise\)[ ])?|\[cause\]:[ ])?
        \w*(?:Error|Exception)(?:[ ]\[\w+\])?:.*(?=\n[ \t]+at[ ]|\n\S*@\S+:\d+:\d)
      | (?:at[ ](?:async[ ])?[^\s\d]|[^\s@]*+@)\S*:\d+:\d+(?:[ ]\{{)? | \}}
        # Python
      | (?:Traceback[ ]\(most[ ]recent[ ]call[ ]last\):|File[ ]".*",[ ]line[ ]\d+.*)
        (?:\n[ \t]+\S.*|\nFile[ ]".*)* (?:\n[\w.]+(?::.*)?$)?
      | (?:During[ ]handling[ ]of[ ]the|The)[ ]above[ ]exception.*:
        # Go, where each function stands above its file
      | (?:panic|fatal[ ]error):[ ].*(?=(?:\n.*){{0,3}}\ngoroutine[ ]) | \[signal[ ]SIG.*
      | goroutine[ ]\d+[ ]\[.* | (?:(?:created[ ]by[ ].*|[\w./*-]++\(.*\))\n[ \t]*)?
        \S+\.go:\d+(?:[ ]\+0x\w+)?
        # Ruby, PHP and gdb
      | (?:from[ ])?\S+\.rb:\d+:in[ ].* | \#\d+[ ]+(?:0x\w+|\S+\(\d+\):)[ ].*
    )[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)


def without_code(text: str) -> str:
    if "{" in text or ("`" in text and "```" in text) or "~" in text:
        pieces = _FENCE.split(_FENCED_WORDS.sub(r"\1", _NO_FORMAT.sub("\n\n", text)))
        prose = pieces[::2]
        if len(pieces) % 2 == 0:  # what follows a fence that never closes may well be prose
            prose.append(pieces[-1])
        text = "\n\n".join(prose)
    text = _TRACE_LINE.sub("\n", text)
    if "(" in text:
        text, frames = _INLINE_FRAME.subn("\n\n", text)
        if frames:  # the errors between them now have lines of their own
            text = _TRACE_LINE.sub("\n", text)
    return text
