"""Measures matching and grouping against what people coded, and lists rows to be judged.

python bench/answers.py injuries mines.db
python bench/answers.py codes gas.db
python bench/answers.py rows mines.db mines
python bench/answers.py everyday
"""

from collections import Counter, defaultdict
from pathlib import Path

import click

from whybase import KnowledgeBase

# The question, and how MSHA's code for that part of the body begins. The first three were used in
# development.
INJURIES = {
    "back injury": "BACK",
    "eye injury": "EYE",
    "finger laceration": "FINGER",
    "knee injury": "KNEE",
    "ankle sprain": "ANKLE",
    "shoulder injury": "SHOULDER",
    "wrist injury": "WRIST",
}
LARGEST_GROUPS = 30
# Chosen before any answer was seen, and not asked in development.
QUESTIONS = {
    "mines": "causes hand laceration; causes neck pain; effects rock fall; causes lost balance",
    "cabin": "causes anger; effects smoking; causes police called; effects not wearing mask",
    "gas": "causes leak; causes overpressure; effects lightning; effects vibration",
    "software": "causes failed requests; effects migration; causes saturation; effects latency",
    "ntsb": "causes fuel starvation; causes bounce; effects downdraft; causes aborted takeoff",
}
# For the starter. Likewise chosen before it was made.
EVERYDAY = {
    "causes": "riots, impostor syndrome, tantrums, blisters, engine overheating, plane crash, "
    "bruising, static electricity, turbulence, truancy, peeling paint, family "
    "estrangement, fever, jet lag, flight delays, low productivity, motion sickness, "
    "high rent, corrupted files, weeds, hurricane, landslide, osteoporosis, autism, "
    "bankruptcy",
    "effects": "public transport, job promotion, online shopping, grief, online dating, studying "
    "abroad, nuclear power, tariffs, debt, prolonged sitting, winning the lottery, "
    "minimum wage, blue light, prison, salt",
}

file_argument = click.argument("file", type=click.Path(exists=True, path_type=Path))


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@file_argument
@click.option("--first", default=len(INJURIES), help="Ask only this many of the questions.")
def injuries(file: Path, first: int) -> None:
    """How many reports with each code a question explains, and how many of its own have it."""
    with KnowledgeBase.open(file) as kb:
        for question, code in list(INJURIES.items())[:first]:
            found = kb.causes(question).coverage.explained or 0
            coded = kb.causes(question, where=f"body_part like '{code}%'").coverage
            right = coded.explained or 0
            print(
                f"{question:18} explains {right / coded.documents:.1%} of {coded.documents:,};"
                f" {right / found:.1%} of its {found:,} are so coded"
            )


@main.command()
@file_argument
def codes(file: Path) -> None:
    """Learn each large group's CAUSE on every other report, and predict that of the rest."""
    with KnowledgeBase.open(file) as kb:
        coded = kb.sql("SELECT id, json_extract(metadata, '$.CAUSE') AS code FROM documents")
        largest = [answer.phrase for answer in kb.causes(limit=LARGEST_GROUPS, examples=0).answers]
        rows = kb.sql("SELECT DISTINCT document_id, cause FROM document_causes")
    groups_of = defaultdict(list)
    for row in sorted(rows, key=lambda row: row["cause"]):
        if row["cause"] in largest:
            groups_of[row["document_id"]].append(row["cause"])
    seen: dict[str, Counter] = defaultdict(Counter)
    for document in coded[::2]:
        for group in groups_of[document["id"]]:
            seen[group][document["code"]] += 1

    def by_vote(groups: list[str]) -> str:
        votes: Counter = Counter()
        for group in groups:
            votes.update({code: n / seen[group].total() for code, n in seen[group].items()})
        return max(votes, key=votes.__getitem__, default="")

    def by_largest(groups: list[str]) -> str:
        return by_vote([min(groups, key=largest.index)])

    scored = coded[1::2]
    covered = [document for document in scored if groups_of[document["id"]]]
    commonest = Counter(document["code"] for document in scored).most_common(1)[0][1]
    print(f"{len(covered) / len(scored):.1%} covered; commonest code {commonest / len(scored):.1%}")
    for name, predict in (("a vote of its groups", by_vote), ("its largest group", by_largest)):
        right = sum(predict(groups_of[each["id"]]) == each["code"] for each in covered)
        print(
            f"{name}: {right / len(scored):.1%} of all, {right / len(covered):.1%} of the covered"
        )


@main.command()
@file_argument
@click.argument("corpus", type=click.Choice(list(QUESTIONS)))
def rows(file: Path, corpus: str) -> None:
    """The top ten of each question, with the sentence that is shown."""
    with KnowledgeBase.open(file) as kb:
        for question in QUESTIONS[corpus].split("; "):
            command, phrase = question.split(" ", 1)
            print(f"\n# {corpus}: {question}")
            for number, answer in enumerate(getattr(kb, command)(phrase).answers, 1):
                print(
                    f"{number}. {answer.phrase} ({answer.documents}): {answer.evidence[0].sentence}"
                )


@main.command()
def everyday() -> None:
    """The starter's top five for each everyday question."""
    with KnowledgeBase.open() as starter:
        for command, phrases in EVERYDAY.items():
            for phrase in phrases.split(", "):
                answers = getattr(starter, command)(phrase, limit=5).answers
                verdict = " (does not know)" * all(answer.thin for answer in answers)
                print(f"{command} {phrase}{verdict}: {'; '.join(each.phrase for each in answers)}")


if __name__ == "__main__":
    main()
