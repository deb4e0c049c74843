"""Decides which fields of a record hold its text, its id and its title."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches

from whybase.errors import WhybaseError
from whybase.ingest.sources.formats.atlassian import ISSUE_TEXT
from whybase.ingest.sources.log import Columns, ReadLog, UnreadableError
from whybase.ingest.sources.nested_fields import EACH, Field, spelt
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.profile import PLAIN_LEAD, Profile
from whybase.ingest.sources.tables.column_names import unnumbered
from whybase.ingest.sources.tables.cut_text import CutText

_MAX_LISTED = 8


@dataclass(frozen=True)
class Layout:
    text: list[Field]
    id: Field | None
    title: Field | None
    cause: Field | None
    effect: Field | None
    cuts: dict[Field, CutText]  # by their first column, which stands for them all in `text`

    def described(self, profile: Profile) -> Columns:
        id_, title = (spelt(field or ()) or None for field in (self.id, self.title))
        return Columns(profile.columns, profile.columns_of(self.text), id_, title)


def choose_layout(profile: Profile, wanted: Wanted, log: ReadLog) -> Layout:
    """The fields that the options name, and the likeliest ones for the rest."""
    if wanted.recall:
        wanted = wanted.over(wanted.recall(profile.columns, profile.records))

    def field_named(name: str | None, find: Callable[[str], list[Field]]) -> Field | None:
        if not name:
            return None
        if found := find(name):
            return found[0]
        problem = f'{profile.label} has no field "{name}".'
        if wanted.all_required:
            near = get_close_matches(name, profile.columns, _MAX_LISTED, cutoff=0)
            raise WhybaseError(f"{problem} The nearest are {_listed(near)}.")
        log.note(problem, topic=f"missing {name}")
        return None

    cause = field_named(wanted.cause_field, profile.text_named)
    effect = field_named(wanted.effect_field, profile.text_named)
    if wanted.effect_field and not wanted.cause_field:
        raise WhybaseError("--effect-field needs --cause-field, to say what led to it.")
    if wanted.text_fields:
        text = _named_text(profile, wanted, log)
    else:
        text = _guessed_text(profile, [field for field in (effect, cause) if field], log)
    id_ = field_named(wanted.id_field, profile.named) or profile.likeliest_id()
    return Layout(text, id_, profile.likeliest_title(), cause, effect, profile.cuts)


def _named_text(profile: Profile, wanted: Wanted, log: ReadLog) -> list[Field]:
    found = [field for name in wanted.text_fields for field in profile.text_named(name)]
    if missing := [name for name in wanted.text_fields if not profile.text_named(name)]:
        problem = f'{profile.label} has no field "{missing[0]}".'
        if found and not wanted.all_required:
            log.note(problem, topic=f"missing {missing[0]}")
        elif ranked := profile.ranked():
            longest = spelt(ranked[0])
            advice = f'The longest text is in "{longest}"; pass --text-field {shlex.quote(longest)}'
            raise WhybaseError(f"{problem} {advice}.")
        else:
            raise UnreadableError(f"{problem} Its fields are {_listed(profile.columns)}.")
    return list(dict.fromkeys(found))


def _guessed_text(profile: Profile, stated: list[Field], log: ReadLog) -> list[Field]:
    """`stated` are the fields of the effect and the cause, which are read in any case."""
    ranked = [field for field in profile.ranked() if field not in stated]
    if stated and not ranked:
        return stated[:1]
    if profile.named(ISSUE_TEXT[0]):
        chosen, others = [field for name in ISSUE_TEXT for field in profile.named(name)], []
    else:
        chosen = _plain_winner(profile, ranked)
        others = [spelt(field) for field in ranked if field not in chosen]
    message = f"Taking the text of {profile.label} from {_listed(profile.columns_of(chosen))}."
    if others:
        message += f" There is more in {_listed(others)}: see --text-field."
    log.note(message, topic=f"text in {chosen}")
    return chosen


def _plain_winner(profile: Profile, ranked: list[Field]) -> list[Field]:
    """The field called "text", or else one with far the most words, and repeats of its column."""
    if not ranked:
        raise UnreadableError(
            f"{profile.label} has no field that holds sentences. "
            f"Name one of {_listed(profile.columns)} with --text-field."
        )
    if profile.words_in(conventional := profile.named("text")):
        return conventional
    # A report's own text comes before that of the replies or updates listed in it.
    own = [field for field in ranked if EACH not in field]
    rivals = own if own and profile.is_mostly_filled(own[0]) else ranked
    chosen = profile.named(unnumbered(spelt(rivals[0]))) or rivals[:1]
    runner_up = [field for field in rivals if field not in chosen][:1]
    if profile.words_in(chosen) < PLAIN_LEAD * profile.words_in(runner_up):
        names = list(map(spelt, ranked))
        raise WhybaseError(
            f"{profile.label} has text in several fields: {_listed(names)}. Choose with "
            f"--text-field {shlex.quote(names[0])}, and repeat it to take more."
        )
    return chosen


def _listed(names: list[str]) -> str:
    listed = ", ".join(f'"{name}"' for name in names[:_MAX_LISTED])
    return listed + (" and others" if len(names) > _MAX_LISTED else "")
