"""The Thinc wrapper around a `Network`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import safetensors.torch
import srsly
import torch
from spacy.tokens import Doc
from thinc.api import Model, Optimizer, Shim

from ..encoders.threads import within_cpu_quota
from . import storage
from .network import Network


class NetworkShim(Shim):
    """Updates with PyTorch's fused AdamW, which takes a sixth of the time of Thinc's Adam.

    The Thinc optimizer supplies the settings and their schedules.
    """

    _model: Network

    def __call__(self, inputs: Any, is_train: bool) -> tuple[Any, Callable[..., Any]]:
        if not is_train:
            return self._model.predict(*inputs), lambda gradient: None
        with within_cpu_quota():
            loss = self._model.loss(*inputs)

        @within_cpu_quota()
        def backprop(gradient: float) -> None:
            if loss.requires_grad:  # Not so where the batch had no words.
                (loss * gradient).backward()

        return loss.item(), backprop

    @within_cpu_quota()
    def finish_update(self, optimizer: Optimizer) -> None:
        """Take one step with the gradients so far, at the settings of `optimizer`."""
        network = self._model
        if not network.is_ready:
            return
        adam = self._adam_for(optimizer)
        parameters = [
            p for group in adam.param_groups for p in group["params"] if p.grad is not None
        ]
        if not parameters:
            return
        for group in adam.param_groups:
            group["lr"] = optimizer.learn_rate * group["rate_scale"]
            group["betas"], group["eps"] = (optimizer.b1, optimizer.b2), optimizer.eps
            group["weight_decay"] = optimizer.L2
        if optimizer.grad_clip:
            torch.nn.utils.clip_grad_norm_(parameters, optimizer.grad_clip, foreach=True)
        adam.step()
        adam.zero_grad()
        network.traced.forget_weights()
        if not network.settings.frozen:
            network.encoder.mark_changed()

    def _adam_for(self, optimizer: Optimizer) -> torch.optim.AdamW:
        network = self._model
        owner, head, adam = self._optimizer or (None, None, None)
        if adam is None or owner is not optimizer or head is not network.head:
            scale = network.settings.head_rate_scale
            groups = [{"params": list(network.head.parameters()), "rate_scale": scale}]
            if not network.settings.frozen:
                groups.append(
                    {
                        "params": list(network.encoder.module.to(network.device).parameters()),
                        "rate_scale": 1.0,
                    }
                )
            adam = torch.optim.AdamW(groups, fused=True)
            self._optimizer = (optimizer, network.head, adam)
        return adam

    def dump_moments(self, optimizer: Optimizer) -> bytes:
        """The state of the Adam that stands in for `optimizer`, for a checkpoint."""
        state = self._adam_for(optimizer).state_dict()["state"]
        return safetensors.torch.save(
            {
                f"{i}.{name}": value.cpu()
                for i, values in state.items()
                for name, value in values.items()
            }
        )

    def load_moments(self, optimizer: Optimizer, data: bytes) -> None:
        """Go on with `optimizer` from the `data` that `dump_moments` gave."""
        state: dict[int, dict[str, torch.Tensor]] = defaultdict(dict)
        for key, value in safetensors.torch.load(data).items():
            index, name = key.split(".")
            state[int(index)][name] = value
        adam = self._adam_for(optimizer)
        adam.load_state_dict(adam.state_dict() | {"state": state})

    def to_device(self, device_type: str, device_id: int) -> None:
        self._model.device = torch.device("cpu" if device_type == "cpu" else f"cuda:{device_id}")
        if self._model.is_ready:
            self._model.head.to(self._model.device)

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps(storage.to_files(self._model) if self._model.is_ready else {})

    def from_bytes(self, data: bytes) -> "NetworkShim":
        if files := srsly.msgpack_loads(data):
            storage.from_files(self._model, files)
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_optimizer": None}


def wrap_network(network: Network) -> Model:
    """`network` as a model: it predicts from (docs, threshold), and trains on (docs, gold)."""
    return Model(network.method, _forward, shims=[NetworkShim(network)])


def get_network(model: Model) -> Network:
    """The network inside a `model` that `wrap_network` made."""
    return model.shims[0]._model


def _forward(
    model: Model, inputs: tuple[Sequence[Doc], Any], is_train: bool
) -> tuple[Any, Callable]:
    return model.shims[0](inputs, is_train)
