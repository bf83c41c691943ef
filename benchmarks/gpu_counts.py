"""Count, on a CPU, what the GPU's path asks of its device. These are counts, not timings."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

import torch
from spacy.language import Language
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode

from spacy_aste.architectures.prediction import decode_packed
from spacy_aste.encoders.packing import ROW_COUNTS
from spacy_aste.pipeline.loading import find_extractor

# The host needs their value, or the size of their result.
_WAITING = {"_local_scalar_dense", "nonzero", "_unique2", "masked_select", "bincount", "equal"}


class _Operations(TorchDispatchMode):
    def __init__(self, counts: Counter) -> None:
        super().__init__()
        self.counts = counts

    def __torch_dispatch__(
        self, operation: Any, _: Any, args: Any = (), kwargs: Any = None
    ) -> object:
        name = operation.overloadpacket.__name__
        by_mask = name in ("index", "index_put_") and any(
            index is not None and index.dtype == torch.bool for index in args[1]
        )
        self.counts.update(operations=not operation.is_view, syncs=name in _WAITING or by_mask)
        return operation(*args, **kwargs or {})


class _Copies(TorchFunctionMode):
    """On a CPU, a copy to the host is no operation at all."""

    def __init__(self, counts: Counter) -> None:
        super().__init__()
        self.counts = counts

    def __torch_function__(
        self, function: Callable, _: Any, args: Any = (), kwargs: Any = None
    ) -> object:
        if function in (torch.Tensor.cpu, torch.Tensor.tolist):
            self.counts.update(syncs=1, copied=args[0].nbytes)
        return function(*args, **kwargs or {})


@torch.no_grad()
def count_call(nlp: Language, texts: list[str]) -> Counter:
    """One call's batches, pieces, operations, syncs, bytes copied to the host and parser steps."""
    network = find_extractor(nlp).network
    backend, counts = network.encoder.packed_backend(network.device), Counter()
    list(decode_packed(network, backend, texts[:1], 0.5, []))  # Whatever is built once.

    def note_batch(_: object, __: object, inputs: dict[str, torch.Tensor]) -> None:
        counts.update(batches=1, padded=inputs["input_ids"].numel())

    with (
        network.encoder.module.register_forward_pre_hook(note_batch, with_kwargs=True),
        patch.object(network.traced, "run", wraps=network.traced.run) as run,
        _Copies(counts),
        _Operations(counts),
    ):
        for passage, _ in decode_packed(network, backend, texts, 0.5, []):
            counts["pieces"] += len(passage.ids)
    counts["steps"] = sum(call.args[0] == "step" for call in run.call_args_list)
    return counts


def gpu_counts(models: dict[str, Language], sentences: list[str]) -> Iterator[str]:
    for name, nlp in models.items():
        network = find_extractor(nlp).network
        if not network.encoder.packed_backend(network.device):
            yield f"{name}: its encoder cannot read packed rows"
            continue
        for texts in (sentences[:1], sentences[:387]):
            n = count_call(nlp, texts)
            steps = f", {n['steps']} parser steps" if n["steps"] else ""
            yield (
                f"{name}, counted for a GPU, {len(texts)} in a call: {n['pieces']:,} pieces padded "
                f"to {n['padded']:,} ({n['padded'] / n['pieces']:.2f}×), {n['batches']} batches, "
                f"{n['operations']} operations, {n['syncs']} syncs, "
                f"{n['copied'] / 1000:,.0f} kB copied to the host{steps}"
            )
    yield f"A packed batch has one of {len(ROW_COUNTS)} shapes"
