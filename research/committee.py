"""Have several teachers label the same text, and join their labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_aste.corpus.records import Record
from spacy_aste.heads.pair_search.overlap import drop_overlapping
from spacy_aste.pipeline.loading import find_extractor, load_pipeline
from spacy_aste.training.tuning import tune
from spacy_aste.triplet import CharTriplet

from .distillation.labelling import LEAST_SCORE
from .distillation.lessons import SURE
from .distillation.sentences import read_lessons, write_lessons


def label_text(teacher: Path, text: Path, dev: Sequence[Record], *, gpu_id: int) -> Path:
    """The file of a teacher's labels, which is made unless it is newer than both its sources.

    text: A file of lessons without labels.
    dev: Gold for calibration, by which the scores of unlike teachers can be averaged.
    """
    path = teacher.with_name(f"labels-{text.name}")
    if not path.exists() or path.stat().st_mtime < max(p.stat().st_mtime for p in (text, teacher)):
        tune(nlp := load_pipeline(str(teacher), gpu_id=gpu_id), dev)
        texts = [record.text for record in read_lessons(text)]
        found = find_extractor(nlp).network.predict_texts(texts, LEAST_SCORE)
        write_lessons(path, map(Record, texts, found))
    return path


def join_labels(files: Sequence[Path]) -> Iterator[Record]:
    """The committee's labels, from each teacher's file for the same text."""
    for records in zip(*map(read_lessons, files), strict=True):
        yield Record(records[0].text, vote([record.triplets for record in records]))


def vote(readings: Sequence[Sequence[CharTriplet]]) -> list[CharTriplet]:
    """A triplet's score is its mean over the teachers' `readings`, with 0 where one lacks it.

    A pair keeps its likeliest sentiment, and rival ways to cut a phrase keep the likeliest.
    """
    totals: dict[CharTriplet, float] = defaultdict(float)
    for triplet in (triplet for reading in readings for triplet in reading):
        totals[triplet._replace(score=0)] += triplet.score
    best = {
        triplet.pair: triplet._replace(score=round(total / len(readings), 3))
        for triplet, total in sorted(totals.items(), key=lambda item: item[1])
    }
    return drop_overlapping([triplet for triplet in best.values() if triplet.score >= SURE])
