"""How much of a corpus's gold the models can reach."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..architectures.gold import find_obstacle, place_triplet
from ..architectures.shim import get_network
from ..corpus.files import blank_pipeline
from ..corpus.records import Record
from ..heads.base import Head
from ..heads.transition.oracle import oracle_actions
from ..heads.transition.system import Pair, replay
from ..pipeline.loading import find_extractor
from ..text.windows import word_windows
from ..triplet import CharTriplet


def default_head(factory: str) -> Head:
    """An untrained head with a factory's default settings, which can say what it could learn."""
    nlp = blank_pipeline("en")
    nlp.add_pipe(factory)
    return get_network(find_extractor(nlp).model).build_head(input_width=8, n_labels=1)


def phrase_lengths(record: Record, *, with_aspects: bool) -> Iterator[int]:
    """Each triplet's opinion in the model's words or, `with_aspects`, its longer phrase."""
    windows = word_windows(record.text)
    for triplet in record.triplets:
        for _, words in place_triplet(triplet, windows):
            phrases = (words.aspect, words.opinion) if with_aspects else (words.opinion,)
            yield max(end - start for start, end in phrases)


def find_unaligned(record: Record, head: Head) -> Iterator[tuple[CharTriplet, str]]:
    """The record's triplets that `head` cannot predict exactly, each with the reason."""
    windows = word_windows(record.text)
    for triplet in record.triplets:
        if reason := find_obstacle(triplet, windows, head):
            yield triplet, reason


def oracle_coverage(records: Iterable[Record]) -> tuple[int, int]:
    """How many of the records' gold pairs the transition oracle rebuilds, and how many they are."""
    reached = total = 0
    for record in records:
        windows = word_windows(record.text)
        by_window: dict[int, dict[Pair, Pair]] = defaultdict(dict)
        for triplet in record.triplets:
            for i, words in place_triplet(triplet, windows):
                by_window[i][words.aspect, words.opinion] = triplet.pair
        rebuilt = set()
        for i, pairs in by_window.items():
            is_content = windows[i].is_content
            last = replay(is_content, oracle_actions(is_content, pairs))[-1]
            rebuilt |= {pairs[pair] for pair in last.pairs}
        reached += len(rebuilt)
        total += len({triplet.pair for triplet in record.triplets})
    return reached, total
