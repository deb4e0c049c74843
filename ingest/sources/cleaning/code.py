"""Takes out blocks of code and stack traces, whose "Caused by" joins frames and not events."""

import re

_FENCE = re.compile(r"^[ \t]*(?:```+|~~~)[\w+# -]*$|```|\{code(?::[^{}\n]*)?\}", re.MULTILINE)
_NO_FORMAT = re.compile(r"\{noformat\}.*?\{noformat\}", re.DOTALL)
# A frame of Java or JavaScript is known even where an export has lost the line breaks.
_INLINE_FRAME = re.compile(
    r"""\bat[ ](?:async[ ]|new[ ])?[\w$./<>]{1,300}[ ]?
        \((?:[^()\s]{1,300}:\d+|Native[ ]Method|Unknown[ ]Source|<anonymous>)\)(?:[ ]~?\[\S+\])?
      | (?<![\w.])[A-Z]\w{0,40}(?:Error|Exception):.{0,300}(?=\n[ \t]+at[ ])
      | \.\.\.[ ]\d+[ ](?:more\b(?![ ][a-z])|common[ ]frames[ ]omitted)""",
    re.VERBOSE,
)
_ERROR_NAME = r"[\w$.]*(?:Exception|Error|Throwable)[\w$]*"
_TRACE_LINE = re.compile(
    rf"""^[ \t]*(?:
        at[ ][\w$`<>+]+\.[\w$.`<>+\[\],]+\(.*\)(?:[ ]in[ ].*:line[ ]\d+)?  # .NET
      | at[ ]\S+:\d+:\d+  # Node
      | (?:from[ ])?\S+\.rb:\d+:in[ ].* | \S+\.go:\d+(?:[ ]\+0x\w+)? | goroutine[ ]\d+[ ]\[.*
      | \#\d+[ ]+(?:0x\w+|\S+\(\d+\):)[ ].*  # gdb, PHP
      | ---[ ]End[ ]of[ ].*stack[ ]trace.* | Exception[ ]in[ ]thread[ ]".*
      | (?:Caused[ ]by:[ ]|Suppressed:[ ]|--->[ ])? \w+\.{_ERROR_NAME}(?::.*)?
      | (?:During[ ]handling[ ]of[ ]the|The)[ ]above[ ]exception.*:
      | (?:Traceback[ ]\(most[ ]recent[ ]call[ ]last\):|File[ ]".*",[ ]line[ ]\d+.*)
        (?:\n[ \t]+\S.*|\nFile[ ]".*)* (?:\n[\w.]+(?::.*)?$)?
    )[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
_MAY_BE_TRACE = (
    "Exception",
    "Error",
    "Traceback",
    "\tat ",
    "  at ",
    "\nat ",
    ".rb:",
    ".go:",
    "\n#",
)


def without_code(text: str) -> str:
    if "{noformat}" in text:
        text = _NO_FORMAT.sub("\n\n", text)
    if "```" in text or "~~~" in text or "{code" in text:
        pieces = _FENCE.split(text)
        # What follows a fence that never closes is kept: it may well be prose.
        text = "\n\n".join(pieces[::2] + pieces[-1:] * (len(pieces) % 2 == 0))
    if any(sign in text for sign in _MAY_BE_TRACE):
        text = _TRACE_LINE.sub("", _INLINE_FRAME.sub("\n\n", text))
    return text
