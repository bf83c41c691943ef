"""Have a teacher label gathered sentences, with the probability of each triplet."""

from pathlib import Path

from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.loading import find_extractor, load_pipeline

from .sentences import read_lessons, write_lessons

# Even an unlikely triplet tells a student what was nearly said.
LEAST_SCORE = 0.1


def label_parts(teacher: Path, text: Path, output: Path, *, gpu_id: int) -> None:
    """Write a file for each part, unless it has one that is newer than the part and the teacher."""
    nlp = load_pipeline(str(teacher), gpu_id=gpu_id)
    network = find_extractor(nlp).network
    for part in sorted(text.glob("*.jsonl.gz")):
        path = output / part.name
        if not path.exists() or path.stat().st_mtime < max(
            p.stat().st_mtime for p in (part, teacher)
        ):
            texts = [record.text for record in read_lessons(part)]
            found = network.predict([nlp.make_doc(text) for text in texts], LEAST_SCORE)
            write_lessons(path, map(Record, texts, found))
