import hashlib
import json
import shutil

import pytest
import srsly

from research.data.assets import fetch_assets
from research.data.datasets import TARGET_DOMAINS, WIDE_DOMAINS, load_dataset
from research.tables import results_table
from spacy_aste import AsteError
from spacy_aste.corpus.files import read_records
from spacy_aste.training.evaluation import evaluate_records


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


def test_the_stages_multiply_to_the_recall(cli, root, factory, bundled, tmp_path):
    cli("diagnose", path := root / "corpus/train.jsonl", "--model", factory, "-o", tmp_path)
    spans, pairs, validity, sentiment = (
        s["r"] for s in json.loads((tmp_path / "stages.json").read_text()).values()
    )
    recall = evaluate_records(bundled, read_records(path))["spans_triplets_r"]
    assert spans * pairs * validity * sentiment == pytest.approx(recall, abs=0.03)
    assert (tmp_path / "space.png").exists() == (factory == "aste_transformer")


def test_a_grid_runs_once_and_writes_its_table(research, root, tiny_encoder, tmp_path):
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
    research("experiments", *grid.split(), "--encoder", tiny_encoder, *folders)
    shutil.rmtree(tmp_path / "work")
    research("experiments", *grid.split(), "--encoder", tiny_encoder, *folders)
    assert not (tmp_path / "work").exists()
    assert (
        "| small | sample | trans_aste | pretrained | 1 |"
        in (tmp_path / "results/README.md").read_text()
    )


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


def test_a_folder_of_other_files_is_never_replaced(research, root, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(AsteError, match="holds other files"):
        research("workflow", "prepare", "sample", root / "corpus", tmp_path)
    assert notes.read_text() == "mine"


def test_dmaste_trains_on_its_source_domains_alone(tmp_path):
    def write(name, *lines):
        (path := tmp_path / f"dmaste/{name}.txt").parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines))

    gold, shared = "####[([-1], [0], 'NEG')]", "Broke on the very first day ."
    for domain in (*WIDE_DOMAINS, *TARGET_DOMAINS):
        write(f"{domain}/train", f"Bad {domain} train .{gold}", shared + gold)
        write(f"{domain}/dev", f"Bad {domain} dev .{gold}")
        write(f"{domain}/test", f"{shared} Bad {domain} .{gold}")
        write(f"unlabelled/{domain}", f"1.0 #### {domain}")
    data = load_dataset("dmaste", tmp_path)
    assert [r.text for r in data.train] == [f"Bad {domain} train." for domain in WIDE_DOMAINS]
    assert [r.text for r in data.dev] == [f"Bad {domain} dev." for domain in WIDE_DOMAINS]
    assert {review["text"] for review in data.reviews} <= set(WIDE_DOMAINS)
    assert list(data.tests) == ["book", "grocery"]
    assert not data.tests["book"][0].triplets[0].has_aspect
