import hashlib
import json
import os
import shutil
import subprocess
import sys

import pytest
import spacy
import srsly

from spacy_aste import AsteError
from spacy_aste.corpus.files import read_records, write_records
from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.component import TripletExtractor
from spacy_aste.training.assets import fetch_assets
from spacy_aste.training.configuring import configure_run
from spacy_aste.training.evaluation import evaluate_records
from spacy_aste.training.resumable import train_resumably
from spacy_aste.training.stages import make_staged_corpus
from spacy_aste.training.tables import results_table


def test_a_missing_or_corrupt_asset_is_named_with_its_url(tmp_path):
    url = (origin := tmp_path / "origin.txt").as_uri()
    asset = {"dest": "assets/a.txt", "url": url, "checksum": hashlib.md5(b"data").hexdigest()}
    srsly.write_yaml(project := tmp_path / "project.yml", {"assets": [asset]})
    with pytest.raises(AsteError, match=f"a.txt is missing.*{url}"):
        fetch_assets(project, extra=False)
    origin.write_text("data")
    fetch_assets(project, extra=False)
    assert (tmp_path / "assets/a.txt").read_text() == "data"
    (tmp_path / "assets/a.txt").write_text("dat")
    with pytest.raises(AsteError, match=f"a.txt is corrupt.*{url}"):
        fetch_assets(project, extra=False)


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
        [((4, 9), (14, 23), label)],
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


def test_the_stages_multiply_to_the_recall(cli, root, factory, bundled, tmp_path):
    cli("diagnose", path := root / "corpus/train.jsonl", "--model", factory, "-o", tmp_path)
    spans, pairs, validity, sentiment = (
        s["r"] for s in json.loads((tmp_path / "stages.json").read_text()).values()
    )
    recall = evaluate_records(bundled, read_records(path))["spans_triplets_r"]
    assert spans * pairs * validity * sentiment == pytest.approx(recall, abs=0.03)
    assert (tmp_path / "space.png").exists() == (factory == "aste_transformer")


def test_a_grid_runs_once_and_writes_its_table(cli, root, tiny_encoder, tmp_path):
    for folder in ("configs", "examples"):
        shutil.copytree(root / folder, tmp_path / folder)
    shutil.copytree(
        root / "corpus",
        tmp_path / "corpus",
        ignore=lambda _, names: [n for n in names if "." not in n],
    )
    grid = "--method trans_aste --variant default --variant pretrained --dataset sample --epochs 1"
    folders = [
        "--project",
        tmp_path,
        "--work",
        tmp_path / "work",
        "--results",
        tmp_path / "results",
    ]
    cli("experiments", *grid.split(), "--encoder", tiny_encoder, *folders)
    shutil.rmtree(tmp_path / "work")
    cli("experiments", *grid.split(), "--encoder", tiny_encoder, *folders)
    assert not (tmp_path / "work").exists()
    assert (
        "| small | sample | trans_aste | pretrained | 1 |"
        in (tmp_path / "results/README.md").read_text()
    )


def test_a_wheel_loads_by_name_with_the_same_triplets(cli, bundled, factory, tmp_path, records_of):
    bundled.to_disk(tmp_path / "model")
    (scores := tmp_path / "scores.json").write_text('{"corpus/a.spacy": {"spans_triplets_f": 0.5}}')
    cli("workflow", "package", tmp_path / "model", scores, tmp_path / "mine")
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


def test_the_table_has_means_deviations_and_a_t_test():
    def result(variant, f1):
        run = {"size": "small", "dataset": "pooled", "method": "m", "variant": variant}
        return run | {"dev": {"f1": f1}, "test": {"a": {"triplets_f": f1, "pairs_f": f1}}}

    runs = [result("default", f1) for f1 in (0.6, 0.61, 0.62)] + [
        result("other", f1) for f1 in (0.63, 0.64, 0.65)
    ]
    assert "| other | 3 | 64.0 ± 1.0 | a 64.0 | 64.0 ± 1.0 | 64.0 ± 1.0 | 0.021 |" in results_table(
        runs
    )


def test_a_folder_of_other_files_is_never_replaced(cli, root, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(AsteError, match="holds other files"):
        cli("workflow", "prepare", "sample", root / "corpus", tmp_path)
    assert notes.read_text() == "mine"
