import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whybase.ingest.sources import cleaning
from whybase.ingest.sources.cleaning import (
    PART_BREAK,
    clean_sentences,
    original_to_keep,
    stored_text,
)


def sentences(text):
    return [sentence for _, sentence in clean_sentences(text)]


def cases(*pairs):
    return pytest.mark.parametrize(("text", "expected"), pairs)


@cases(
    ("Ice didn&#39;t cause&nbsp;it.", ["Ice didn't cause it."]),
    ("Ice didn&amp;#39;t cause it.", ["Ice didn't cause it."]),
    ("&lt;p&gt;It &lt;b&gt;froze&lt;/b&gt;&lt;/p&gt;", ["It froze"]),
    (
        "<div>It froze<o:p></o:p></div><style>p {x: 1}</style><!-- no -->Mended",
        ["It froze", "Mended"],
    ),
    ("<p>Flow <2 l/s, told <pat@example.com></p>", ["Flow <2 l/s, told <pat@example.com>"]),
    ("It froze<br>\nIce melted<BR/>Done", ["It froze", "Ice melted", "Done"]),
    ("<p>It froze because of\nthe wind.</p>", ["It froze because of the wind."]),
    ("<p>Due to:</p><ul><li><p>ice</p></li><li>wind</li></ul>", ["Due to: ice, wind."]),
    (
        "<table><tr><td>Caused by ice<td>No<tr><td>Caused by wind<td>Yes</table>",
        ["Caused by wind: Yes"],
    ),
    ("<p>Noted.</p><blockquote type='cite'>Ice caused it.</blockquote>", ["Noted."]),
    (
        "## Notes ##\nIt **froze** in [the yard](http://x.y) near `tank_2`.",
        ["Notes", "It froze in the yard near tank_2."],
    ),
    ("It failed ~~due to ice~~ in May. ![photo](a.png)", ["It failed in May."]),
    (
        "h3. Notes\n*Ice* hit {{pump}} {color:red}two{color} [here|https://x.y] !a.png!",
        ["Notes", "Ice hit pump two here"],
    ),
    ("| Part | Fault |\n|---|---|\n| Pump | worn seal |", ["Part: Fault", "Pump: worn seal"]),
    ("| 7 | Ice caused it | No |", ["7", "Ice caused it", "No"]),
    ("bq. It _froze_ in ```run all``` again.", ["It froze in run all again."]),
    ("A <script> tag broke it.<br>Mended", ["A <script> tag broke it.", "Mended"]),
    ("It fro\xadze\u200b._x000D_\nIt thawed.", ["It froze.", "It thawed."]),
)
def test_markup(text, expected):
    assert sentences(text) == expected


PYTHON = 'Traceback (most recent call last):\n  File "a.py", line 3, in f\n    g()\nKeyError: 1'
OUTLOOK = "From: Pat Doe\nSent: Monday 4 March\nTo: Sam Roe\nSubject: Jam\n\nDust caused the jam."


@pytest.mark.parametrize(
    "noise",
    [
        "```python\nif wet:\n\n    fail()  # caused by rain\n```",
        "{code:java}fail(); // caused by rain{code}",
        "{noformat}\nERROR caused by rain\n{noformat}",
        f"{PYTHON}\nThe above exception was the direct cause of the following exception:\n{PYTHON}",
        "a.b.IOException: shut\n\tat a.B.c(B.java:1)\nCaused by: a.NoFileError\n\t... 3 more",
        "a.b.IOException: shut at a.B.c(B.java:1) Caused by: a.BadError: x at a.B.d(Native Method)",
        "System.NullReferenceException: null\n   at App.Run(String a) in C:\\a.cs:line 4",
        "> Dust caused the jam.\n>\n> > Why?",
        "On Mon, 4 Mar 2024 at 09:00, Pat Doe <\npat@example.com> wrote:\n\n> Dust caused the jam.",
        "\nKind regards,\nPat Doe\nHead of Stores | Acme Ltd\nTel: 01234 567890\n",
        "-- \nPat Doe\nwe win because we care\n",
        "\nThis e-mail is confidential. We are not liable for damage\ncaused by it.\n",
        "Sent from my iPhone",
        "[ ] Caused by ice\n☐ Caused by wind",
        "Caused by ice: No\nCaused by wind? N\nCaused by rain - no\nCause: N/A\nCaused by fog?\nNo",
        "Caused by ice? ☐ Yes ☒ No",
        "Q: Did ice cause it? A: No\nDid wind cause it? No.\nFires caused by it: 0",
        "TypeError: x is null because y is\n    at run (a.js:1:2)\n    at b.js:3:4",
        "Pat wrote:\n> Dust caused the jam.",
        "Am 4.3.2024 schrieb Pat <pat@example.com>:\n> Dust caused the jam.",
        "Get Outlook for iOS<https://example.com/a>",
        "We sent you this email because you have an account.",
        "DISCLAIMER: This e-mail is for one reader. We are not liable for loss caused by it.",
        "Caused by: a.Timeout: late\n\tat a.B.c(B.java:1)",
        "Caused by ice (no)\nCaused by wind [No]",
        "Sent from Yahoo Mail on Android",
        "CAUTION: This email came from outside. Do not click links or open attachments.",
        "This is an automated message.",
        "This e-mail is confidential. Any views are my own.\nIf it came in error, delete it.",
        "Uncaught TypeError: x\n  at async Promise.all (index 0)\n  at a.js:1:2 {\n"
        "  [cause]: Error: shut\n    at TCP.done (node:net:1:2)\n}",
        "TypeError: x is null\nrun@http://a/b.js:1:2\n@http://a/b.js:3:4",
        "Unhandled exception. System.IOException: shut\n   at App.<Main>d__0.MoveNext()",
        "panic: nil map\n\ngoroutine 1 [running]:\nmain.(*A).run(0x0, {0x1})\n\t/a.go:4 +0x1d\n"
        "created by main.main in goroutine 1\n\t/a.go:9 +0x25",
    ],
)
def test_what_is_not_the_writer_s_statement_goes_and_its_neighbours_stay(noise):
    assert sentences(f"It jammed.\n{noise}\nWe cleared it.") == ["It jammed.", "We cleared it."]


