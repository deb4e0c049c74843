"""The exports of Qualtrics and SurveyMonkey, whose headers take two or three rows."""

from collections.abc import Sequence

from whybase.ingest.sources.tables.column_names import name_key

MAX_SURVEY_ROWS = 3
_IMPORT_IDS = ('{"ImportId"', "{'ImportId'")
# SurveyMonkey's second row has these under a question that has no parts.
_OPEN_ANSWER = "openendedresponse"
_WHOLE_ANSWERS = ("response", _OPEN_ANSWER)


def survey_header(rows: Sequence[list[str]]) -> tuple[list[str], int] | None:
    """The column names and the number of rows that they take, if a survey starts at these rows."""
    if len(rows) < 2:
        return None
    names, second = rows[:2]
    keys, second_keys = list(map(name_key, names)), list(map(name_key, second))
    for height, row in enumerate(rows[1:MAX_SURVEY_ROWS], 2):
        ids = sum(cell.startswith(_IMPORT_IDS) for cell in row)
        if 0 < ids <= len(list(filter(None, names))):  # a title above them has fewer cells
            return names, height
    pairs = set(zip(keys, second_keys, strict=False))
    if pairs & {("responseid", "responseid"), ("v1", "responseid")}:
        return names, 2  # Qualtrics without the row of import ids, and its legacy export
    lacks_an_id = ("respondentid", "") in pairs
    if _OPEN_ANSWER in second_keys or (lacks_an_id and "collectorid" in keys):
        return _with_parts(names, second), 2
    return None


def _with_parts(questions: list[str], parts: list[str]) -> list[str]:
    """Each column's question and part. A question with several stands only above the first."""
    names, question = [], ""
    for column in range(max(len(questions), len(parts))):
        question = "".join(questions[column : column + 1]) or question
        part = "".join(parts[column : column + 1])
        names.append(question if name_key(part) in ("", *_WHOLE_ANSWERS) else f"{question} {part}")
    return names
