"""Start Ray on this machine, so that it talks to nothing else."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch


@contextmanager
def keeping_to_this_machine() -> Iterator[dict[str, Any]]:
    """Call `ray.init("local")` inside this, with the arguments that it yields.

    Ray has no options for most of this. If a later Ray drops a name that is replaced here, the run
    fails before any process starts.
    """
    from ray._private import ray_constants, services

    # Otherwise Ray swaps the loopback address for the one that faces the network.
    loopback = {ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0"}
    with (
        patch.dict(os.environ, loopback),
        patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        # This server starts even without a dashboard and without usage statistics, and its only
        # work then is to ask the clouds' metadata addresses where it runs.
        patch.object(services, "start_api_server", lambda *_, **__: ("", None)),
    ):
        yield {
            "include_dashboard": False,
            "_node_ip_address": "127.0.0.1",
            # Ray would ask Google's metadata address about any TPU that it found.
            "resources": {"TPU": 0},
        }
