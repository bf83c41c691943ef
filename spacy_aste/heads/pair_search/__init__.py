"""ASTE-Transformer (Naglik and Lango, 2024)."""

from .head import PairSearchHead
from .ranked import RankedHead
from .settings import PairSearchSettings
from .tagged import TaggedHead

__all__ = ["PairSearchHead", "PairSearchSettings", "build_pair_search_head"]


def build_pair_search_head(
    settings: PairSearchSettings, *, input_width: int, n_labels: int
) -> PairSearchHead:
    kind = RankedHead if settings.ranked_spans else TaggedHead
    return kind(settings, input_width=input_width, n_labels=n_labels)
