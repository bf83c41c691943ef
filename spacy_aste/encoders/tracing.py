"""Trace PyTorch code into an ONNX program that names its weights and holds none."""

import io
import warnings

import onnx
import torch
from torch import Tensor, nn


def trace(wrapper: nn.Module, inputs: dict[str, Tensor], axes: dict[str, dict[int, str]]) -> bytes:
    """The program of `wrapper`, whose only child has the weights and gives them their names.

    inputs: An example of each argument, in order.
    axes: For each argument, a name for each axis whose size can change.
    """
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            wrapper.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            dynamo=False,  # The newer exporter's encoder takes 1.1 to 1.6 times as long to run.
            opset_version=20,
            input_names=list(inputs),
            dynamic_axes=axes,
            # These two keep every weight apart and under its own name.
            do_constant_folding=False,
            keep_initializers_as_inputs=True,
        )
    model = onnx.load_from_string(buffer.getvalue())
    graph = model.graph
    arguments = [value for value in graph.input if value.name in inputs]
    del graph.input[len(arguments) :]
    renamed = {name: name.partition(".")[2] for name in wrapper.state_dict()}
    for tensor in graph.initializer:
        if tensor.name in renamed:
            tensor.name = renamed[tensor.name]
            onnx.external_data_helper.set_external_data(tensor, location="weights")
            tensor.ClearField("raw_data")
    for node in graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]
    return model.SerializeToString()
