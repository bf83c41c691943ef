"""Run a head in ONNX Runtime, where an operation costs a fraction of what it does in PyTorch."""

import json
import logging
import os
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from numpy import ndarray
from torch import Tensor

from ..heads.base import Head
from .batches import pool_words
from .encoder import brief
from .threads import preparing

if TYPE_CHECKING:
    from .runtime import Sessions

FIRST_STAGE = "begin"
# A program holds no weights, so it serves every head with the same signature.
_traced: dict[int, dict[str, bytes]] = {}


def begin_from_pieces(head: Head, cutoff: Any, *pieces: Tensor) -> tuple[Tensor, ...]:
    """The first stage. `pieces` are the arguments of `pool_words`."""
    return head.begin(pool_words(*pieces), cutoff)


def run_program(sessions: "Sessions", inputs: Sequence[ndarray | Tensor]) -> list[ndarray]:
    session = sessions.get(threads=1)
    # Tracing drops the inputs that a stage does not use.
    return session.run(None, {name: inputs[int(name[1:])] for name in sessions.input_names})


class TracedHead:
    """A head's programs, kept in step with its settings and its weights.

    head: Its `traced_settings` may be None, and then there are no programs.
    input_width: The encoder's width.
    """

    def __init__(self, head: Head, input_width: int) -> None:
        self.head, self._input_width = head, input_width
        self.forget_programs()

    @property
    def signature(self) -> int:
        """A checksum of all that a program depends on."""
        shapes = {name: weight.shape for name, weight in self.head.named_parameters()}
        facts = [self.head.stages_version, self._input_width, self._settings(), shapes]
        return zlib.crc32(json.dumps(facts, sort_keys=True).encode())

    def _settings(self) -> list[Any]:
        return [getattr(self.head.settings, name) for name in self.head.traced_settings or ()]

    def adopt(self, signature: int, programs: dict[str, bytes]) -> None:
        """Use stored `programs` for as long as the head has their `signature`."""
        self.forget_programs()
        self._stored[signature] = programs

    def forget_programs(self) -> None:
        """Run in PyTorch until the next `trace`."""
        self._stored: dict[int, dict[str, bytes]] = {}
        self.forget_weights()

    @property
    def programs(self) -> dict[str, bytes]:
        """Each stage's program, if they have been traced for the head as it now is."""
        return self._stored.get(self.signature, {})

    def trace(self) -> None:
        """Make any missing programs. That takes seconds, so a prediction never waits for it."""
        signature = self.signature
        with preparing():
            if self.head.traced_settings is not None and not self.programs:
                if signature not in _traced:
                    _traced[signature] = self._export()
                self.adopt(signature, _traced[signature])

    def _export(self) -> dict[str, bytes]:
        from .head_export import export_head

        try:
            return export_head(self.head, self._input_width)
        except Exception as error:  # The exporter's and the runtime's errors share no other base.
            message = "The head cannot be exported, and runs in PyTorch: %s"
            logging.getLogger("spacy").warning(message, brief(error))
            return {}

    def forget_weights(self) -> None:
        """Call after an update. A fused optimizer leaves no other sign of one."""
        self._state: Any = None
        self._sessions: dict[str, Sessions] = {}
        # Those made in inference mode count no versions, and cannot be trained.
        self._weights = [weight for weight in self.head.parameters() if not weight.is_inference()]

    def prepare(self) -> bool:
        """Bring the programs up to date before `run`, and tell whether there are any."""
        state = os.getpid(), self._settings(), [weight._version for weight in self._weights]
        with preparing():
            if state != self._state:
                from .runtime import Sessions

                weights = self.head.state_dict()
                self._sessions = {n: Sessions(p, weights) for n, p in self.programs.items()}
                self._state = state
            return bool(self._sessions)

    def run(self, name: str, /, *inputs: ndarray | Tensor) -> Sequence[ndarray]:
        """The head's `RunStage`."""
        if sessions := self._sessions.get(name):
            return run_program(sessions, inputs)
        return self.head.run_stage(name, *inputs)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_state": None, "_sessions": {}}
