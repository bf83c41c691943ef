"""An encoder and a head: Docs in, triplets or a loss out."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal

import torch
from numpy import ndarray
from spacy.tokens import Doc
from thinc.api import get_torch_default_device
from torch import Tensor

from ..corpus.seen import SeenText
from ..encoders.batches import Passage, batch_by_length, lay_out, pool_words, read_passages
from ..encoders.encoder import Encoder
from ..encoders.precision import bfloat16_on, has_bfloat16
from ..encoders.threads import avoid_inherited_threads, preparing, within_cpu_quota
from ..encoders.traced_head import TracedHead
from ..errors import AsteError
from ..heads.base import Head, HeadBuilder, WordBatch, WordTriplet, to_device
from ..text.cutters import LATEST_CUTTER
from ..triplet import CharTriplet
from .arcs import read_graph
from .gold import place_gold
from .prediction import decode_passages

BUNDLED = "bundled"
_GPU_BATCH_PIECES = 32768


@dataclass(kw_only=True)
class EncoderSettings:
    name: str = BUNDLED
    transformer_config: dict[str, Any] = field(default_factory=dict)
    # For a new encoder. A stored one keeps the cutter that it was trained with.
    word_cutter: str = LATEST_CUTTER
    frozen: bool = False
    # A few thousand sentences would move the words they hold away from all the others.
    frozen_embeddings: bool = True
    # The encoder's learning rate is the optimizer's. The head's is this many times higher.
    head_rate_scale: float = 5.0
    precision: Literal["auto", "float32"] = "auto"


def named_labels(label: str, known: Sequence[str]) -> list[str]:
    """The `known` labels that `label` comes from: itself, or else those that its name holds."""
    return [label] if label in known else [old for old in known if old.lower() in label.lower()]


class Network:
    """Empty until `assemble` gives it an encoder and labels."""

    encoder: Encoder
    head: Head
    traced: TracedHead

    def __init__(self, settings: EncoderSettings, build_head: HeadBuilder, *, method: str) -> None:
        self.settings = settings
        self.build_head = build_head
        self.method = method
        self.lexicon: dict[str, float] = {}
        self.labels: tuple[str, ...] = ()
        self.seen = SeenText()
        self.device = get_torch_default_device()
        avoid_inherited_threads()

    @property
    def is_ready(self) -> bool:
        return hasattr(self, "head")

    def assemble(self, encoder: Encoder, labels: Sequence[str], head: Head | None = None) -> None:
        """Put a head on the encoder.

        encoder: The encoder to use from now on.
        labels: The sentiments. Bare pairs have none.
        head: One from `new_head` that has its weights. By default, an untrained one.
        """
        head = self.new_head(encoder, labels) if head is None else head
        self.encoder, self.labels = encoder, tuple(labels)
        self.traced = TracedHead(head.to(self.device), encoder.width)
        self.head = head  # Last, since other threads go by `is_ready`.

    def new_head(self, encoder: Encoder, labels: Sequence[str]) -> Head:
        """An untrained head that fits `encoder` and `labels`. Bare pairs need one class."""
        return self.build_head(input_width=encoder.width, n_labels=max(len(labels), 1))

    def adopt_labels(self, labels: Sequence[str]) -> None:
        """Give these `labels` from now on, and no others, keeping all that is learnt.

        A new label starts as the one that it names ("very positive"), or else as the mean of all.
        """
        if labels and set(labels) == set(self.labels):
            return
        weights, known = self.head.state_dict(), self.labels
        sources = [
            [known.index(old) + 1 for old in named_labels(label, known)] for label in labels or [""]
        ]
        for name in (f"{self.head.label_layer}.weight", f"{self.head.label_layer}.bias"):
            layer = weights[name]  # Row 0 is "not a triplet".
            rows = [(layer[rows] if rows else layer[1:]).mean(0) for rows in sources]
            weights[name] = torch.stack([layer[0], *rows])
        head = self.new_head(self.encoder, labels)
        head.load_state_dict(weights)
        if labels and set(labels) < set(known):
            head.calibration = self.head.calibration
        self.assemble(self.encoder, labels, head)

    def copy_weights(self) -> dict[str, Tensor]:
        """All that training can change."""
        return {name: weight.clone() for name, weight in self._trained().state_dict().items()}

    def load_weights(self, weights: dict[str, Tensor]) -> None:
        """Go back to the `weights` that `copy_weights` gave."""
        self._trained().load_state_dict(weights)
        if not self.settings.frozen:
            self.encoder.mark_changed()

    def _trained(self) -> torch.nn.Module:
        return torch.nn.ModuleList(
            [self.head, *([] if self.settings.frozen else [self.encoder.module])]
        )

    def predict(self, docs: Sequence[Doc], threshold: float) -> list[list[CharTriplet]]:
        """For each of `docs`, the triplets that score at least `threshold`."""
        return self.predict_texts([doc.text for doc in docs], threshold, docs=docs)

    def predict_texts(
        self, texts: Sequence[str], threshold: float, *, docs: Sequence[Doc] = ()
    ) -> list[list[CharTriplet]]:
        """For each of `texts`, the triplets that score at least `threshold`.

        docs: The texts' Docs, which only a head that `reads_graph` needs.
        """
        results: list[list[CharTriplet]] = [[] for _ in texts]
        with within_cpu_quota(), torch.no_grad(), self.autocast():
            self._set_mode(train=False)
            for passage, triplets in decode_passages(self, texts, threshold, docs):
                if triplets:
                    results[passage.doc] += self._to_characters(passage, triplets)
        return results

    def loss(self, docs: Sequence[Doc], references: Sequence[Doc]) -> Tensor:
        """The mean loss over the windows of `docs`, whose gold is on `references`."""
        passages = read_passages([doc.text for doc in references], self.encoder.tokenizer)
        gold, _ = place_gold(references, passages, labels=self.labels, head=self.head)
        return self.passage_loss(docs, passages, gold)

    def passage_loss(
        self, docs: Sequence[Doc], passages: Sequence[Passage], gold: Sequence[list[WordTriplet]]
    ) -> Tensor:
        """The mean loss over `passages`.

        docs: The Docs that the passages count in. Only a head that reads a parse looks at them.
        passages: The windows to learn from.
        gold: The triplets of each passage.
        """
        total = torch.zeros((), device=self.device)
        with self.autocast():
            for indices, batch in self.encode(docs, passages, train=True):
                loss = self.head.loss(batch, [gold[index] for index in indices])
                total = total + loss * len(indices) / len(passages)
        if not total.isfinite():
            raise AsteError("The loss is no longer finite. Lower the learning rate.")
        return total

    def encode(
        self, docs: Sequence[Doc], passages: Sequence[Passage], *, train: bool = False
    ) -> Iterator[tuple[list[int], WordBatch]]:
        """Word vectors for the head, batch by batch, with the indices of their passages.

        docs, passages: As for `passage_loss`.
        train: Whether dropout is on and gradients are kept.
        """
        self._set_mode(train=train)
        learning = train and not self.settings.frozen
        if learning:
            embeddings = self.encoder.module.get_input_embeddings()
            embeddings.requires_grad_(not self.settings.frozen_embeddings)
        on_cpu = self.device.type == "cpu"
        int8 = self.settings.precision == "auto"
        pieces = self.head.cpu_batch_pieces if on_cpu else _GPU_BATCH_PIECES
        for indices in batch_by_length(passages, pieces):
            chosen = [passages[index] for index in indices]
            ids = [passage.ids for passage in chosen]
            backend = self.encoder.backend(self.device, train=learning, int8=int8)
            # On a CPU the encoder gains by bfloat16, but the head's small products lose.
            with (
                torch.set_grad_enabled(learning),
                self._mixed_precision(wanted=on_cpu and learning),
            ):
                vectors = backend(ids)
            arrays = self.describe(docs, chosen)
            yield indices, pool_words(vectors, *(to_device(a, self.device) for a in arrays))

    def describe(self, docs: Sequence[Doc], passages: Sequence[Passage]) -> list[ndarray]:
        """What `pool_words` takes after the vectors of `passages`, which count in `docs`."""
        graph = [read_graph(docs, passages, self.lexicon).numpy()] if self.head.reads_graph else []
        return [*lay_out(passages, len(self.encoder.tokenizer.prefix)), *graph]

    def _set_mode(self, *, train: bool) -> None:
        with preparing():
            if self.head.training != train:
                self.head.train(train)
                self.traced.forget_weights()

    def autocast(self) -> AbstractContextManager[None]:
        """Mixed precision for the whole network, on a GPU."""
        return self._mixed_precision(wanted=self.device.type == "cuda")

    def _mixed_precision(self, *, wanted: bool) -> AbstractContextManager[None]:
        wanted = wanted and self.settings.precision == "auto" and self.encoder.takes_bfloat16
        return bfloat16_on(self.device) if wanted and has_bfloat16(self.device) else nullcontext()

    def _to_characters(
        self, passage: Passage, triplets: list[WordTriplet]
    ) -> Iterator[CharTriplet]:
        window = passage.window
        for aspect, opinion, label, score in triplets:
            if window.owns(min(aspect[0], opinion[0]), max(aspect[1], opinion[1])):
                yield CharTriplet.of(
                    window.characters(aspect),
                    window.characters(opinion),
                    self.labels[label] if self.labels else None,
                    score,
                )