@cases(
    (f"Noted.\n\n{OUTLOOK}", ["Noted."]),
    (f"Noted.\n-----Original Message-----\n{OUTLOOK}", ["Noted."]),
    ("Noted.\nOn 4 March at 09:00, Pat wrote:\nDust caused the jam.", ["Noted."]),
    (f"Noted.\n{OUTLOOK}{PART_BREAK}We cleared it.", ["Noted.", "We cleared it."]),
    (f"{OUTLOOK}\n\n{OUTLOOK}", ["Dust caused the jam."]),
    (
        f"Look.\n---------- Forwarded message ---------\n{OUTLOOK}",
        ["Look.", "Dust caused the jam."],
    ),
    (f"FYI\n-----Original Message-----\n{OUTLOOK}", ["FYI", "Dust caused the jam."]),
    ("Noted. On Monday, Pat <pat@example.com> wrote: > Dust caused the jam.", ["Noted."]),
    ("Noted. You are receiving this email because you asked.", ["Noted."]),
    ("Noted. From: Pat Sent: Monday To: Sam Subject: Jam Dust caused it.", ["Noted."]),
    ("Noted.\n##- Please type your reply above this line -##\nDust caused it.", ["Noted."]),
    (f"Thanks,\nSam\n\n{OUTLOOK}", []),
    (f"Regards,\nSam Roe\nSent from my phone\n\n{OUTLOOK}", ["Dust caused the jam."]),
    (f"SAFETY NOTE\nRef: 7\n\n{OUTLOOK}", ["SAFETY NOTE", "Ref: 7", "Dust caused the jam."]),
    (
        f"From: Al\nSent: Friday\nSubject: FW: Jam\n\nOdd.\n\n{OUTLOOK}",
        ["Odd.", "Dust caused the jam."],
    ),
    ("On 4 March at 09:00, Pat wrote:\n> Dust caused the jam.", ["Dust caused the jam."]),
    (
        "Please do not reply. The disk is full because of logs.",
        ["The disk is full because of logs."],
    ),
    ("This is an automated message.\nA virus broke it.", ["A virus broke it."]),
    ("Noted.\nOn Mon, Mar 4, 2024, Pat wrote:\nDust caused the jam.", ["Noted."]),
    ("It leaks.\nThanks\nLast mended on 2024-03-05", ["It leaks.", "Last mended on 2024-03-05"]),
    ("Noted.\nThanks,\nPat\n\nPump Failure", ["Noted.", "Pump Failure"]),
    ("> Dust caused\n> the jam.", ["Dust caused the jam."]),
    (
        "Hi Sam,\nit jammed\nThanks\nDust caused the jam",
        ["Hi Sam,", "it jammed", "Dust caused the jam"],
    ),
)
def test_a_thread_gives_its_newest_message_and_a_forward_gives_both(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    "above",
    ["We spoke to the driver, who said:", "## Findings\nIt was wet.", "The road was wet. " * 300],
)
def test_a_report_s_own_quotation_stays(above):
    text = f"{above}\n\n> The brakes\n> failed.\n\nWe agree."
    assert sentences(text)[-2:] == ["The brakes failed.", "We agree."]


