"""Keep the libraries behind the encoder from reporting to their makers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType

_NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"
# Without it, Transformers asks a service to convert the model and to open a pull request.
_NO_CONVERSION = "DISABLE_SAFETENSORS_CONVERSION"


@cache
def import_onnxruntime() -> ModuleType:
    """ONNX Runtime with its telemetry off, unless the user has chosen. Import it no other way."""
    user_has_chosen = _NO_TELEMETRY in os.environ
    os.environ.setdefault(_NO_TELEMETRY, "1")
    import onnxruntime

    if not user_has_chosen:
        # The variable comes too late where the host program imported ONNX Runtime first.
        onnxruntime.disable_telemetry_events()
    return onnxruntime


@contextmanager
def downloading_only() -> Iterator[None]:
    """Inside, the Hugging Face libraries fetch a model's files and report nothing."""
    from huggingface_hub import constants

    # Its variable is read once, at an import that may be long past.
    was_disabled, constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_TELEMETRY, True
    user_has_chosen = _NO_CONVERSION in os.environ
    os.environ.setdefault(_NO_CONVERSION, "1")
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY = was_disabled
        if not user_has_chosen:
            os.environ.pop(_NO_CONVERSION, None)
