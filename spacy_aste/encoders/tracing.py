"""Trace PyTorch code into an ONNX program that names its weights and holds none."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import onnx
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from torch import Tensor, nn
from torch.distributions import Distribution

OPSET = 20


@contextmanager
def plain_pytorch() -> Iterator[None]:
    """Inside, there are no gradients, and no mode of the host's can find its way into a program."""
    with torch.inference_mode(False), torch.no_grad(), torch.autocast("cpu", enabled=False):
        yield


def trace(wrapper: nn.Module, inputs: dict[str, Tensor]) -> bytes:
    """The program of `wrapper`, whose only child has the weights and gives them their names.

    inputs: An example of each argument, in order. Any size that the code leaves open can change.
    """
    arguments, sizes = tuple(inputs.values()), torch.export.ShapesCollection()
    for tensor in arguments:
        sizes[tensor] = dict.fromkeys(range(tensor.ndim), torch.export.Dim.AUTO)
    with _leaving_no_mark():
        program = torch.onnx.export(
            wrapper.eval(),
            arguments,
            dynamic_shapes=sizes.dynamic_shapes(wrapper, arguments),
            input_names=list(inputs),
            opset_version=OPSET,
            optimize=False,
            verbose=False,
        )
        assert program
        # As inputs, the weights are not folded into constants.
        for name in sorted(wrapper.state_dict().keys() & program.model.graph.initializers.keys()):
            weight = program.model.graph.initializers.pop(name)
            weight.name, weight.const_value = name.partition(".")[2], None
            program.model.graph.inputs.append(weight)
        program.optimize()
    ClearMetadataAndDocStringPass()(program.model)  # It holds the paths of the source files.
    model = program.model_proto
    _declare_external(model.graph, first=len(inputs))
    return model.SerializeToString()


def _declare_external(graph: onnx.GraphProto, *, first: int) -> None:
    """Turn the inputs from `first` on into weights that a session is given when it opens."""
    used = {name for node in graph.node for name in node.input}
    for value in graph.input[first:]:
        if value.name in used:
            kind = value.type.tensor_type
            graph.initializer.add(
                name=value.name,
                data_type=kind.elem_type,
                dims=[size.dim_value for size in kind.shape.dim],
                data_location=onnx.TensorProto.EXTERNAL,
                external_data=[{"key": "location", "value": "weights"}],
            )
    del graph.input[first:]


@contextmanager
def _leaving_no_mark() -> Iterator[None]:
    """The exporter warns of things that a user cannot act on, such as a missing torchvision.

    It also stops every distribution in the process from checking its arguments.
    """
    logger = logging.getLogger("torch.onnx")
    level, validates = logger.level, Distribution._validate_args
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.setLevel(level)
        Distribution.set_default_validate_args(validates)
