"""The batch function for Ray, Spark and anything else that passes Arrow tables."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import pyarrow
import torch

from ..errors import AsteError
from ..triplet import FIELDS
from .extraction import MAX_REVIEW_CHARACTERS
from .predictor import ModelChoice, Predictor
from .writing.parquet import TRIPLET_TYPE

_SPARK_TYPES = {str: "string", int: "long", float: "double"}
_ONE_CALL = threading.Lock()

Batch = TypeVar("Batch", pyarrow.Table, pyarrow.RecordBatch)


@dataclass(frozen=True)
class TripletBatches:
    """Adds a `triplets` column to an Arrow table or record batch.

    It pickles as these few values. Each worker process loads the pipeline once.

    model: A factory's name, an installed pipeline or a pipeline's folder.
    text_column: The column with the reviews.
    gpu_id: The GPU to use, or -1 for the CPU.
    threads: PyTorch's threads during a call. A cluster runs a worker on each core.
    threshold: The least score of a triplet, in place of the model's own.
    """

    model: str = "aste_transformer"
    text_column: str = "text"
    gpu_id: int = -1
    threads: int = 1
    threshold: float | None = None

    # The new column's type, for Spark's `mapInArrow`.
    SPARK_COLUMN = "triplets array<struct<{}>>".format(
        ",".join(f"{name}:{_SPARK_TYPES[kind]}" for name, kind in FIELDS.items())
    )

    def __call__(self, batch: Batch) -> Batch:
        names = batch.schema.names
        if self.text_column not in names:
            raise AsteError(f"There is no column {self.text_column!r}. The columns: {names}.")
        texts = [
            text or "" for text in batch[self.text_column].cast(pyarrow.large_string()).to_pylist()
        ]
        for number, text in enumerate(texts, 1):
            if len(text) > MAX_REVIEW_CHARACTERS:
                raise AsteError(
                    f"Row {number} of a batch, {text[:40]!r}…, has {len(text):,} characters. "
                    f"The limit is {MAX_REVIEW_CHARACTERS:,}."
                )
        with _using_threads(self.threads):
            choice = ModelChoice(self.model, self.gpu_id, self.threshold)
            predictor = _load_once(choice, _time_saved(self.model))
            triplets = pyarrow.array(predictor(texts), pyarrow.list_(TRIPLET_TYPE))
        return batch.rename_columns(_making_way(names)).append_column("triplets", triplets)

    @classmethod
    def spark_schema(cls, schema: Any) -> Any:
        """The result's `StructType`, for a Spark DataFrame whose `schema` is given."""
        from pyspark.sql.types import StructField, StructType

        renamed = zip(_making_way(schema.names), schema, strict=True)
        kept = [StructField(name, f.dataType, f.nullable, f.metadata) for name, f in renamed]
        added: Any = StructType.fromDDL(cls.SPARK_COLUMN)
        return StructType([*kept, *added])


@lru_cache(maxsize=2)
def _load_once(choice: ModelChoice, time_saved: int | None) -> Predictor:
    """Workers outlive a job, so a folder that was saved anew must be loaded anew."""
    return Predictor(choice)


def _time_saved(model: str) -> int | None:
    meta = Path(model, "meta.json")
    return meta.stat().st_mtime_ns if meta.exists() else None


def _making_way(names: list[str]) -> list[str]:
    """An earlier run's triplets get a free name. To Spark, case makes no name different."""
    taken, free = {name.lower() for name in names}, "input_triplets"
    while free in taken:
        free = f"input_{free}"
    return [free if name.lower() == "triplets" else name for name in names]


@contextmanager
def _using_threads(threads: int) -> Iterator[None]:
    """The number belongs to the whole process, so calls take turns, and each puts it back."""
    with _ONE_CALL:
        before = torch.get_num_threads()
        torch.set_num_threads(threads)
        try:
            yield
        finally:
            torch.set_num_threads(before)
