"""An encoder works, or is refused by name."""

import shutil

import pytest
import spacy
import torch
from transformers import AutoConfig, AutoModel

from spacy_aste import AsteError
from spacy_aste.encoders import export
from spacy_aste.encoders.encoder import Encoder
from spacy_aste.text.cutters import LATEST_CUTTER

SIZES = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "max_position_embeddings": 64,
}
RELATIVE = {"relative_attention": True, "pos_att_type": ["c2p", "p2c"]}
KINDS = {
    "bert": SIZES,
    "roberta": SIZES | {"max_position_embeddings": 514},
    "deberta": SIZES | RELATIVE,
    "deberta-v2": SIZES | RELATIVE | {"conv_kernel_size": 3, "position_buckets": 16},
    "xlnet": {"d_model": 32, "d_inner": 64, "n_layer": 1, "n_head": 2, "d_head": 16},
    "longformer": SIZES | {"attention_window": 8, "pad_token_id": 0},
    "t5": {"d_model": 32, "d_ff": 64, "num_layers": 1, "num_heads": 2, "d_kv": 16},
}


@pytest.fixture
def make_encoder(tiny_encoder, tmp_path):
    def make(kind):
        folder = shutil.copytree(tiny_encoder, tmp_path / kind)
        pieces = AutoConfig.from_pretrained(folder).vocab_size
        config = AutoConfig.for_model(kind, vocab_size=pieces, **KINDS[kind])
        AutoModel.from_config(config).save_pretrained(folder)
        return str(folder)

    return make


@pytest.mark.parametrize("kind", ["deberta", "deberta-v2", "xlnet", "longformer"])
def test_an_encoder_trains_saves_and_runs_at_any_length(
    kind, make_encoder, train_tiny, sample, tmp_path
):
    nlp = train_tiny("aste_transformer", sample[:2], steps=1, encoder={"name": make_encoder(kind)})
    nlp.to_disk(tmp_path / "saved")
    trained, loaded = (
        pipeline.get_pipe("aste_transformer").network.encoder
        for pipeline in (nlp, spacy.load(tmp_path / "saved"))
    )
    ids = [list(range(2, 2 + length)) for length in (3, 7, 7, 40)]
    with torch.no_grad():
        exact = torch.cat([trained.backend()([row]) for row in ids])
        assert torch.cosine_similarity(loaded.backend(int8=True)(ids), exact).min() > 0.99


def test_an_encoder_with_a_decoder_is_refused_by_name(make_encoder):
    with pytest.raises(AsteError, match=r"t5' cannot be used.*no decoder"):
        Encoder.from_pretrained(make_encoder("t5"), {}, cutter=LATEST_CUTTER)


def test_an_export_that_disagrees_with_pytorch_is_not_used(tiny_encoder, monkeypatch, caplog):
    forward = export._HiddenStates.forward
    monkeypatch.setattr(export, "_traced", {})
    monkeypatch.setattr(export._HiddenStates, "forward", lambda *a: forward(*a).flip(1))
    encoder, ids = Encoder.from_pretrained(tiny_encoder, {}, cutter=LATEST_CUTTER), [[2, 9, 10, 3]]
    assert torch.equal(encoder.backend(int8=True)(ids), encoder.backend()(ids))
    assert "differ from PyTorch's" in caplog.text


@pytest.mark.parametrize("kind", ["bert", "roberta", "deberta-v2", "xlnet"])
def test_packed_rows_give_the_same_vectors_or_are_not_used(kind, make_encoder):
    encoder = Encoder.from_pretrained(make_encoder(kind), {}, cutter=LATEST_CUTTER)
    backend = encoder.packed_backend(torch.device("cpu"))
    assert backend or kind not in ("bert", "roberta")
    ids = [list(range(2, 2 + length)) for length in (3, 60, 7, 40) * 6]
    with torch.no_grad():
        exact = torch.cat([encoder.backend()([row]) for row in ids])
        torch.testing.assert_close((backend or encoder.backend())(ids), exact)


def test_the_hosts_modes_do_not_reach_an_export(tiny_encoder, monkeypatch):
    encoder = Encoder.from_pretrained(tiny_encoder, {}, cutter=LATEST_CUTTER)
    monkeypatch.setattr(export, "_traced", {})
    with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
        assert encoder.program