@cases(
    ("Cause: ☐ ice ☒ wind ☒ rain", ["Cause: wind, rain"]),
    ("Cause: ice ☐ wind ☒", ["Cause: wind"]),
    ("Caused by:\n[ ] ice\n[x] wind\n[x] rain", ["Caused by: wind, rain."]),
    ("Caused by ice: No. Caused by wind: Yes.", ["Caused by wind: Yes."]),
    ("It fell due to ice. Injury: No", ["It fell due to ice."]),
    ("It fell due to ice Injury: No", ["It fell due to ice"]),
    ("Notes:\n- ice caused it\n- belt replaced", ["Notes:", "ice caused it", "belt replaced"]),
    ("Caused by ice: No, the yard was dry", ["the yard was dry"]),
    ("Root cause:\nWorn belt\nAction:\nReplaced", ["Root cause: Worn belt", "Action: Replaced"]),
    (
        "It had two causes:\n1. Ice.\n2. High wind.\nIt fell.",
        ["It had two causes: Ice, High wind.", "It fell."],
    ),
    ("It was due to the following\n- ice\n- wind", ["It was due to the following: ice, wind."]),
    ("It was caused by\n- ice\n- wind", ["It was caused by: ice, wind."]),
    (
        "Notes:\n- The belt was worn right through.\n- We fitted one.",
        ["Notes:", "The belt was worn right through.", "We fitted one."],
    ),
)
def test_forms_and_lists(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "If a<b and c>d, R&D sets x[] = 2*3*4 at example.com?a=1&copy=2.",
        "Readings\n> 5 bar caused the trip\n-5 C at dawn",
        "On Monday the inspector wrote:\nIce caused the leak.",
        "From: Bay 1\nTo: Bay 4\nDate: 3 May\nThe load fell.",
        "Root cause: No. 2 pump failed\nCause: No oil\nReason: No-show\nCause: unknown",
        "Was it the wind? No. It was the ice.",
        "Caused by: worn belt\nError: the belt slipped",
        "This message appears because the disk is full.\nYou see it at start-up.",
        "To unsubscribe I had to ring, because the link is dead.\nPlease mend it.",
        "The <title> was empty, so the page broke.",
        "It crashed because retries = 0\nIt hung because enabled=false",
        "This transmission was intended for another aircraft. We climbed.",
        "This communication gap caused a leak of confidential data. We rang.",
        "This message was automatically generated because the pump tripped.",
        "The van of a company registered in England hit ice.",
        "We rang.\nNote from Pat <pat@example.com>:\nThe pump ran dry.",
        "The crew met\n  at 10:15:30",
        "Disclaimer: I am new here.\nThe pump failed because it ran dry.",
        "This email is confidential and went astray because of a typo.\nWe rang them.",
        "If you no longer wish to receive oxygen, the mask comes off.\nPlease unsubscribe me.",
        "Thanks to the rain\nthe match was called off.",
        "``It fell,'' he said, ``at noon.''",
    ],
)
def test_what_only_looks_like_noise_stays(text):
    assert original_to_keep(text, clean_sentences(text)) is None


LINES = [
    *["Pump stopped", "the seal wore out and", "It leaked. We left.", "Cause:", "- ice", "", "No"],
    *["> old", "<p>Wet</p>", "[ ] wind", "Thanks", "```", "1. Open it", "Note: dry", "&amp;"],
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(LINES), max_size=8).map("\n".join))
def test_what_is_stored_gives_the_same_sentences_again(text):
    found = clean_sentences(text)
    assert clean_sentences(stored_text(original_to_keep(text, found), found)) == found


PROSE = "The long spell of wet weather in the spring of that year caused a slip"
PIECES = [
    *[PROSE, f"{PROSE}.", " ", "\n", "\n\n", " at 10:15 ", ": No", "? No.", " - no", "\tN", "- "],
    *["Thanks", "> ", " at a.B.c(B.java:12)", " --- Original Message --- ", "*ice* ", "[x] ", "|"],
    *["Sent from my phone, please excuse ", ". Please do not reply. ", 'File "a", line 1 ', "h2. "],
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.sampled_from(["", PROSE]), st.lists(st.sampled_from(PIECES), max_size=4).map("".join))
def test_the_short_cut_for_plain_prose_changes_no_result(start, rest):
    found = clean_sentences(start + rest)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cleaning, "_is_plain_prose", lambda text: False)
        assert clean_sentences(start + rest) == found
