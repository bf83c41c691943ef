"""Spread `extract`'s batches over a Ray cluster."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow

from ..errors import AsteError, needing_extra
from .arrow import TripletBatches
from .extraction import Predict
from .journal import BatchTriplets
from .predictor import ModelChoice

# Enough for a round's slowest worker to matter little, and few enough to lose little on a stop.
_BATCHES_PER_WORKER = 8


@contextmanager
def ray_predictor(address: str, choice: ModelChoice) -> Iterator[tuple[Predict, int]]:
    """A `Predict` that runs on Ray Data, and how many batches to give it at a time."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    with needing_extra("ray"):
        import ray
        import ray.data
    local = (
        {"include_dashboard": False, "_node_ip_address": "127.0.0.1"} if address == "local" else {}
    )
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **local)  # type: ignore[arg-type]
    except (ConnectionError, ValueError) as error:
        raise AsteError(f"Ray cannot be reached at {address}: {error}") from error
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    model, on_gpu = choice.model, choice.gpu_id >= 0
    # Ray shows each worker its own GPU as number 0.
    function = TripletBatches(
        str(Path(model).resolve()) if Path(model).exists() else model, gpu_id=0 if on_gpu else -1
    )

    def add_triplets(table: pyarrow.Table) -> pyarrow.Table:
        return function(table).drop_columns("text")

    def predict(batches: list[list[str]]) -> list[BatchTriplets]:
        tables = [
            pyarrow.table(
                {
                    "batch": [i] * len(texts),
                    "text": pyarrow.array(
                        [t.encode(errors="replace") for t in texts], pyarrow.string()
                    ),
                }
            )
            for i, texts in enumerate(batches)
        ]
        dataset = ray.data.from_arrow(tables).map_batches(
            add_triplets, batch_size=None, batch_format="pyarrow", num_gpus=int(on_gpu)
        )
        results: list[BatchTriplets] = [[] for _ in batches]
        try:
            for table in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
                for row in table.to_pylist():  # type: ignore[union-attr]
                    results[row["batch"]].append(row["triplets"])
        except ray.exceptions.RayError as error:
            raise AsteError(
                f"A Ray worker failed: {str(error).strip().splitlines()[-1]}"
            ) from error
        return results

    try:
        workers = int(ray.cluster_resources().get("GPU" if on_gpu else "CPU", 0))
        if on_gpu and not workers:
            raise AsteError(f"The Ray cluster at {address} has no GPU.")
        yield predict, _BATCHES_PER_WORKER * max(workers, 1)
    finally:
        ray.shutdown()
