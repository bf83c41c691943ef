import string
from pathlib import Path

import pytest
import spacy
import torch
from hypothesis import settings
from spacy.training import Example
from typer.testing import CliRunner

from spacy_aste.cli import app
from spacy_aste.corpus.files import read_records
from spacy_aste.encoders.traced_head import TracedHead
from spacy_aste.text.words import split_sentences

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def _trace_heads_only_where_marked(request, monkeypatch):
    """Tracing a head takes ten seconds. Without programs, it runs in PyTorch."""
    if not request.node.get_closest_marker("traces"):
        monkeypatch.setattr(TracedHead, "trace", lambda _: None)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session", params=["aste_transformer", "trans_aste"])
def factory(request):
    return request.param


@pytest.fixture(scope="session")
def bundled(factory):
    """A pipeline with the bundled model. Tests share it, so they must not change it."""
    nlp = spacy.blank("en")
    nlp.add_pipe(factory)
    return nlp


@pytest.fixture(scope="session")
def sample():
    return read_records(ROOT / "corpus/train.jsonl")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory, sample):
    """The folder of an untrained one-layer BERT."""
    from transformers import BertConfig, BertModel, BertTokenizer

    words = {w.text.lower() for record in sample for ws in split_sentences(record.text) for w in ws}
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *sorted(words | set(string.ascii_lowercase)),
    ]
    pieces += [f"##{letter}" for letter in string.ascii_lowercase]
    folder = tmp_path_factory.mktemp("encoder")
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=128,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def make_examples():
    return lambda nlp, records: [Example(nlp.make_doc(r.text), r.to_doc(nlp)) for r in records]


@pytest.fixture(scope="session")
def train_tiny(tiny_encoder, make_examples):
    def train(factory, records, *, steps=80, head=None, encoder=None):
        spacy.util.fix_random_seed(0)
        nlp = spacy.blank("en")
        model = {
            "encoder": {"name": tiny_encoder, "head_rate_scale": 1.0, **(encoder or {})},
            "head": head or {},
        }
        nlp.add_pipe(factory, config={"model": model})
        examples = make_examples(nlp, records)
        optimizer = nlp.initialize(lambda: examples)
        optimizer.learn_rate = 3e-3
        for _ in range(steps):
            nlp.update(examples, sgd=optimizer)
        return nlp

    return train


@pytest.fixture(scope="session")
def phrases():
    """The exact (aspect, opinion, sentiment) of a Doc's triplets."""
    return lambda doc: [
        (record["aspect"], record["opinion"], record["sentiment"])
        for record in (triplet.to_dict() for triplet in doc._.triplets)
    ]


@pytest.fixture(scope="session")
def records_of():
    return lambda docs: [[triplet.to_dict() for triplet in doc._.triplets] for doc in docs]


def runner(commands):
    """Run a command in this process. Errors are raised, not printed."""

    def run(*arguments, **options):
        result = CliRunner().invoke(
            commands, list(map(str, arguments)), catch_exceptions=False, **options
        )
        assert result.exit_code == 0, result.output
        return result

    return run


@pytest.fixture(scope="session")
def cli():
    return runner(app)


@pytest.fixture(scope="session")
def research():
    from research.cli.app import app

    return runner(app)
