"""Precision and recall of an extractor on public data, overall and for each cue.

python bench/extraction_causal.py semeval semeval2010-task8-train.txt [--held-out]
python bench/extraction_causal.py news causal-news-dev.csv [--extractor NAME]
"""

import ast
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click

from whybase.ingest.links import CausalClaim, Stretch, extract
from whybase.ingest.links.extractors import DEFAULT_EXTRACTOR, EXTRACTORS, prepare
from whybase.ingest.sources.decoding import read_text
from whybase.ingest.sources.tables.table import read_table
from whybase.knowledge_base import KnowledgeBase

Span = tuple[int, int]
Link = tuple[Span, Span]  # cause and effect
Fits = Callable[[Span, Span], bool]  # whether a found span counts as a gold one


class Item(NamedTuple):
    text: str
    links: list[Link]  # the gold ones
    marked: tuple[Span, Span] | None = None  # the only two nouns that were judged, if any


def unmark(marked: str) -> tuple[str, dict[str, Span]]:
    """Take the tags out of "a <e1>b</e1>", and say where each tagged stretch now lies."""
    text, starts, spans = "", {}, {}
    for piece in re.split(r"(</?(?:e|ARG|SIG)\d>)", marked):
        if not re.fullmatch(r"</?\w+\d>", piece):
            text += piece
        elif piece[1] == "/":
            spans[piece[2:-1]] = (starts[piece[2:-1]], len(text))
        else:
            starts[piece[1:-1]] = len(text)
    return text, spans


def read_semeval(path: Path, held_out: bool) -> list[Item]:
    items = []
    for number, marked, label in re.findall(r'(\d+)\t"(.*)"\s*\n(.*)', read_text(path)):
        if (int(number) % 4 == 0) == held_out:
            text, spans = unmark(marked)
            roles = re.match(r"Cause-Effect\((e\d),(e\d)\)", label)
            links = [(spans[roles[1]], spans[roles[2]])] if roles else []
            items.append(Item(text, links, (spans["e1"], spans["e2"])))
    return items


def read_news(path: Path) -> list[Item]:
    table = read_table(path, expected=("text",))
    items = []
    for row in table.rows:
        fields = dict(zip(table.names, row.cells, strict=True))
        pairs = [unmark(marked) for marked in ast.literal_eval(fields["causal_text_w_pairs"])]
        links = [(spans["ARG0"], spans["ARG1"]) for _, spans in pairs]
        items.append(Item(pairs[0][0] if pairs else fields["text"], links))
    return items


def holds(found: Span, gold: Span) -> bool:
    return found[0] <= gold[0] and gold[1] <= found[1]


def overlaps(found: Span, gold: Span) -> bool:
    return found[0] < gold[1] and gold[0] < found[1]


def spans_of(claim: CausalClaim) -> Link:
    return (claim.cause_start, claim.cause_end), (claim.effect_start, claim.effect_end)


def predictions(item: Item, claims: list[CausalClaim], fits: Fits) -> dict[Link, str]:
    """The cue of each predicted link. A link takes the gold spans that it fits, if any."""
    candidates = [item.marked, item.marked[::-1]] if item.marked else item.links
    predicted = {}
    for claim in claims:
        cause, effect = spans_of(claim)
        hits = [pair for pair in candidates if fits(cause, pair[0]) and fits(effect, pair[1])]
        for pair in hits or ([] if item.marked else [(cause, effect)]):
            predicted.setdefault(pair, claim.pattern or f"({claim.kind})")
    return predicted


def claims_of(items: list[Item], extractor: str) -> list[list[CausalClaim]]:
    """Each item's links, read on its own. Denials and unknown causes are no links here."""
    prepare(extractor)
    morphology = KnowledgeBase.open().store.morphology
    stretches = (Stretch([item.text], [0]) for item in items)
    found = (extract(stretch, morphology, extractor).causal for stretch in stretches)
    return [[c for c in claims if not (c.cause_unknown or c.negated)] for claims in found]


def report(items: list[Item], extractor: str, fits: Fits, errors: bool) -> None:
    by_item = claims_of(items, extractor)
    made, right = Counter[str](), Counter[str]()
    for item, own in zip(items, by_item, strict=True):
        predicted = predictions(item, own, fits)
        made.update(predicted.values())
        right.update(pattern for pair, pattern in predicted.items() if pair in item.links)
        if errors and set(predicted) != set(item.links):
            gold = [(item.text[slice(*c)], item.text[slice(*e)]) for c, e in item.links]
            print(item.text, "\n   ", gold, [(c.pattern, c.cause, c.effect) for c in own])
    gold_count = sum(len(item.links) for item in items)
    print("| cue | predicted | right | precision | recall |\n|---|---|---|---|---|")
    rows = [(name, count, right[name]) for name, count in made.most_common()]
    for name, count, hits in [*rows, ("all", made.total(), right.total())]:
        print(f"| {name} | {count} | {hits} | {hits / count:.3f} | {hits / gold_count:.3f} |")
    lengths = [
        len(item.text[slice(*span)].split())
        for item, own in zip(items, by_item, strict=True)
        for claim in own
        for span in spans_of(claim)
    ]
    print(f"\n{len(items)} sentences, {gold_count} gold links")
    print(f"F1 {2 * right.total() / (made.total() + gold_count):.3f}")
    print(f"mean span {mean(lengths):.1f} words")


@click.command(help=__doc__)
@click.argument("corpus", type=click.Choice(["semeval", "news"]))
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--held-out", is_flag=True, help="Score the SemEval ids that divide by 4.")
@click.option("--extractor", type=click.Choice(list(EXTRACTORS)), default=DEFAULT_EXTRACTOR)
@click.option("--errors", is_flag=True, help="Print each sentence that is missed or wrong.")
def main(corpus: str, path: Path, held_out: bool, extractor: str, errors: bool) -> None:
    if corpus == "semeval":
        report(read_semeval(path, held_out), extractor, holds, errors)
    else:
        report(read_news(path), extractor, overlaps, errors)


if __name__ == "__main__":
    main()
