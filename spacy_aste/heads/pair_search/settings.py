from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(kw_only=True)
class PairSearchSettings:
    """The defaults are the paper's head, small. `docs/training.md` explains each value."""

    ranked_spans: bool = False
    unnamed_aspects: bool = False
    span_width: int = 128
    span_boundaries: bool = True
    max_opinion_words: int = 6
    spare_aspects: int = 1
    opinion_floor: float = 0.01
    span_classifier_widths: Sequence[int] = (64,)
    search_widths: Sequence[int] = (96, 64)
    tau: float = 0.7
    train_tau: float = 0.3
    opinions_per_aspect: int = 6
    distance_width: int = 32
    context_width: int = 64
    pair_width: int = 128
    pair_transformer: bool = True
    pair_layers: int = 2
    pair_heads: int = 4
    dropout: float = 0.1
    temperature: float = 0.25
    anchor: float = 0.7
    hard_negatives: int = 4
    focal_gamma: float = 0.0
    crf_weight: float = 0.3
    span_weight: float = 1.0
    matching_weight: float = 1.5
    triplet_weight: float = 2.0
    sentiment_weight: float = 2.0
