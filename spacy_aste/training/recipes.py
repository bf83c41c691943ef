"""How fast and how long a model learns a user's gold."""

from typing import NamedTuple

from ..architectures.network import BUNDLED, Network
from ..pipeline.scoring import ByText
from .tuning import trust_in

_BASE_WIDTH = 768
# The best rate times the number of weights that learn is about the same for both bundled encoders.
_RATE_TIMES_WEIGHTS = 2700


class Recipe(NamedTuple):
    encoder_rate: float
    head_rate: float = 1e-3
    batch_words: int = 384
    epochs: float = 12
    least_steps: int = 150
    hidden_share: float = 0.0  # The share of the pieces that training reads as unknown.


def choose_recipe(network: Network, gold: ByText, *, has_learnt: bool) -> Recipe:
    """The settings that suit a model and the size of its gold.

    network: The prepared network.
    gold: What it is to learn.
    has_learnt: Whether its head was trained before.
    """
    if not has_learnt or network.settings.name != BUNDLED:
        # A wider encoder forgets sooner.
        return Recipe(5e-5 if network.encoder.width >= _BASE_WIDTH else 2e-4)
    # Its habits give way only to a high rate, and a long run learns the gold by heart.
    module = network.encoder.module
    rate = _RATE_TIMES_WEIGHTS / module.num_parameters(exclude_embeddings=True)
    return Recipe(
        encoder_rate=rate * (1 + trust_in(gold)) / 2,
        head_rate=5e-4,
        batch_words=850,
        epochs=8,
        least_steps=40,
        hidden_share=0.1,
    )
