"""Join two kinds of teacher into one convention.

Narrow teachers learnt the benchmark, which marks the core of a phrase but passes over much. Wide
teachers learnt DMASTE and MEMD, which mark more, in longer phrases. Both vote on whether there is
a triplet, and the narrow ones say where its edges are.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacy_aste.heads.base import SURE, WordTriplet, overlaps
from spacy_aste.text.words import Word

from .sentences import BENCHMARK_SOURCE, Sentence, from_line, read_rows, unpack_triplets

# The narrow teachers' share of the vote: larger in the benchmark's own domains.
_HOME_SOURCES = (BENCHMARK_SOURCE, "restaurant", "laptop")
HOME_SHARE, AWAY_SHARE = 0.7, 0.45
# The most that the wide teachers can give an opinion which the narrow ones pass over.
_WIDE_ALONE = 0.75
_GOLD_COPIES = 3
_LEAST_SCORE = 0.08
_LONGEST_OPINION = 6
# Words that the wide sets put at the start of an opinion, and the benchmark leaves out.
_LEAD_IN = re.compile(
    "a|an|the|is|are|was|were|be|been|am|it|and|very|really|so|too|quite|pretty|extremely|super|"
    "absolutely|just|totally|bit|little|fairly|rather|highly|incredibly|truly|definitely|much|"
    r"also|still|always|somewhat|slightly|way|completely|such|\W.*",
    re.IGNORECASE,
)


@dataclass
class _Group:
    """Candidates that are rival ways to cut one triplet. The likeliest comes first."""

    narrow: list[WordTriplet] = field(default_factory=list)
    wide: list[WordTriplet] = field(default_factory=list)

    def holds(self, triplet: WordTriplet) -> bool:
        first = (self.narrow or self.wide)[0]
        return overlaps(first.aspect, triplet.aspect) and overlaps(first.opinion, triplet.opinion)


def merge_labels(text: Path, *, narrow: Sequence[Path], wide: Sequence[Path]) -> Iterator[Sentence]:
    """`text` is the folder of gathered parts, and the others are folders of teachers' labels."""
    for part in sorted(text.glob("part-*.jsonl.gz")):
        teachers = [read_rows(folder / part.name) for folder in (*narrow, *wide)]
        for (source, line, gold), *rows in zip(read_rows(part), *teachers, strict=True):
            words, labels = from_line(line), list(map(unpack_triplets, rows))
            share = HOME_SHARE if source in _HOME_SOURCES else AWAY_SHARE
            narrow_votes, wide_votes, copies = labels[: len(narrow)], labels[len(narrow) :], 1
            # Where there is gold, it votes in place of the teachers that learnt from it.
            if gold is not None and source == BENCHMARK_SOURCE:
                narrow_votes, copies = [unpack_triplets(gold)], _GOLD_COPIES
            elif gold is not None:
                wide_votes = [unpack_triplets(gold)]
            merged = merge_triplets(words, narrow_votes, wide_votes, share)
            usable = [t for t in merged if t.opinion[1] - t.opinion[0] <= _LONGEST_OPINION]
            # Without its long opinion, a sentence would teach the student to overlook it.
            if all(triplet in usable for triplet in merged if triplet.score >= SURE):
                yield from [Sentence(words, usable)] * copies


def merge_triplets(
    words: list[Word],
    narrow: list[list[WordTriplet]],
    wide: list[list[WordTriplet]],
    narrow_share: float,
) -> list[WordTriplet]:
    """The likeliest triplet comes last."""
    narrow_mean = _average(narrow)
    groups = _group(narrow_mean, _average(wide))
    claimed = [g.narrow[0].opinion for g in groups if narrow_share * _total(g.narrow) >= SURE]
    merged: dict[tuple, WordTriplet] = {}
    for group in groups:
        votes: dict[int, float] = defaultdict(float)
        for members, share in ((group.narrow, narrow_share), (group.wide, 1 - narrow_share)):
            for triplet in members:
                votes[triplet.label] += (
                    share * triplet.score / max(1, sum(t.score for t in members))
                )
        label, score = max(votes, key=votes.__getitem__), sum(votes.values())
        cuts = group.narrow or [_trim(group.wide[0], words, narrow_mean)]
        if not any(overlaps(cuts[0].opinion, opinion) for opinion in claimed):
            score = max(score, _WIDE_ALONE * _total(group.wide) ** 2)
        # Squaring gives most of the score to the likeliest cut.
        total = sum(cut.score**2 for cut in cuts)
        for cut in cuts:
            if (part := score * cut.score**2 / total) >= _LEAST_SCORE:
                merged.setdefault(cut[:2], cut._replace(label=label, score=part))
    kept = [t for t in merged.values() if not _is_owner(t, words, merged.values())]
    return sorted(kept, key=lambda triplet: triplet.score)


def _total(triplets: list[WordTriplet]) -> float:
    return min(1.0, sum(triplet.score for triplet in triplets))


def _is_owner(triplet: WordTriplet, words: list[Word], others: Iterable[WordTriplet]) -> bool:
    """In "the phone's case is flimsy", the opinion is on the case alone."""
    end = triplet.aspect[1]
    return any(
        other.opinion == triplet.opinion and other.aspect[0] == end + 1 and words[end].text == "'s"
        for other in others
    )


def _average(teachers: list[list[WordTriplet]]) -> list[WordTriplet]:
    sums: Counter = Counter()
    for triplets in teachers:
        sums.update({triplet[:3]: triplet.score / len(teachers) for triplet in triplets})
    cuts: dict[tuple, WordTriplet] = {}
    for (aspect, opinion, label), score in sums.most_common():
        known = cuts.get((aspect, opinion), WordTriplet(aspect, opinion, label, 0.0))
        cuts[aspect, opinion] = known._replace(score=known.score + score)
    return sorted(cuts.values(), key=lambda triplet: -triplet.score)


def _group(narrow: list[WordTriplet], wide: list[WordTriplet]) -> list[_Group]:
    groups: list[_Group] = []
    for triplet in narrow:
        if group := next((group for group in groups if group.holds(triplet)), None):
            group.narrow.append(triplet)
        else:
            groups.append(_Group(narrow=[triplet]))
    for triplet in wide:
        # One long opinion can cover two short ones, and speaks for both.
        holders = [group for group in groups if group.holds(triplet)]
        for group in holders:
            group.wide.append(triplet)
        if not holders:
            groups.append(_Group(wide=[triplet]))
    return groups


def _trim(triplet: WordTriplet, words: list[Word], narrow: list[WordTriplet]) -> WordTriplet:
    """Cut a wide opinion as the narrow teachers do for another aspect, or else by rule."""
    for other in narrow:
        if overlaps(other.opinion, triplet.opinion) and not overlaps(other.opinion, triplet.aspect):
            return triplet._replace(opinion=other.opinion)
    start, end = triplet.opinion
    while start < end - 1 and _LEAD_IN.fullmatch(words[start].text):
        start += 1
    return triplet._replace(opinion=(start, end))
