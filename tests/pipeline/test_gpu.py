import pytest
import spacy
from thinc.util import has_cupy_gpu, has_torch_cuda_gpu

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
