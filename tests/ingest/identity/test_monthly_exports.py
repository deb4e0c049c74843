"""A year of exports, handled as people handle them, equals one build of the last versions."""

import random
import shutil

import pytest

from whybase.ingest import check

PARTS = ["pump", "valve", "belt", "boiler", "crane", "ladder", "cable", "drain", "hoist", "fan"]
FAULTS = ["leaked", "seized", "snapped", "overheated", "stalled", "cracked", "jammed", "burst"]
CAUSES = ["frost", "rust", "dust", "vibration", "overload", "wear", "damp", "a surge", "rodents"]


def new_report(rng, number):
    text = f"The {rng.choice(PARTS)} in bay {number} {rng.choice(FAULTS)} because of "
    return {"id": f"T-{number}", "status": "open", "text": f"{text}{rng.choice(CAUSES)}."}


def edited(rng, report):
    cause = f"{report['text'].partition(' because of ')[0]} because of {rng.choice(CAUSES)}."
    changes = [
        {"status": "closed" if report["status"] == "open" else "open"},
        {"text": cause},
        {"text": f"{report['text']} An engineer called."},
    ]
    return report | rng.choice(changes)


def as_csv(rng, reports):
    columns, separator = rng.sample(["id", "status", "text"], 3), rng.choice(",;\t")
    lines = [columns, *([report[column] for column in columns] for report in reports)]
    return "".join(separator.join(line) + "\n" for line in lines)


@pytest.mark.parametrize("seed", range(4))
def test_twelve_monthly_exports(desk, public_tables, seed):
    rng, reports, exports, waiting = random.Random(seed), [], [], []
    for month in range(12):
        recent = range(max(len(reports) - 8, 0), len(reports))
        for place in recent:
            if rng.random() < 0.4:
                reports[place] = edited(rng, reports[place])
        reports += [new_report(rng, len(reports) + n) for n in range(rng.randint(2, 4))]
        exported = reports[recent.start :]
        exports.append(rng.sample(exported, len(exported)))
        name = rng.choice([f"in/{rng.random()}.csv", f"in/export {month}.csv", "in/latest.csv"])
        if desk.folder / name in waiting:
            desk.build(waiting)
            waiting = []
        waiting.append(desk.save(name, as_csv(rng, exports[-1])))
        if month < 11 and rng.random() < 0.25:
            continue  # it is read with next month's
        desk.build(rng.choice([waiting[::-1], desk.folder / "in"]))
        waiting = []
        if rng.random() < 0.5:
            name = rng.choice(["in/latest.csv", f"in/again {month}.csv"])
            assert desk.read(name, as_csv(rng, rng.choice(exports))).added == 0
        if rng.random() < 0.4:
            old = rng.choice(sorted((desk.folder / "in").iterdir()))
            assert desk.build(old.rename(old.with_name(f"renamed {month}.csv"))).added == 0
        if rng.random() < 0.25:
            (desk.folder / str(month)).mkdir()
            desk.file = shutil.move(desk.file, desk.folder / str(month) / "kb.db")
    desk.build(reports, desk.folder / "one.db")
    assert public_tables(desk.file) == public_tables(desk.folder / "one.db")
    assert check(desk.file, workers=1).problems == []


@pytest.mark.parametrize("seed", range(3))
def test_files_built_from_some_months_each_merge_into_the_last_versions(desk, public_tables, seed):
    rng, reports = random.Random(seed), []
    files = [desk.folder / f"{name}.db" for name in "abc"]
    for month, file in enumerate(rng.sample(files * 2, 6)):
        # No edit is undone here: a merge lets a version that either file has superseded lose.
        reports = [
            report | {"status": f"seen in {month}"} if rng.random() < 0.4 else report
            for report in reports
        ]
        reports += [new_report(rng, len(reports) + n) for n in range(3)]
        desk.read(f"{month}.csv", as_csv(rng, reports), file)
    desk.merge(*rng.sample(files, 3))
    assert desk.build(desk.folder / "2.csv").added == 0
    desk.build(reports, desk.folder / "one.db")
    assert public_tables(desk.file) == public_tables(desk.folder / "one.db")
