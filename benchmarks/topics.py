"""How often a triplet gets its gold topic: python -m benchmarks.topics

A set's score is the mean, over its topics, of the share of a topic's gold opinions that get it,
among those that the model found. No topic counts as a miss. The examples are drawn from the
training part. It needs the assets of `python -m research workflow fetch all`.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean
from typing import Annotated

import numpy
import typer

from research.phrases.categories import SETS, Categorised, read_categorised
from research.phrases.teachers import encode
from spacy_aste.encoders.phrases import unit
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.pipeline.topics import TopicMatcher, Topics
from spacy_aste.reviews.themes import Mention
from spacy_aste.triplet import CharTriplet, Offsets

EXAMPLES = 5
FLOOR_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
Labelled = list[tuple[Mention, str]]
Sorter = Callable[[Topics], Sequence[int | None]]


def mention_of(triplet: CharTriplet, text: str) -> Mention:
    return Mention(triplet.aspect.cut(text), triplet.opinion.cut(text), triplet.sentiment)


def phrase_of(mention: Mention) -> str:
    return f"{mention.aspect} {mention.opinion}".strip()


def gold_mentions(items: list[Categorised]) -> Labelled:
    return [(mention_of(record.triplets[0], record.text), topic) for record, topic in items]


def found_mentions(items: list[Categorised], model: str) -> Labelled:
    """The model's triplet for each gold opinion that it overlaps, by preference on its aspect."""

    def overlap(one: Offsets, other: Offsets) -> bool:
        return one.start < other.end and other.start < one.end

    texts = list(dict.fromkeys(item.record.text for item in items))
    docs = dict(zip(texts, load_pipeline(model).pipe(texts), strict=True))
    found = []
    for record, topic in items:
        [gold] = record.triplets
        predicted = [triplet.record for triplet in docs[record.text]._.triplets]
        if hits := [t for t in predicted if overlap(t.opinion, gold.opinion)]:
            best = max(hits, key=lambda t: (overlap(t.aspect, gold.aspect), t.score))
            found.append((mention_of(best, record.text), topic))
    return found


def ours(mentions: list[Mention]) -> Sorter:
    return lambda topics: TopicMatcher(topics)(mentions)


def nearest_mean(mentions: list[Mention]) -> Sorter:
    """The floor: the nearest mean of a sentence encoder's vectors. It always gives a topic."""
    vectors = unit(encode(FLOOR_ENCODER, list(map(phrase_of, mentions))))

    def sort(topics: Topics) -> list[int]:
        groups = [[name, *examples] for name, examples in topics.items()]
        phrases = unit(encode(FLOOR_ENCODER, [phrase for group in groups for phrase in group]))
        centres = numpy.add.reduceat(phrases, numpy.cumsum([0, *map(len, groups)])[:-1])
        return (vectors @ unit(centres).T).argmax(1).tolist()

    return sort


def draw_topics(train: Labelled, names: list[str], examples: int, seed: int) -> Topics:
    rng = random.Random(seed)
    pools = {name: [phrase_of(m) for m, topic in train if topic == name] for name in names}
    return {name: rng.sample(pool, min(examples, len(pool))) for name, pool in pools.items()}


def score(sort: Sorter, topics: Topics, labelled: Labelled) -> float:
    names, hits = list(topics), defaultdict(list)
    for index, (_, topic) in zip(sort(topics), labelled, strict=True):
        hits[topic].append(index is not None and names[index] == topic)
    return 100 * mean(map(mean, hits.values()))


def main(
    assets: Path = Path("assets"),
    part: Annotated[str, typer.Option(help="dev or test.")] = "dev",
    model: Annotated[str, typer.Option(help="Or gold, for the gold phrases.")] = "aste_transformer",
    floor: Annotated[bool, typer.Option(help="Also score a sentence encoder.")] = False,
    draws: Annotated[int, typer.Option(help="How often the examples are drawn.")] = 5,
) -> None:
    methods = {"ours": ours, **({"floor": nearest_mean} if floor else {})}
    headings = [f"{method}, {kind}" for method in methods for kind in ("names", "examples")]
    print(f"| Set | Topics | Opinions | {' | '.join(headings)} |")
    rows = []
    for name in SETS:
        items = read_categorised(assets, name, part)
        labelled = gold_mentions(items) if model == "gold" else found_mentions(items, model)
        train = gold_mentions(read_categorised(assets, name, "train"))
        names = sorted({item.topic for item in items})
        row = []
        for method in methods.values():
            sort = method([mention for mention, _ in labelled])
            drawn = [draw_topics(train, names, EXAMPLES, seed) for seed in range(draws)]
            row.append(score(sort, {name: [] for name in names}, labelled))
            row.append(mean(score(sort, topics, labelled) for topics in drawn))
        rows.append(row)
        print(f"| {name} | {len(names)} | {len(labelled):,} |", *(f"{x:.1f} |" for x in row))
    print("| Mean | | |", *(f"{x:.1f} |" for x in numpy.mean(rows, axis=0)))


if __name__ == "__main__":
    typer.run(main)
