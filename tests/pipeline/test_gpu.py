import json

import pytest
import spacy
from thinc.util import has_cupy_gpu, has_torch_cuda_gpu

from spacy_aste.corpus.files import read_all
from spacy_aste.training.evaluation import evaluate_records

pytestmark = pytest.mark.skipif(
    not (has_cupy_gpu and has_torch_cuda_gpu), reason="needs a GPU and CuPy"
)


@pytest.fixture
def gpu():
    spacy.require_gpu()
    yield
    spacy.require_cpu()


def test_the_bundled_model_predicts_on_the_gpu(gpu, factory, phrases):
    nlp = spacy.blank("en")
    network = nlp.add_pipe(factory).network
    assert phrases(nlp("The pasta was delicious.")) == [("pasta", "delicious", "positive")]
    assert network.encoder.module.device.type == "cuda"


def test_a_model_trained_on_the_gpu_runs_on_the_cpu(gpu, factory, train_tiny, sample, tmp_path):
    train_tiny(factory, sample[:4]).to_disk(tmp_path)
    spacy.require_cpu()
    assert evaluate_records(spacy.load(tmp_path), sample[:4])["spans_triplets_f"] == 1


@pytest.mark.parametrize("lang", ["en", "xx"])
def test_the_gpu_finds_what_the_cpu_finds(request, factory, lang, root, phrases):
    texts = [record.text for record in read_all(sorted(root.glob("corpus/*.jsonl")))]
    # The last two are silent, and long enough for several batches.
    texts += ["", "\n".join(texts * 40)]

    def find():
        nlp = spacy.blank(lang)
        nlp.add_pipe(factory)
        return {(i, *t) for i, doc in enumerate(nlp.pipe(texts)) for t in phrases(doc)}

    on_cpu = find()
    request.getfixturevalue("gpu")
    on_gpu = find()
    assert len(on_cpu & on_gpu) >= 0.9 * len(on_cpu | on_gpu) > 100


def test_the_commands_train_and_extract_on_the_gpu(gpu, factory, cli, root, tmp_path):
    model, reviews, output = (tmp_path / name for name in ("model", "reviews.txt", "out.jsonl"))
    cli("train", root / "corpus/train.jsonl", "--model", factory, "-o", model, "--gpu-id", 0)
    reviews.write_text("The pasta was delicious.")
    cli("extract", reviews, "--model", model, "-o", output, "--gpu-id", 0)
    [triplet] = json.loads(output.read_bytes())["triplets"]
    assert (triplet["aspect"], triplet["opinion"]) == ("pasta", "delicious")
