"""Training, for both factories."""

import logging

import pytest
import spacy
import torch
from spacy.cli import debug_config, evaluate
from spacy.cli.train import train

from spacy_aste import AsteError
from spacy_aste.architectures.network import Network
from spacy_aste.corpus.files import write_records
from spacy_aste.corpus.records import Record
from spacy_aste.training.evaluation import evaluate_records
from spacy_aste.triplet import CharTriplet


def relabel(records, names):
    return [
        Record(r.text, [t._replace(sentiment=names.get(t.sentiment)) for t in r.triplets])
        for r in records
    ]


def test_it_overfits_a_few_examples_with_the_labels_of_the_data(
    factory, train_tiny, sample, tmp_path
):
    records = relabel(sample[:8], {"positive": "5", "negative": "1", "neutral": "3"})
    train_tiny(factory, records, steps=150).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert nlp.get_pipe(factory).labels == ("1", "3", "5")
    scores = evaluate_records(nlp, records)
    assert scores["spans_triplets_f"] == 1
    assert scores["texts_seen_in_training"] == 8


def test_pairs_without_a_sentiment_train(factory, train_tiny, sample, phrases):
    nlp = train_tiny(factory, relabel(sample[:4], {}))
    assert phrases(nlp("Our table was sticky.")) == [("table", "sticky", None)]


def test_the_fast_path_never_serves_stale_weights(factory, train_tiny, sample, make_examples):
    nlp = train_tiny(factory, sample[:4], steps=0)
    encoder, ids = nlp.get_pipe(factory).network.encoder, [[2, 9, 10, 11, 3]]
    before = encoder.backend(int8=True)(ids)
    for _ in range(5):
        nlp.update(make_examples(nlp, sample[:4]))
    current = encoder.backend()(ids)
    after = encoder.backend(int8=True)(ids)
    assert (after - current).abs().max() < 0.02 < (before - current).abs().max()


@pytest.mark.parametrize("frozen", [False, True])
def test_the_head_has_its_own_learning_rate(factory, train_tiny, sample, frozen):
    def weights(steps):
        nlp = train_tiny(
            factory, sample[:4], steps=steps, encoder={"head_rate_scale": 10.0, "frozen": frozen}
        )
        network = nlp.get_pipe(factory).network
        return [
            torch.cat([p.flatten() for p in m.parameters()])
            for m in (network.encoder.module, network.head)
        ]

    # Adam's first step moves a weight by the learning rate.
    moves = [
        (new - old).abs().max().item() for old, new in zip(weights(0), weights(1), strict=True)
    ]
    assert moves == pytest.approx([0 if frozen else 3e-3, 3e-2], rel=0.1)


def test_batches_without_gold_or_words_train(factory, train_tiny, sample, make_examples):
    nlp = train_tiny(factory, sample[:2], steps=0)
    assert nlp.update(make_examples(nlp, [Record("", []), Record("😍", [])]))[factory] == 0
    assert nlp.update(make_examples(nlp, [Record("We came by tram.", [])]))[factory] > 0


def test_mixed_precision_trains_and_predicts(factory, train_tiny, sample, monkeypatch):
    """The GPU's autocast, as far as a CPU can stand in for it."""
    monkeypatch.setattr(Network, "autocast", lambda self: torch.autocast("cpu", torch.bfloat16))
    nlp = train_tiny(factory, sample[1:2], steps=40, encoder={"precision": "float32"})
    assert evaluate_records(nlp, sample[1:2])["spans_triplets_f"] == 1


@pytest.mark.parametrize(
    ("native", "precision", "expected"),
    [(True, "auto", "bfloat16"), (False, "auto", "float32"), (True, "float32", "float32")],
)
def test_a_cpu_with_bfloat16_uses_it_to_train_the_encoder_alone(
    train_tiny, sample, make_examples, monkeypatch, native, precision, expected
):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": native})
    nlp = train_tiny("aste_transformer", sample[:2], steps=0, encoder={"precision": precision})
    network, used = nlp.get_pipe("aste_transformer").network, []
    for layer in (network.encoder.module.encoder.layer[0].intermediate, network.head.emit):
        linear = next(m for m in layer.modules() if isinstance(m, torch.nn.Linear))
        linear.register_forward_hook(lambda module, inputs, output: used.append(output.dtype))
    nlp.update(make_examples(nlp, sample[:2]))
    assert used == [getattr(torch, expected), torch.float32]
    used.clear()
    nlp(sample[0].text)
    assert set(used) == {torch.float32}


def test_initialize_refuses_data_without_gold(factory, train_tiny):
    with pytest.raises(AsteError, match="store_user_data"):
        train_tiny(factory, [Record("Nice view.", [])])


def test_gold_that_cannot_be_learnt_is_reported(factory, train_tiny, caplog):
    with caplog.at_level(logging.WARNING, "spacy"):
        train_tiny(
            factory,
            [Record("The soup? Very good.", [CharTriplet.of((4, 8), (15, 19), "positive")])],
            steps=1,
        )
    assert "1 of 1 gold triplets cannot be learnt" in caplog.text


def test_the_bundled_model_fine_tunes_to_new_labels(factory, sample, make_examples, phrases):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory)
    examples = make_examples(nlp, relabel(sample[:3], {"positive": "good", "negative": "bad"}))
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 1e-4
    for _ in range(25):
        nlp.update(examples, sgd=optimizer)
    assert phrases(nlp("Our table was sticky.")) == [("table", "sticky", "bad")]


def test_a_wrong_setting_is_named(factory):
    with pytest.raises(AsteError, match=r"widht.*valid ones"):
        spacy.blank("en").add_pipe(factory, config={"model": {"head": {"widht": 3}}})


def test_spacy_trains_and_evaluates_every_config(root, tiny_encoder, sample, tmp_path, capsys):
    write_records(data := tmp_path / "data.spacy", sample[:6])
    for path in sorted(root.glob("configs/*.cfg")):
        [name] = spacy.util.load_config(path)["nlp"]["pipeline"]
        overrides = {
            "paths.train": str(data),
            "paths.dev": str(data),
            f"components.{name}.model.encoder.name": tiny_encoder,
            "training.max_steps": 2,
        }
        debug_config(path, overrides=overrides)
        train(path, tmp_path / "out", overrides=overrides)
        capsys.readouterr()
        evaluate(str(tmp_path / "out/model-last"), data, spans_key="triplets", silent=False)
        assert "SPAN F" in capsys.readouterr().out
