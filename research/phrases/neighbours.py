"""Let an entry take after its nearest neighbours among those whose values are known."""

import numpy
import torch

from spacy_aste.encoders.phrases import Floats

_NEIGHBOURS, _TEMPERATURE, _BATCH = 8, 0.04, 2048


def borrow(queries: Floats, keys: Floats, values: Floats) -> tuple[Floats, Floats]:
    """For each query, the mean value of its nearest keys, and the cosine of the nearest."""
    known, borrowed, nearest = torch.from_numpy(keys).bfloat16(), [], []
    for batch in torch.from_numpy(queries).bfloat16().split(_BATCH):
        cosines, rows = (batch @ known.T).topk(_NEIGHBOURS)
        shares = (cosines.float() / _TEMPERATURE).softmax(1).numpy()
        borrowed.append(numpy.einsum("qn,qnv->qv", shares, values[rows.numpy()]))
        nearest.append(cosines[:, 0].float().numpy())
    return numpy.concatenate(borrowed), numpy.concatenate(nearest)


def ramp(values: Floats, low: float, high: float) -> Floats:
    """0 up to `low`, and 1 from `high`."""
    return ((values - low) / (high - low)).clip(0, 1)
