from dataclasses import dataclass


@dataclass(kw_only=True)
class TransitionSettings:
    """The defaults are the paper's head, small. `docs/training.md` explains each value."""

    unnamed_aspects: bool = False
    word_floor: float = 0.0
    width: int = 128
    lstm_width: int = 64
    embedding_width: int = 32
    dropout: float = 0.2
    base_weight: float = 1.0
    contrastive_weight: float = 1.0
    sentiment_weight: float = 0.0
    explore: bool = True
    graph: bool = False
