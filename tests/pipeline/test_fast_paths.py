"""The traced heads and the GPU's packed batches give what plain PyTorch gives."""

import json
import pickle

import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste.architectures import prediction
from spacy_aste.encoders import head_export, traced_head
from spacy_aste.encoders.batches import Passage
from spacy_aste.encoders.packing import ROW_COUNTS, ROW_PIECES, batch_in_order
from spacy_aste.pipeline.loading import find_extractor
from spacy_aste.reviews.predictor import find_triplets

pytestmark = pytest.mark.traces

HEADS = {
    "aste_transformer": {"ranked_spans": True, "unnamed_aspects": True, "tau": 0.3},
    "trans_aste": {"unnamed_aspects": True, "word_floor": 0.05},
}
STAGES = {"aste_transformer": {"begin"}, "trans_aste": {"begin", "step", "push", "label"}}


@pytest.fixture(scope="module")
def trained(factory, train_tiny, sample):
    nlp = train_tiny(factory, sample[:4], steps=40, head=HEADS[factory], encoder={"frozen": True})
    find_extractor(nlp).network.traced.trace()
    return nlp


@pytest.fixture
def nlp(trained):
    return pickle.loads(pickle.dumps(trained))


@pytest.fixture
def network(nlp):
    return find_extractor(nlp).network


@pytest.fixture(scope="module")
def texts(sample):
    return [*(record.text for record in sample[:12]), "", "Good", "the good food and " * 40]


@pytest.fixture
def no_tracing(monkeypatch):
    monkeypatch.setattr(traced_head, "_traced", {})
    monkeypatch.setattr(traced_head.TracedHead, "_export", lambda _: pytest.fail("It traced."))


def scores(decoded):
    with torch.no_grad():
        return {
            (passage.doc, passage.window.starts[0], *triplet[:3]): triplet.score
            for passage, triplets in decoded
            for triplet in triplets
        }


def assert_agrees_with_pytorch(network, texts):
    network.predict_texts(["Good"], 0.0)
    found = scores(prediction.decode_passages(network, texts, 0.0, []))
    assert found
    assert found == pytest.approx(
        scores(prediction._decode_plainly(network, texts, 0.0, [])), abs=0.0011
    )
    return found


def test_every_stage_is_traced_and_agrees_with_pytorch(factory, network, texts):
    assert network.traced.programs.keys() == STAGES[factory]
    assert_agrees_with_pytorch(network, texts)


@pytest.mark.parametrize("lang", ["en", "xx"])
def test_the_bundled_heads_have_their_programs(factory, lang):
    assert spacy.blank(lang).add_pipe(factory).network.traced.programs.keys() == STAGES[factory]


def test_a_text_gives_the_same_alone_and_in_a_batch(network, texts):
    alone = [network.predict_texts([text], 0.0)[0] for text in texts]
    assert network.predict_texts(texts, 0.0) == alone


def test_strings_give_the_records_that_docs_give(nlp, texts, records_of):
    find_extractor(nlp).threshold = 0.0
    assert find_triplets(nlp, texts) == records_of(nlp.pipe(texts))


def test_a_stored_head_is_not_traced_again(factory, nlp, texts, tmp_path, request):
    nlp.to_disk(tmp_path)
    request.getfixturevalue("no_tracing")
    cutoff = "tau" if factory == "aste_transformer" else "word_floor"
    changes = {f"components.{factory}.model.head.{name}": 0.25 for name in (cutoff, "dropout")}
    network = find_extractor(spacy.load(tmp_path, config=changes)).network
    assert network.traced.programs.keys() == STAGES[factory]
    assert_agrees_with_pytorch(network, texts)


def test_a_head_stored_without_programs_gives_the_same_at_once(
    factory, nlp, network, texts, tmp_path, request
):
    nlp.to_disk(tmp_path)
    request.getfixturevalue("no_tracing")
    path = tmp_path / factory / f"{network.method}.json"
    about = json.loads(path.read_text())
    for stage in about.pop("traced")["stages"]:
        del about["crc32"][name := f"{network.method}.{stage}.onnx"]
        (path.parent / name).unlink()
    path.write_text(json.dumps(about))
    with torch.inference_mode():  # As some hosts run everything.
        found = find_extractor(spacy.load(tmp_path)).network.predict_texts(texts, 0.0)
    assert found == network.predict_texts(texts, 0.0)


def test_changed_weights_and_settings_take_effect(
    factory, nlp, network, texts, sample, make_examples
):
    seen, start = [assert_agrees_with_pytorch(network, texts)], network.copy_weights()
    optimizer = nlp.resume_training()
    nlp.update(make_examples(nlp, sample[:4]), sgd=False)
    network.predict_texts(texts, 0.0)
    find_extractor(nlp).finish_update(optimizer)
    seen.append(assert_agrees_with_pytorch(network, texts))
    network.load_weights(start)
    assert assert_agrees_with_pytorch(network, texts) == seen[0] != seen[1]
    if factory == "aste_transformer":
        network.head.settings.max_opinion_words = 1
    else:
        network.head.settings.word_floor = 0.4
    assert assert_agrees_with_pytorch(network, texts) != seen[0]


def test_a_program_that_disagrees_with_pytorch_is_not_used(network, texts, monkeypatch, caplog):
    run, programs = head_export.run_program, network.traced.programs
    monkeypatch.setattr(traced_head, "_traced", {})
    monkeypatch.setattr(head_export, "run_program", lambda *a: [x + 1 for x in run(*a)])
    monkeypatch.setattr(head_export, "trace", lambda stage, _: programs[stage.name])
    network.traced.forget_programs()
    network.traced.trace()
    assert network.predict_texts(texts, 0.0)[0]
    assert not network.traced.programs
    assert "differs from PyTorch's" in caplog.text


@pytest.mark.parametrize("batch_pieces", [128, 65536])
def test_the_gpus_path_gives_the_same_on_a_cpu(network, texts, batch_pieces):
    network.settings.precision, network.head.gpu_batch_pieces = "float32", batch_pieces
    expected = assert_agrees_with_pytorch(network, texts)
    backend = network.encoder.packed_backend(network.device)
    found = scores(prediction.decode_packed(network, backend, texts, 0.0, []))
    assert found == pytest.approx(expected, abs=0.0011)
    assert not scores(prediction.decode_packed(network, backend, ["", "..."], 0.0, []))
    with torch.autocast("cpu", torch.bfloat16):
        assert found.keys() & scores(prediction.decode_packed(network, backend, texts, 0.0, []))


@given(st.lists(st.integers(3, ROW_PIECES), max_size=30), st.integers(1, 40))
def test_batches_keep_every_passage_and_stay_within_their_limits(lengths, repeats):
    passages = [Passage(i, None, [0] * n, []) for i, n in enumerate(lengths * repeats)]
    batches = list(batch_in_order(passages, 32768))
    assert [passage for batch in batches for passage in batch] == passages
    for batch in batches:
        sizes = [len(passage.ids) for passage in batch]
        assert len(sizes) * max(sizes) <= 32768
        assert sum(sizes) <= ROW_COUNTS[-1] * ROW_PIECES
