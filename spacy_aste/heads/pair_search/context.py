"""What ties two phrases together, beyond the vector of each."""

import torch
from torch import Tensor, nn

from .pairs import Edges


class PairContext(nn.Module):
    """The maximum over the words between two phrases, and a product of the phrases' vectors.

    Without it, a classifier learns which phrases are valid long before it learns which go together.
    """

    def __init__(self, *, input_width: int, span_width: int, width: int) -> None:
        super().__init__()
        self.between = nn.Linear(input_width, width)
        self.as_aspect = nn.Linear(span_width, width)
        self.as_opinion = nn.Linear(span_width, width)

    def forward(self, words: Tensor, edges: Edges, aspects: Tensor, opinions: Tensor) -> Tensor:
        """(G, P, 2 width) for P pairs in each of G sentences, whose `words` are (G, N, D)."""
        first = edges.aspect_end.minimum(edges.opinion_end)[..., None]
        stop = edges.aspect_start.maximum(edges.opinion_start)[..., None]
        positions = torch.arange(words.shape[1], device=words.device)
        inside = (first <= positions) & (positions < stop)
        between = (self.between(words).relu()[:, None] * inside[..., None]).amax(2)
        return torch.cat([between, self.as_aspect(aspects) * self.as_opinion(opinions)], 2)
