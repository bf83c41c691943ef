"""The transformer: one set of weights, run by PyTorch or by the int8 runtime."""

import json
import logging
from itertools import cycle, islice
from textwrap import shorten
from typing import TYPE_CHECKING, Any

import safetensors.torch
import torch

from ..errors import AsteError
from .backends import Backend, TorchBackend
from .int8 import Weights, dequantise
from .packing import PackedBackend
from .pieces import PieceTokenizer
from .privacy import downloading_only
from .threads import preparing

if TYPE_CHECKING:
    from transformers import PreTrainedModel

    from .runtime import Int8Backend

_CPU = torch.device("cpu")
_SAMPLE = "The soup was good but we waited an hour for a table and nobody said sorry"
MAX_LENGTH = 256


class Encoder:
    """Holds the weights, and builds each way to run them only when it is first needed."""

    def __init__(
        self,
        config: dict[str, Any],
        tokenizer: PieceTokenizer,
        weights: Weights,
        program: bytes | None,
    ) -> None:
        self.config = config
        self.tokenizer = tokenizer
        self.width: int = config["width"]
        self._weights = weights
        self._program = program  # Empty where the architecture cannot be exported.
        self._module: PreTrainedModel | None = None
        self._int8: Int8Backend | None = None
        self._can_pack: bool | None = None

    @classmethod
    def from_pretrained(cls, name: str, overrides: dict[str, Any], *, cutter: str) -> "Encoder":
        """Load a Hugging Face model through spacy-transformers, and check that it runs.

        name: The model's name on the Hub, or its folder.
        overrides: Settings that replace those of the model's config.
        cutter: The name of the word cutter to read text with.
        """
        try:
            with downloading_only():
                encoder = cls._load(name, overrides, cutter)
            encoder._try_out()
        except AsteError:
            raise
        except OSError as error:
            raise AsteError(f"The encoder '{name}' cannot be loaded: {error}") from error
        except Exception as error:  # Each architecture fails in a way of its own.
            raise AsteError(
                f"The encoder '{name}' cannot be used. Choose a text encoder of BERT's kind, with "
                f"no decoder, such as FacebookAI/roberta-base. It failed with: {brief(error)}"
            ) from error
        return encoder

    @classmethod
    def _load(cls, name: str, overrides: dict[str, Any], cutter: str) -> "Encoder":
        from spacy_transformers import TransformerModel
        from spacy_transformers.span_getters import get_doc_spans

        layer = TransformerModel(name, get_doc_spans, {"use_fast": True}, dict(overrides))
        layer.initialize()
        module, tokenizer = layer.transformer.float(), layer.tokenizer
        module.pooler = None
        # XLNet gives -1 for "no limit".
        positions = getattr(module.config, "max_position_embeddings", -1) - 2
        pieces = PieceTokenizer(
            tokenizer.backend_tokenizer.to_str(),
            unknown_id=tokenizer.unk_token_id,
            max_length=min(MAX_LENGTH, positions) if positions > 0 else MAX_LENGTH,
            cutter=cutter,
        )
        settings = {**module.config.to_dict(), "_name_or_path": "", "dtype": "float32"}
        config = {"transformer": settings, "width": layer.get_dim("nO")}
        encoder = cls(config, pieces, module.state_dict(), None)
        encoder._module = module
        return encoder

    @torch.no_grad()
    def _try_out(self) -> None:
        device, ids = self.module.device, _sample_ids(self.tokenizer)[:2]
        self.backend(device)(ids)
        try:
            with torch.autocast(device.type, torch.bfloat16):
                self.backend(device)(ids)
        except RuntimeError:  # The first DeBERTa masks with a number that bfloat16 cannot hold.
            self.config["bfloat16"] = False

    @property
    def takes_bfloat16(self) -> bool:
        return self.config.get("bfloat16", True)

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> "Encoder":
        """The reverse of `to_files`. `files` has each file's content under its name."""
        config = json.loads(files["encoder.json"])
        tokenizer = PieceTokenizer(files["tokenizer.json"].decode(), **config["tokenizer"])
        weights = safetensors.torch.load(files["encoder.safetensors"])
        return cls(config, tokenizer, weights, files.get("encoder.onnx"))

    def to_files(self, *, int8: bool = False) -> dict[str, bytes]:
        """`int8` stores the weights as the runtime takes them, in a quarter of the space."""
        from .runtime import program_weights

        weights = program_weights(self.program, self._weights) if int8 else self._weights
        return {
            "encoder.json": json.dumps(
                {**self.config, "tokenizer": self.tokenizer.settings}
            ).encode(),
            "tokenizer.json": self.tokenizer.definition.encode(),
            "encoder.safetensors": safetensors.torch.save(
                # Copies, because safetensors refuses tied weights.
                {k: w.cpu().contiguous().clone() for k, w in weights.items()}
            ),
            "encoder.onnx": self.program,
        }

    @property
    def module(self) -> "PreTrainedModel":
        """The transformer in PyTorch."""
        with preparing():
            if self._module is None:
                from transformers import AutoConfig, AutoModel

                module = AutoModel.from_config(AutoConfig.for_model(**self.config["transformer"]))
                module.pooler = None
                module.load_state_dict(dequantise(self._weights))
                self._module = module
            return self._module

    @property
    def program(self) -> bytes:
        """The transformer in ONNX, without its weights. Empty where it cannot be exported."""
        with preparing():
            if self._program is None:
                self._program = self._export()
            return self._program

    def forget_program(self) -> None:
        """Trace anew when it is next needed."""
        self._program = self._int8 = None

    def _export(self) -> bytes:
        from .export import export_program

        module = self.module
        try:
            return export_program(module, _sample_ids(self.tokenizer))
        except Exception as error:  # The exporter's and the runtime's errors share no other base.
            logging.getLogger("spacy").warning(
                "This %s encoder cannot be exported to int8, and runs in float32: %s",
                module.config.model_type,
                brief(error),
            )
            return b""

    def backend(
        self, device: torch.device = _CPU, *, train: bool = False, int8: bool = False
    ) -> Backend:
        """A function from piece ids to vectors. Ask for it anew after the weights have changed.

        device: Where it runs.
        train: Whether it is for training, with dropout.
        int8: Use ONNX Runtime where that is possible: on a CPU, and not for training.
        """
        if int8 and device.type == "cpu" and not train and self.program:
            return self.int8_backend()
        return TorchBackend(self.module, device, train=train)

    def packed_backend(self, device: torch.device) -> PackedBackend | None:
        """The backend for predicting on a GPU, unless the architecture cannot read packed rows."""
        with preparing():
            backend = PackedBackend(self.module, device, train=False)
            if self._can_pack is None:
                self._can_pack = backend.agrees_on(_sample_ids(self.tokenizer))
            return backend if self._can_pack else None

    def int8_backend(self) -> "Int8Backend":
        """The backend for predicting on a CPU. It needs a `program`."""
        with preparing():
            if self._int8 is None or not self._int8.is_current:
                from .runtime import Int8Backend

                self._int8 = Int8Backend(self.program, self._weights)
            return self._int8

    def mark_changed(self) -> None:
        """Call after an update: the module now holds the only true weights."""
        self._weights = self.module.state_dict()
        self._int8 = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_module": None, "_int8": None}


def _sample_ids(tokenizer: PieceTokenizer) -> list[list[int]]:
    """Sequences from the shortest to the longest that the encoder is given."""
    pieces = [piece for word in _SAMPLE.split() for piece in tokenizer.encode_word(word)]
    lengths = (min(length, tokenizer.max_pieces) for length in (1, 9, 9, 9, MAX_LENGTH))
    return [
        [*tokenizer.prefix, *islice(cycle(pieces), start, start + length), *tokenizer.suffix]
        for start, length in enumerate(lengths)
    ]


def brief(error: Exception) -> str:
    return shorten(str(error) or type(error).__name__, 200, placeholder="...")
