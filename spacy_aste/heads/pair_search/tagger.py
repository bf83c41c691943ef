"""The CRF tagger that prunes the aspect candidates (appendix C)."""

import torch
from torch import Tensor, nn
from torchcrf import CRF

from ..base import WordBatch, WordTriplet
from .spans import Spans, pad_by_sentence

OUTSIDE, BEGIN_ASPECT, IN_ASPECT, BEGIN_OPINION, IN_OPINION = range(5)


def opinion_likelihood(emissions: Tensor) -> Tensor:
    """(B, N): roughly, the probability that each word lies in an opinion."""
    return emissions.softmax(2)[..., BEGIN_OPINION:].sum(2)


class Tagger(nn.Module):
    def __init__(self, input_width: int) -> None:
        super().__init__()
        self.emit = nn.Linear(input_width, 5)
        self.crf = CRF(5, batch_first=True)

    def forward(self, batch: WordBatch) -> Tensor:
        """Emission scores, (B, N, 5)."""
        return self.emit(batch.vectors).float()

    def loss(self, emissions: Tensor, mask: Tensor, gold: list[list[WordTriplet]]) -> Tensor:
        rows = [[OUTSIDE] * mask.shape[1] for _ in gold]
        for row, triplets in zip(rows, gold, strict=True):
            for triplet in triplets:
                for (start, end), tag in (
                    (triplet.opinion, BEGIN_OPINION),
                    (triplet.aspect, BEGIN_ASPECT),
                ):
                    row[start:end] = [tag + (word > start) for word in range(start, end)]
        return -self.crf(emissions, torch.tensor(rows, device=mask.device), mask, reduction="mean")

    @torch.no_grad()
    def viterbi(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The best tags, (B, N). The library's `decode` does this token by token in Python."""
        stay = torch.arange(emissions.shape[2], device=mask.device)
        scores = self.crf.start_transitions + emissions[:, 0]
        pointers = []
        for emission, real in zip(
            emissions.unbind(1)[1:], mask[:, :, None].unbind(1)[1:], strict=True
        ):
            best, previous = (scores[:, :, None] + self.crf.transitions).max(1)
            scores = torch.where(real, best + emission, scores)
            pointers.append(torch.where(real, previous, stay))
        path = [(scores + self.crf.end_transitions).argmax(1, keepdim=True)]
        for previous in reversed(pointers):
            path.append(previous.gather(1, path[-1]))
        return torch.cat(path[::-1], 1).masked_fill(~mask, OUTSIDE)

    @torch.no_grad()
    def propose_aspects(
        self, batch: WordBatch, emissions: Tensor, *, spare: int, gold: Tensor | None = None
    ) -> Spans:
        """Tagged aspects, each also widened by a word, and the `spare` likeliest untagged words.

        `gold` holds rows of (sentence, start, end) to add in training.
        """
        size, length = batch.mask.shape
        tags = self.viterbi(emissions, batch.mask)
        inside = (tags == BEGIN_ASPECT) | (tags == IN_ASPECT)
        continues = nn.functional.pad((tags == IN_ASPECT)[:, 1:] & inside[:, :-1], (1, 0))
        last = inside & ~nn.functional.pad(continues[:, 1:], (0, 1))
        rows = torch.cat([(inside & ~continues).nonzero(), last.nonzero()[:, 1:] + 1], 1)
        if gold is not None:
            rows = torch.cat([rows, gold])
        widenings = rows.new_tensor([[0, 0, 0], [0, -1, 0], [0, 0, 1], [0, -1, 1]])
        rows = (rows[:, None] + widenings).flatten(0, 1)

        likelihood = emissions[..., BEGIN_ASPECT] - emissions[..., OUTSIDE]
        likelihood = likelihood.masked_fill(inside | ~batch.is_content, -torch.inf)
        best = likelihood.topk(min(spare, length), 1)
        sentence, rank = best.values.isfinite().nonzero(as_tuple=True)
        word = best.indices[sentence, rank]
        rows = torch.cat([rows, torch.stack([sentence, word, word + 1], 1)])

        sentence, start, end = rows[(rows[:, 1] >= 0) & (rows[:, 2] <= length)].unbind(1)
        usable = batch.is_content[sentence, start] & batch.is_content[sentence, end - 1]
        keys = ((sentence * length + start) * length + end - 1)[usable].unique()
        keys, mask = pad_by_sentence(keys, keys // length**2, size)
        return Spans(keys // length % length, keys % length + 1, mask)
