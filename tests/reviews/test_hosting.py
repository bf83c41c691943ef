"""Extraction leaves its process as it was, and sends nothing. Ray's processes are mocked here."""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyarrow
import pytest
import ray
import ray.data
import torch
from ray._private import node, ray_constants, resource_and_label_spec, services
from ray._private.accelerators import tpu

from spacy_aste.reviews import arrow, predictor
from spacy_aste.reviews.arrow import TripletBatches
from spacy_aste.reviews.journal import keeping_progress
from spacy_aste.reviews.predictor import ModelChoice
from spacy_aste.reviews.ray_data import predict_on_ray, ray_predictor


@pytest.fixture
def start_head(monkeypatch):
    """The steps of Ray's own start that reach outside, each cut off just before it would."""
    reached = set()

    def start_server(command, *_, **__):
        reached.add(next(word for word in command if word.startswith("--modules-to-load")))
        raise OSError("No process is started in this test.")

    def find_route(*_):
        reached.add("route")
        return "192.0.2.1"

    monkeypatch.setattr(services, "start_ray_process", start_server)
    monkeypatch.setattr(services, "node_ip_address_from_perspective", find_route)
    monkeypatch.setattr(ray_constants, "ENABLE_RAY_CLUSTER", True)
    monkeypatch.setattr(tpu.TPUAcceleratorManager, "get_current_node_num_accelerators", lambda: 4)

    def start(*_, include_dashboard, _node_ip_address, resources, **options):
        reached.clear()
        services.resolve_ip_for_localhost(_node_ip_address)
        head = MagicMock(all_processes={})
        head.get_log_file_names.return_value = None, None
        head._ray_params = MagicMock(dashboard_host="127.0.0.1", dashboard_port=0)
        node.Node.start_api_server(
            head, include_dashboard=include_dashboard, raise_on_failure=False
        )
        find = resource_and_label_spec.ResourceAndLabelSpec._get_current_node_accelerator
        if isinstance(find(0, resources)[0], type | tpu.TPUAcceleratorManager):
            reached.add("TPU")
        start.reached, start.options = set(reached), options

    return start


def test_a_ray_head_that_we_start_reaches_nothing(start_head, monkeypatch):
    start_head(include_dashboard=False, _node_ip_address="127.0.0.1", resources={})
    assert start_head.reached == {"--modules-to-load=UsageStatsHead", "route", "TPU"}

    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setattr(ray, "init", start_head)
    monkeypatch.setattr(ray, "cluster_resources", lambda: {"CPU": 1})
    before = dict(os.environ), services.start_api_server
    with ray_predictor("local", ModelChoice("aste_transformer")):
        assert start_head.reached == set()
    assert start_head.options["runtime_env"]["env_vars"]["ORT_DISABLE_TELEMETRY"] == "1"
    assert (dict(os.environ), services.start_api_server) == before


def test_on_gpus_ray_accepts_the_job_and_rows_keep_their_order(monkeypatch):
    def from_arrow(tables):
        def shuffle(function, *, batch_size, **_):
            rows = pyarrow.concat_tables(tables).to_batches(2)
            done = [function(pyarrow.Table.from_batches([batch])) for batch in reversed(rows)]
            return SimpleNamespace(iter_batches=lambda **_: done)

        # Ray's own `map_batches` checks the arguments.
        dataset = SimpleNamespace(map_batches_internal=shuffle)
        dataset.map_batches = lambda *a, **k: ray.data.Dataset.map_batches(dataset, *a, **k)
        return dataset

    monkeypatch.setattr(ray.data, "from_arrow", from_arrow)
    monkeypatch.setattr(arrow, "_load_once", lambda *_: lambda ts: [[{"aspect": t}] for t in ts])
    batches = [list("abcde"), [], list("fgh")]
    found = predict_on_ray(TripletBatches(gpu_id=0), batches)
    assert [[triplets[0]["aspect"] for triplets in batch] for batch in found] == batches


def test_the_batch_function_gives_the_threads_back_and_never_repeats_a_name(monkeypatch):
    before, during = torch.get_num_threads(), []

    def find(_, texts):
        during.append(torch.get_num_threads())
        return [[] for _ in texts]

    monkeypatch.setattr(predictor, "find_triplets", find)
    function = TripletBatches(threads=before + 1)
    table = function(function(function(pyarrow.table({"text": ["Nice view"]}))))
    assert (during, torch.get_num_threads()) == ([before + 1] * 3, before)
    assert table.column_names == ["text", "input_triplets", "input_input_triplets", "triplets"]


def test_a_worker_loads_a_folder_once_and_again_after_it_is_saved_anew(tmp_path, monkeypatch):
    loaded = []
    monkeypatch.setattr(
        arrow, "Predictor", lambda choice: loaded.append(choice) or (lambda _: [[]])
    )
    (meta := tmp_path / "meta.json").touch()
    for saved in (1, 1, 2):
        os.utime(meta, (saved, saved))
        TripletBatches(str(tmp_path))(pyarrow.table({"text": ["Nice view"]}))
    assert len(loaded) == 2


WORKER = """
import os, pickle, sys

class Watch:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
            os._exit(0)

sys.meta_path.insert(0, Watch())
import pyarrow
pickle.load(sys.stdin.buffer)(pyarrow.table({"text": ["Nice view"]}))
"""


def test_a_fresh_worker_turns_telemetry_off_before_onnx_runtime_loads():
    bare = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    function = pickle.dumps(TripletBatches())
    worker = subprocess.run(
        [sys.executable, "-c", WORKER], input=function, env=bare, capture_output=True
    )
    assert worker.stdout.strip() == b"1", worker.stderr


def test_a_lock_file_that_cannot_be_deleted_while_held_does_not_fail_the_run(tmp_path, monkeypatch):
    unlink = Path.unlink

    def as_on_windows(path, **options):
        if path.suffix == ".lock":
            raise PermissionError(13, "The file is being used by another process")
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    with keeping_progress(tmp_path / "out.csv", model="") as journal:
        journal.add([], [])
    assert not journal.path.exists()
