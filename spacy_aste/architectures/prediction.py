"""Run a network over texts, in the quickest way that its device and its parts allow."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

import numpy
import torch
from spacy.tokens import Doc

from ..encoders.batches import Passage, batch_by_length, read_passages, stream_passages
from ..encoders.packing import PackedBackend, batch_in_order
from ..encoders.traced_head import FIRST_STAGE, begin_from_pieces
from ..heads.base import WordTriplet, to_device, to_host

if TYPE_CHECKING:
    from .network import Network

Decoded = Iterator[tuple[Passage, list[WordTriplet]]]

# With fewer batches, one thread would idle for long while another ends its last.
_BATCHES_PER_THREAD = 4
_LEAST_BATCH_PIECES, _MOST_BATCH_PIECES = 256, 2048  # Larger ones fall out of the CPU's cache.


def decode_passages(
    network: "Network", texts: Sequence[str], threshold: float, docs: Sequence[Doc]
) -> Decoded:
    """Each passage of `texts`, in any order, with its triplets that score at least `threshold`.

    docs: The texts' Docs, which only a head that reads a graph needs.
    """
    encoder = network.encoder
    if network.device.type != "cpu":
        if network.head.has_halves and (packed := encoder.packed_backend(network.device)):
            return decode_packed(network, packed, texts, threshold, docs)
    elif network.settings.precision == "auto" and encoder.program and network.traced.prepare():
        return _decode_traced(network, texts, threshold, docs)
    return _decode_plainly(network, texts, threshold, docs)


def _decode_plainly(
    network: "Network", texts: Sequence[str], threshold: float, docs: Sequence[Doc]
) -> Decoded:
    passages = read_passages(texts, network.encoder.tokenizer)
    for indices, batch in network.encode(docs, passages):
        with torch.inference_mode():  # Not for the encoder, which may build its module.
            found = network.head.decode(batch, threshold)
        yield from zip((passages[index] for index in indices), found, strict=True)


def _decode_traced(
    network: "Network",
    texts: Sequence[str],
    threshold: float,
    docs: Sequence[Doc],
) -> Decoded:
    """All in ONNX Runtime. Each thread takes a batch from its pieces to its triplets."""
    head, run, backend = network.head, network.traced.run, network.encoder.int8_backend()
    cutoff = numpy.array(head.cutoff, numpy.float32)

    def decode(batch: list[Passage], threads: int) -> Decoded:
        vectors = backend.vectors([passage.ids for passage in batch], threads)
        begun = run(FIRST_STAGE, cutoff, vectors, *network.describe(docs, batch))
        return zip(batch, head.finish(begun, len(batch), threshold, run), strict=True)

    passages, threads = read_passages(texts, network.encoder.tokenizer), torch.get_num_threads()
    share = sum(len(passage.ids) for passage in passages) // (_BATCHES_PER_THREAD * threads)
    pieces = min(max(share, _LEAST_BATCH_PIECES), _MOST_BATCH_PIECES)
    batches = [[passages[i] for i in indices] for indices in batch_by_length(passages, pieces)]
    if threads == 1 or len(batches) <= max(threads // 4, 1):  # The threads share each batch.
        for batch in batches:
            yield from decode(batch, threads)
        return
    with ThreadPoolExecutor(threads) as pool:
        for decoded in pool.map(partial(decode, threads=1), batches):
            yield from decoded


def decode_packed(
    network: "Network",
    backend: PackedBackend,
    texts: Sequence[str],
    threshold: float,
    docs: Sequence[Doc],
) -> Decoded:
    """For a GPU. While it runs a batch, the host finishes the last one and reads the next."""
    head, traced = network.head, network.traced
    traced.prepare()
    passages = stream_passages(texts, network.encoder.tokenizer)

    def launch(batch: list[Passage]) -> Sequence[torch.Tensor]:
        vectors = backend([passage.ids for passage in batch])
        arrays = (to_device(array, network.device) for array in network.describe(docs, batch))
        return begin_from_pieces(head, head.cutoff, vectors, *arrays)

    batches = batch_in_order(passages, head.gpu_batch_pieces)
    batch = next(batches, None)
    running = launch(batch) if batch else ()
    while batch:
        following = next(batches, None)
        begun = to_host(head.narrow(running))
        running = launch(following) if following else ()
        yield from zip(batch, head.finish(begun, len(batch), threshold, traced.run), strict=True)
        batch = following
