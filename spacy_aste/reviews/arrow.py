"""The batch function for Ray, Spark and anything else that passes Arrow tables."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import pyarrow
import torch
from spacy.language import Language

from ..errors import AsteError
from ..pipeline.loading import load_pipeline
from ..triplet import FIELDS
from .extraction import MAX_REVIEW_CHARACTERS
from .predictor import find_triplets
from .writing.parquet import TRIPLET_TYPE

_SPARK_TYPES = {str: "string", int: "long", float: "double"}

Batch = TypeVar("Batch", pyarrow.Table, pyarrow.RecordBatch)


@dataclass(frozen=True)
class TripletBatches:
    """Adds a `triplets` column to an Arrow table or record batch.

    It pickles as these few values. Each worker process loads the pipeline once.
    """

    model: str = "aste_transformer"
    text_column: str = "text"
    gpu_id: int = -1
    # A cluster runs a worker on each core.
    threads: int = 1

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
        triplets = find_triplets(_load_once(self.model, self.gpu_id, self.threads), texts)
        batch = batch.rename_columns(
            ["input_triplets" if name == "triplets" else name for name in names]
        )
        return batch.append_column("triplets", pyarrow.array(triplets, pyarrow.list_(TRIPLET_TYPE)))


@lru_cache(maxsize=2)
def _load_once(model: str, gpu_id: int, threads: int) -> Language:
    torch.set_num_threads(threads)
    return load_pipeline(model, gpu_id=gpu_id)
