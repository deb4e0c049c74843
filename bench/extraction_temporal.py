"""How often our temporal links agree with MEANTIME, where it orders the same two events.

python bench/extraction_temporal.py meantime.tar.xz [--held-out]
"""

import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import click
from defusedxml import ElementTree

from whybase.english.morphology import Morphology
from whybase.ingest.links import Stretch, extract
from whybase.knowledge_base import KnowledgeBase

_NO_SPACE_BEFORE = {",", ".", ";", ":", ")", "'s", "n't", "%"}


class Event(NamedTuple):
    name: str
    sentence: int
    start: int
    word: str


def read_articles(path: Path, held_out: bool) -> Iterator[Element]:
    """Half of the articles: every second one, in the order of their file names."""
    with tarfile.open(path) as archive:
        files = {
            Path(member.name).name: archive.extractfile(member).read()
            for member in archive
            if "intra-doc" in member.name and member.name.endswith(".xml")
        }
    for name in sorted(files)[held_out::2]:
        yield ElementTree.fromstring(files[name])


def read_text(article: Element) -> tuple[list[str], list[Event]]:
    """The sentences, joined again from their tokens, and each word of each event mention."""
    sentences: dict[int, str] = defaultdict(str)
    places = {}
    for token in article.iter("token"):
        number, word = int(token.attrib["sentence"]), token.text or ""
        sentences[number] += " " * bool(sentences[number] and word not in _NO_SPACE_BEFORE)
        places[token.attrib["t_id"]] = (number, len(sentences[number]), word)
        sentences[number] += word
    events = [
        Event(mention.attrib["m_id"], *places[anchor.attrib["t_id"]])
        for mention in article.iter("EVENT_MENTION")
        for anchor in mention
    ]
    return [sentences[number] for number in range(max(sentences) + 1)], events


def read_relations(article: Element) -> dict[tuple[str, str], str]:
    """For two events, whether the first is "before", "after" or "overlapping" the second."""
    relations = {}
    for link in article.iter("TLINK"):
        source, target = link.find("source"), link.find("target")
        if source is not None and target is not None:
            pair = (source.attrib["m_id"], target.attrib["m_id"])
            if link.attrib["reltype"] in ("BEFORE", "IBEFORE"):
                relations[pair], relations[pair[::-1]] = "before", "after"
            elif link.attrib["reltype"] in ("AFTER", "IAFTER"):
                relations[pair], relations[pair[::-1]] = "after", "before"
            else:
                relations[pair] = relations[pair[::-1]] = "overlapping"
    return relations


def judge(article: Element, morphology: Morphology) -> Iterator[tuple[str, str, str]]:
    """For each of our links: its signal, what MEANTIME says of it, and the link itself."""
    texts, events = read_text(article)
    relations = read_relations(article)

    def event_in(sentence: int, start: int, end: int, lemma: str) -> str:
        for event in events:
            if event.sentence == sentence and start <= event.start < end:
                readings = morphology.readings(event.word.lower())
                if lemma in (reading.lemma for reading in readings):
                    return event.name
        return ""

    for link in extract(Stretch(texts, [0] * len(texts)), morphology, None).temporal:
        at = link.sentence
        earlier = event_in(
            at + link.earlier_shift, link.earlier_start, link.earlier_end, link.earlier
        )
        later = event_in(at, link.later_start, link.later_end, link.later)
        shown = f"{link.earlier_phrase} -> {link.later_phrase}: {texts[at]}"
        yield link.signal, relations.get((earlier, later), "unlinked"), shown


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--held-out", is_flag=True, help="Score the half that was kept out of development.")
@click.option("--errors", is_flag=True, help="Print each link that MEANTIME contradicts.")
def main(path: Path, held_out: bool, errors: bool) -> None:
    morphology = KnowledgeBase.open().store.morphology
    verdicts: dict[str, Counter[str]] = defaultdict(Counter)
    for article in read_articles(path, held_out):
        for signal, verdict, shown in judge(article, morphology):
            verdicts[signal][verdict] += 1
            if errors and verdict in ("after", "overlapping"):
                print(verdict, signal, shown)
    verdicts["all"] = sum(verdicts.values(), Counter())
    print(
        "| signal | our links | same order | opposite order | overlapping |\n|---|---|---|---|---|"
    )
    for signal, counts in sorted(verdicts.items(), key=lambda row: row[1].total()):
        cells = [signal, counts.total(), counts["before"], counts["after"], counts["overlapping"]]
        print("|", " | ".join(map(str, cells)), "|")
    same, ordered = verdicts["all"]["before"], verdicts["all"]["before"] + verdicts["all"]["after"]
    print(f"\nagreement {same / ordered:.3f} on the {ordered} pairs that MEANTIME orders")


if __name__ == "__main__":
    main()
