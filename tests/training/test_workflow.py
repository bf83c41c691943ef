import json
import os
import subprocess
import sys

import pytest
import spacy

from spacy_aste import AsteError
from spacy_aste.corpus.files import read_records, write_records
from spacy_aste.corpus.records import Record
from spacy_aste.encoders.encoder import Encoder
from spacy_aste.pipeline.component import TripletExtractor
from spacy_aste.training.configuring import configure_run
from spacy_aste.training.evaluation import evaluate_records
from spacy_aste.training.resumable import train_resumably
from spacy_aste.training.stages import make_staged_corpus
from spacy_aste.triplet import CharTriplet


def test_a_stopped_run_goes_on_from_its_checkpoint(
    root, tiny_encoder, sample, tmp_path, monkeypatch
):
    for name in ("train", "dev"):
        write_records(tmp_path / f"{name}.spacy", sample[:4])
    config = configure_run(
        root / "configs/aste_transformer_small.cfg", data=tmp_path, epochs=30, encoder=tiny_encoder
    )
    rates, finish = [], TripletExtractor.finish_update

    def finish_or_stop(self, optimizer):
        rates.append(optimizer.learn_rate)
        if len(rates) == 25:
            raise KeyboardInterrupt
        finish(self, optimizer)

    monkeypatch.setattr("spacy_aste.training.resumable.CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(TripletExtractor, "finish_update", finish_or_stop)
    with pytest.raises(KeyboardInterrupt):
        train_resumably(config, tmp_path / "run")
    best = train_resumably(config, tmp_path / "run")
    assert rates[25:30] == rates[20:25] and len(rates) == 35
    assert [point["step"] for point in spacy.load(best).meta["learning_curve"]] == [20, 30]
    train_resumably(config, tmp_path / "run")
    assert len(rates) == 35


def test_a_finished_run_trains_anew_when_a_folder_of_its_data_has_changed(
    root, tiny_encoder, sample, tmp_path, monkeypatch
):
    (part := tmp_path / "train.spacy/shop/part.spacy").parent.mkdir(parents=True)
    for path in (part, tmp_path / "dev.spacy"):
        write_records(path, sample[:2])
    config = configure_run(
        root / "configs/aste_transformer_small.cfg", data=tmp_path, epochs=1, encoder=tiny_encoder
    )
    monkeypatch.setattr(Encoder, "program", b"")  # Tracing would take most of the time.

    def has_learnt(record):
        nlp = spacy.load(train_resumably(config, tmp_path / "run"))
        return record.text in nlp.get_pipe("aste_transformer").network.seen

    assert not has_learnt(sample[2])
    write_records(part, sample[1:3])
    assert has_learnt(sample[2])


def test_pretraining_goes_from_pseudo_labels_through_the_mix_to_gold(sample, tmp_path):
    write_records(gold := tmp_path / "gold.spacy", sample[1:2])
    write_records(pseudo := tmp_path / "pseudo.spacy", [Record("Made up", [])])
    read = make_staged_corpus(
        gold, pseudo, 100, lambda stream: ([eg] for eg in stream), 0.3, 0.4, 0.5, 0
    )
    stream = read(spacy.blank("en"))
    is_gold = [next(stream).text != "Made up" for _ in range(101)][1:]
    assert (sum(is_gold[:30]), sum(is_gold[70:])) == (0, 30)
    assert 10 < sum(is_gold[30:70]) < 30


@pytest.mark.parametrize(
    ("option", "label"), [([], "positive"), (["--rating-column", "stars"], "negative")]
)
def test_pseudo_labels_are_sentences_without_held_out_text(cli, tmp_path, option, label):
    (reviews := tmp_path / "in.csv").write_text(
        "stars,text\n1,Slow service. The pasta was delicious.\n"
    )
    (test := tmp_path / "test.txt").write_text("slow service !####[]")
    cli("pseudo-label", reviews, "-o", tmp_path / "out.spacy", "--exclude", test, *option)
    [record] = read_records(tmp_path / "out.spacy")
    assert (record.text, record.triplets) == (
        "The pasta was delicious.",
        [CharTriplet.of((4, 9), (14, 23), label)],
    )


def test_tuning_is_saved_in_the_pipeline(cli, root, factory, bundled, tmp_path):
    dev = read_records(path := root / "corpus/train.jsonl")
    cli("tune", path, "--model", factory, "-o", tmp_path / "tuned")
    tuned = spacy.load(tmp_path / "tuned")
    score = evaluate_records(tuned, dev)["spans_triplets_f"]
    assert score == pytest.approx(tuned.meta["performance"]["spans_triplets_f"])
    assert score >= evaluate_records(bundled, dev)["spans_triplets_f"]
    with pytest.raises(AsteError, match="--overwrite"):
        cli("tune", path, "-o", tmp_path / "tuned")


def test_a_wheel_loads_by_name_with_the_same_triplets(
    research, bundled, factory, tmp_path, records_of
):
    bundled.to_disk(tmp_path / "model")
    (scores := tmp_path / "scores.json").write_text('{"corpus/a.spacy": {"spans_triplets_f": 0.5}}')
    research("workflow", "package", tmp_path / "model", scores, tmp_path / "mine")
    [wheel] = (tmp_path / "mine").glob("*.whl")
    install = [
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        tmp_path / "site",
        wheel,
    ]
    subprocess.run([sys.executable, *install], check=True, capture_output=True)
    script = (
        "import json, spacy; nlp = spacy.load('en_mine'); "
        "print(json.dumps([nlp.meta, [t.to_dict() for t in nlp('Great pasta.')._.triplets]]))"
    )
    offline = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "HF_HUB_OFFLINE": "1"}
    meta, triplets = json.loads(
        subprocess.check_output([sys.executable, "-c", script], env=offline)
    )
    assert [triplets] == records_of([bundled("Great pasta.")]) != [[]]
    assert meta["test_performance"] == {"a": {"spans_triplets_f": 0.5}}
    assert [requirement[:10] for requirement in meta["requirements"]].count("spacy-aste") == 1
