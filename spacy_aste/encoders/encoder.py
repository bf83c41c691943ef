"""The transformer: one set of weights, run by PyTorch or by the int8 runtime."""

import json
import logging
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy
import safetensors.torch
import torch
from torch import Tensor

from ..errors import AsteError
from .int8 import Weights, dequantise
from .pieces import PieceTokenizer
from .privacy import downloading_only

if TYPE_CHECKING:
    from transformers import PreTrainedModel

    from .runtime import Int8Runtime

MAX_LENGTH = 256


class Encoder:
    """Holds the weights, and builds each way to run them only when it is first needed."""

    def __init__(
        self,
        config: dict[str, Any],
        tokenizer: PieceTokenizer,
        weights: Weights,
        graph: bytes | None,
    ) -> None:
        self.config = config
        self.tokenizer = tokenizer
        self.width: int = config["width"]
        self._weights = weights
        self._graph = graph  # Empty where the architecture cannot be exported.
        self._module: PreTrainedModel | None = None
        self._runtime: Int8Runtime | None = None

    @classmethod
    def from_pretrained(cls, name: str, overrides: dict[str, Any], *, cutter: str) -> "Encoder":
        """Load a Hugging Face model, by name or from a folder, through spacy-transformers."""
        from spacy_transformers import TransformerModel
        from spacy_transformers.span_getters import get_doc_spans

        layer = TransformerModel(name, get_doc_spans, {"use_fast": True}, dict(overrides))
        try:
            with downloading_only():
                layer.initialize()
        except OSError as error:
            raise AsteError(f"The encoder '{name}' cannot be loaded: {error}") from error
        module, tokenizer = layer.transformer.float(), layer.tokenizer
        module.pooler = None
        positions = getattr(module.config, "max_position_embeddings", MAX_LENGTH + 2) - 2
        pieces = PieceTokenizer(
            tokenizer.backend_tokenizer.to_str(),
            unknown_id=tokenizer.unk_token_id,
            max_length=min(MAX_LENGTH, positions),
            cutter=cutter,
        )
        settings = {**module.config.to_dict(), "_name_or_path": "", "dtype": "float32"}
        config = {"transformer": settings, "width": layer.get_dim("nO")}
        encoder = cls(config, pieces, module.state_dict(), None)
        encoder._module = module
        return encoder

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> "Encoder":
        config = json.loads(files["encoder.json"])
        tokenizer = PieceTokenizer(files["tokenizer.json"].decode(), **config["tokenizer"])
        weights = safetensors.torch.load(files["encoder.safetensors"])
        return cls(config, tokenizer, weights, files.get("encoder.onnx"))

    def to_files(self, *, int8: bool = False) -> dict[str, bytes]:
        """`int8` stores the weights as the runtime takes them, in a quarter of the space."""
        from .runtime import graph_weights

        weights = graph_weights(self.graph, self._weights) if int8 else self._weights
        return {
            "encoder.json": json.dumps(
                {**self.config, "tokenizer": self.tokenizer.settings}
            ).encode(),
            "tokenizer.json": self.tokenizer.definition.encode(),
            "encoder.safetensors": safetensors.torch.save(
                {k: w.cpu().contiguous() for k, w in weights.items()}
            ),
            "encoder.onnx": self.graph,
        }

    @property
    def module(self) -> "PreTrainedModel":
        if self._module is None:
            from transformers import AutoConfig, AutoModel

            module = AutoModel.from_config(AutoConfig.for_model(**self.config["transformer"]))
            module.pooler = None
            module.load_state_dict(dequantise(self._weights))
            self._module = module
        return self._module

    @property
    def graph(self) -> bytes:
        if self._graph is None:
            from .export import export_graph

            try:
                self._graph = export_graph(self.module)
            except (RuntimeError, ValueError, AttributeError) as error:
                logging.getLogger("spacy").warning(
                    "This encoder cannot be exported to int8, and runs in float32: %s", error
                )
                self._graph = b""
        return self._graph

    def mark_changed(self) -> None:
        """Call after an update: the module now holds the only true weights."""
        self._weights = self.module.state_dict()
        self._runtime = None

    def run_torch(self, ids: list[list[int]], *, device: torch.device, train: bool) -> Tensor:
        """The vectors of all pieces, one sequence after another: (ΣT, D)."""
        module = self.module if self.module.device == device else self.module.to(device)  # type: ignore[arg-type]
        if module.training != train:
            module.train(train)
        lengths = numpy.array([len(row) for row in ids])
        real = numpy.arange(lengths.max()) < lengths[:, None]
        padded = numpy.full(real.shape, module.config.pad_token_id or 0)
        padded[real] = list(chain.from_iterable(ids))
        inputs, mask, kept = (
            torch.from_numpy(array).to(device, non_blocking=True)
            for array in (padded, real, numpy.flatnonzero(real))
        )
        states = module(input_ids=inputs, attention_mask=mask).last_hidden_state
        return states.flatten(0, 1).index_select(0, kept)

    def run_int8(self, ids: list[list[int]]) -> Tensor:
        """As `run_torch`, and quickest where `ids` is sorted by length."""
        if self._runtime is None or not self._runtime.is_current:
            from .runtime import Int8Runtime

            self._runtime = Int8Runtime(self.graph, self._weights)
        return self._runtime(ids)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_module": None, "_runtime": None}
