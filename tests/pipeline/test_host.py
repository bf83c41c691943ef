"""The component among its host's threads, processes and settings."""

import os
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from srsly.msgpack import msgpack_decoders, msgpack_encoders
from torch.distributions import Distribution

from spacy_aste.encoders import threads, tracing
from spacy_aste.heads.base import Head

TEXT = "The pasta was delicious but our waiter was rude."


@pytest.fixture
def three_threads():
    before = torch.get_num_threads()
    torch.set_num_threads(3)
    yield
    torch.set_num_threads(before)


@pytest.mark.parametrize("step", ["load_state_dict", "train"])
def test_threads_that_share_a_fresh_pipeline_get_its_triplets(
    factory, bundled, records_of, monkeypatch, step
):
    def slowly(head, argument):
        if step == "train":
            head.training = argument  # PyTorch, too, sets this before it turns to the layers.
        time.sleep(0.3)
        return getattr(torch.nn.Module, step)(head, argument)

    expected = records_of([bundled(TEXT)])
    monkeypatch.setattr(Head, step, slowly)
    nlp = spacy.blank("en")
    nlp.add_pipe(factory)

    def call(delay):
        time.sleep(delay)
        return nlp(TEXT)

    with ThreadPoolExecutor(8) as pool:
        assert records_of(pool.map(call, [0.1 * i for i in range(8)])) == expected * 8


FORKING = f"""
import multiprocessing, sys, spacy, torch
torch.set_num_threads(2)

def fresh():
    nlp = spacy.blank("en")
    nlp.add_pipe("aste_transformer")
    return nlp

def work(how):
    nlp = fresh() if how == "add_pipe" else spacy.load(sys.argv[1])
    return [triplet.to_dict() for triplet in nlp({TEXT!r})._.triplets]

fresh().to_disk(sys.argv[1])
expected = work("add_pipe")
torch.ones(10**6).sum()  # Starts the threads, even where the quota is one core.
for how in ("add_pipe", "load"):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print(pool.apply_async(work, [how]).get(60) == expected != [])
print(torch.get_num_threads())
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_worker_forked_after_a_prediction_loads_a_pipeline(tmp_path):
    output = subprocess.check_output([sys.executable, "-c", FORKING, tmp_path], text=True)
    assert output.split() == ["True", "True", "2"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_fork_does_not_inherit_another_threads_lock():
    held, done = threading.Event(), threading.Event()

    def hold():
        with threads.preparing():
            held.set()
            done.wait()

    threading.Thread(target=hold).start()
    held.wait()
    if not (child := os.fork()):
        os._exit(0 if threads.preparing().acquire(timeout=5) else 1)
    done.set()
    assert os.waitpid(child, 0)[1] == 0


def test_an_unpickled_pipeline_leaves_the_hosts_settings(bundled, three_threads, monkeypatch):
    data, other_process = pickle.dumps(bundled), os.getpid() + 1
    monkeypatch.setattr(os, "getpid", lambda: other_process)
    assert pickle.loads(data)(TEXT)._.triplets
    assert torch.get_num_threads() == 3
    assert all("get_all" not in vars(hooks) for hooks in (msgpack_encoders, msgpack_decoders))


def test_work_stays_within_the_cpu_quota(train_tiny, sample, three_threads, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 1)
    used = set()
    hook = torch.nn.modules.module.register_module_forward_hook
    nlp = train_tiny("aste_transformer", sample[:2], steps=0)
    with hook(lambda *_: used.add(torch.get_num_threads())):
        nlp(TEXT)
    assert (used, torch.get_num_threads()) == ({1}, 3)


def test_a_first_prediction_draws_none_of_the_hosts_random_numbers(factory):
    nlp, before = spacy.blank("en"), torch.get_rng_state()
    nlp.add_pipe(factory)
    assert nlp(TEXT)._.triplets
    assert torch.get_rng_state().equal(before)


def test_tracing_leaves_distributions_checking_their_arguments(monkeypatch):
    def export(*arguments, **options):
        Distribution.set_default_validate_args(False)  # As PyTorch's does, once in a process.
        raise NotImplementedError

    monkeypatch.setattr(Distribution, "_validate_args", True)
    monkeypatch.setattr(torch.onnx, "export", export)
    with pytest.raises(NotImplementedError):
        tracing.trace(torch.nn.ReLU(), {"x": torch.ones(2)})
    with pytest.raises(ValueError, match="scale"):
        torch.distributions.Normal(0, -1)
