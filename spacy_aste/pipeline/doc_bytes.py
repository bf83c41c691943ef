"""Make `Doc.to_bytes` and `from_bytes` quick, since `n_process` calls both for every Doc.

srsly looks for its msgpack hooks among all entry points and registered functions, up to six times
a Doc. That takes longer than our model does for a review.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import catalogue
from srsly.msgpack import msgpack_decoders, msgpack_encoders


@cache
def remember_msgpack_hooks() -> None:
    for hooks in (msgpack_encoders, msgpack_decoders):
        hooks.get_all = _until_a_registration(hooks.get_all)  # type: ignore[method-assign]


def _until_a_registration(search: Callable[[], dict[str, Any]]) -> Callable[[], dict[str, Any]]:
    last: tuple[dict, dict[str, Any]] = {}, {}

    def remembered() -> dict[str, Any]:
        nonlocal last
        if last[0] != catalogue.REGISTRY:
            last = catalogue.REGISTRY.copy(), search()
        return last[1].copy()

    return remembered
