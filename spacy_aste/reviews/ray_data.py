"""Spread `extract`'s batches over a Ray cluster."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import pyarrow

from ..errors import AsteError, needing_extra
from .arrow import TripletBatches
from .extraction import BATCH_ROWS, Predict
from .journal import BatchTriplets
from .predictor import ModelChoice
from .ray_head import keeping_to_this_machine
from .values import without_half_characters

# Enough for a round's slowest worker to matter little, and few enough to lose little on a stop.
_BATCHES_PER_WORKER = 8
_NO_TELEMETRY = {"RAY_USAGE_STATS_ENABLED": "0", "ORT_DISABLE_TELEMETRY": "1"}


@contextmanager
def ray_predictor(address: str, choice: ModelChoice) -> Iterator[tuple[Predict, int]]:
    """A `Predict` that runs on Ray Data, and how many batches to give it at a time."""
    settings = {name: os.environ.get(name, value) for name, value in _NO_TELEMETRY.items()}
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, settings))
        with needing_extra("ray"):
            import ray
            import ray.data
        local = stack.enter_context(keeping_to_this_machine()) if address == "local" else {}
        try:
            ray.init(
                address,
                logging_level=logging.ERROR,
                log_to_driver=False,
                # Workers on other machines do not inherit this process's environment.
                runtime_env={"env_vars": settings},
                **local,
            )
        except (ConnectionError, ValueError) as error:
            raise AsteError(f"Ray cannot be reached at {address}: {error}") from error
        stack.callback(ray.shutdown)
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = context.print_on_execution_start = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)

        model, on_gpu = choice.model, choice.gpu_id >= 0
        workers = int(ray.cluster_resources().get("GPU" if on_gpu else "CPU", 0))
        if on_gpu and not workers:
            raise AsteError(f"The Ray cluster at {address} has no GPU.")
        function = TripletBatches(
            str(Path(model).resolve()) if Path(model).exists() else model,
            gpu_id=0 if on_gpu else -1,  # Ray shows each worker its own GPU as number 0.
            threshold=choice.threshold,
        )
        yield partial(predict_on_ray, function), _BATCHES_PER_WORKER * max(workers, 1)


def predict_on_ray(function: TripletBatches, batches: list[list[str]]) -> list[BatchTriplets]:
    import ray

    # Ray cuts, joins and reorders batches as it likes, so each text carries its place.
    tables, size = [], 0
    for texts in filter(None, batches):
        safe = pyarrow.array(map(without_half_characters, texts), pyarrow.string())
        tables.append(pyarrow.table({"place": range(size, size + len(texts)), "text": safe}))
        size += len(texts)
    found: dict[int, list] = {}
    if tables:
        on_gpu = function.gpu_id >= 0
        dataset = ray.data.from_arrow(tables).map_batches(
            partial(_find, function),
            batch_size=BATCH_ROWS if on_gpu else None,  # With a GPU, Ray insists on a size.
            batch_format="pyarrow",
            num_gpus=int(on_gpu),
        )
        try:
            for table in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
                found |= {row["place"]: row["triplets"] for row in table.to_pylist()}
        except ray.exceptions.RayError as error:
            cause = str(error).strip().splitlines()[-1]
            raise AsteError(f"A Ray worker failed: {cause}") from error
    in_order = (found[place] for place in range(size))
    return [list(islice(in_order, len(texts))) for texts in batches]


def _find(function: TripletBatches, table: pyarrow.Table) -> pyarrow.Table:
    return function(table).drop_columns("text")
