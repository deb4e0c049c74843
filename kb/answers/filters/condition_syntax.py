"""Splits a `--where` condition into fields, literals, SQL's own words and bracketed parts."""

import re
from decimal import Decimal
from typing import NamedTuple

from whybase.answers.filters.fields import Field, fields_by_key, find_field, no_field
from whybase.database.caching import cached
from whybase.database.store import Store
from whybase.errors import WhybaseError


class Quoted(NamedTuple):
    text: str


# A str is a keyword, a function's name or an operator, in lower case.
Item = Field | Quoted | Decimal | str | list["Item"]

_MAX_NESTING = 50
# A field may be called "In", but must then be quoted.
KEYWORDS = {"and", "or", "not", "in", "is", "like", "between", "null", "true", "false"}
_COMPARING = {"=", "==", "!=", "<>", "<", "<=", ">", ">=", "glob"} | KEYWORDS - {"and", "or"}
_TOKEN = r"""
      (?P<skipped> \s+ | --.* | /\*(?s:.*?)\*/ )
    | (?P<quoted> '(?:[^']|'')*' | "(?:[^"]|"")*" | ‘[^’]*’ | “[^”]*” )
    | (?P<name> `[^`]*` | \[[^\]]*\] )
    | (?P<field> _*(?:FIELDS)(?![\w(]|\.\w) )
    | (?P<date> (?: \d{4}-\d\d?-\d\d? | \d{4}-[01]\d | \d\d?/\d\d?/\d{2,4} | \d{4}/\d\d/\d\d )\b )
    | (?P<number> (?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?(?!\w) )
    | [\w.]+ | [<>=!]= | <> | << | ->> | >> | -> | \|\| | .
"""


def parse(store: Store, condition: str) -> list[Item]:
    """The condition's items, with a nested list for each bracketed part."""
    tokens = [found for found in _tokeniser(store).finditer(condition) if not found["skipped"]]
    words = ["", *(found[0].lower() for found in tokens), ""]
    levels: list[list[Item]] = [[]]
    for found, before, word, after in zip(tokens, words, words[1:], words[2:], strict=False):
        if word == "(" and len(levels) < _MAX_NESTING:
            levels.append([])
        elif word == ")" and len(levels) > 1:
            levels[-2].append(levels.pop())
        elif word in "();'\"`[":
            raise unreadable(f"{word} is out of place, or never closed")
        elif before in ("as", "collate"):  # cast(year as text)
            levels[-1].append(word if word.isalpha() else Quoted(word))
        else:
            is_listed = len(levels) > 1 and levels[-2][-1:] == ["in"]
            is_operand = is_listed or before in ("=", "==", "!=", "<>", "like")
            levels[-1].append(_item(store, found, is_operand, after in _COMPARING))
    if len(levels) > 1:
        raise unreadable("( is never closed")
    return levels[0]


def unreadable(problem: object) -> WhybaseError:
    return WhybaseError(
        f"--where cannot be read: {problem}. Write one SQL condition, such as "
        "\"year >= 2010 and state = 'Ohio'\". `info` lists the fields."
    )


def _item(store: Store, found: re.Match[str], is_operand: bool, is_compared: bool) -> Item:
    token = found[0]
    match found.lastgroup:
        case "date":  # SQL would subtract or divide, and compare with the result
            raise WhybaseError(f"A date needs quotes in --where: '{token}'.")
        case "number":
            return Decimal(token)
        case "quoted":
            # SQL's two kinds of quotes are easily mixed up, so go by where they stand.
            text = token[1:-1].replace(token[0] * 2, token[0])
            may_be_field = is_compared or (token[0] in '"“' and not is_operand)
            return (find_field(store, text) if may_be_field else None) or Quoted(text)
        case "field" | "name":
            name = token if found["field"] else token[1:-1]
            if field := find_field(store, name):
                return field
            raise no_field(store, name)
    return {"==": "=", "<>": "!="}.get(token, token.lower())


@cached
def _tokeniser(store: Store) -> re.Pattern[str]:
    """A pattern for one token. It lists the fields' names, since those may hold spaces."""
    keys = (key for key in fields_by_key(store).keys() - KEYWORDS if any(map(str.isalpha, key)))
    names = (r"[\s_]+".join(map(re.escape, key.split())) for key in sorted(keys, key=len)[::-1])
    return re.compile(_TOKEN.replace("FIELDS", "|".join(names)), re.IGNORECASE | re.VERBOSE)
