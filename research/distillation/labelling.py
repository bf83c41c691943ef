"""Have a teacher score the candidate triplets of each gathered sentence."""

from collections.abc import Iterable
from pathlib import Path

import torch

from spacy_aste.architectures.network import Network
from spacy_aste.errors import AsteError
from spacy_aste.heads.base import WordTriplet
from spacy_aste.heads.pair_search import PairSearchHead
from spacy_aste.pipeline.loading import find_extractor, load_pipeline

from .sentences import LABELS, from_line, pack_triplets, read_rows, to_passage, write_rows

# Even unlikely candidates show where a teacher would put a phrase's edges.
LEAST_SCORE = 0.02


def label_parts(teacher: Path, parts: Iterable[Path], output: Path, *, gpu_id: int) -> None:
    """Write a file for each part, unless it has one that is newer than the part and the teacher."""
    network = find_extractor(load_pipeline(str(teacher), gpu_id=gpu_id)).network
    for part in parts:
        path = output / part.name
        if not path.exists() or path.stat().st_mtime < max(
            p.stat().st_mtime for p in (part, teacher)
        ):
            labels = _label([row[1] for row in read_rows(part)], network)
            write_rows(path, map(pack_triplets, labels))


@torch.no_grad()
def _label(lines: list[str], network: Network) -> list[list[WordTriplet]]:
    if not isinstance(head := network.head, PairSearchHead) or network.labels != LABELS:
        raise AsteError(f"A teacher must be an aste_transformer with the labels {list(LABELS)}.")
    head.settings.tau = head.settings.train_tau  # More candidates, at a little more time.
    passages = [to_passage(from_line(line), network.encoder.tokenizer) for line in lines]
    labels: list[list[WordTriplet]] = [[] for _ in lines]
    with network.autocast():
        for indices, batch in network.encode([], passages):
            for index, triplets in zip(indices, head.score_pairs(batch, LEAST_SCORE), strict=True):
                labels[index] = triplets
    return labels
