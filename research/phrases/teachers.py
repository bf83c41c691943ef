"""Vectors from the sentence encoders that the table is distilled from."""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy
import torch

from spacy_aste.encoders.phrases import Floats

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-mpnet-base-v2"
_BATCH = 256


def teach(model: str, texts: Sequence[str], cache: Path) -> Floats:
    """A vector for each text. Those in the `cache` folder are not computed again."""
    stem = cache / model.rpartition("/")[2]
    texts_path, vectors_path = stem.with_suffix(".json"), stem.with_suffix(".npy")
    known = json.loads(texts_path.read_bytes()) if texts_path.exists() else []
    parts = [numpy.load(vectors_path)[: len(known)]] if known else []
    if missing := sorted(set(texts).difference(known)):
        parts = [numpy.concatenate([*parts, encode(model, missing).astype(numpy.float16)])]
        known += missing
        cache.mkdir(parents=True, exist_ok=True)
        numpy.save(vectors_path, parts[0])
        texts_path.write_text(json.dumps(known))
    row_of = {text: row for row, text in enumerate(known)}
    return parts[0][[row_of[text] for text in texts]].astype(numpy.float32)


@torch.inference_mode()
def encode(model: str, texts: Sequence[str]) -> Floats:
    """The mean of the encoder's last layer, as these models were trained to be read."""
    from transformers import AutoModel, AutoTokenizer

    encoder = AutoModel.from_pretrained(model, dtype=torch.bfloat16).eval()
    ids = AutoTokenizer.from_pretrained(model)(list(texts), truncation=True)["input_ids"]
    vectors = torch.empty(len(ids), encoder.config.hidden_size)
    by_length = sorted(range(len(ids)), key=lambda row: len(ids[row]))
    for _, rows in groupby(by_length, lambda row: len(ids[row])):
        for batch in torch.tensor(list(rows)).split(_BATCH):
            states = encoder(torch.tensor([ids[row] for row in batch.tolist()])).last_hidden_state
            vectors[batch] = states.float().mean(1)
    return vectors.numpy()


def read_pieces() -> list[tuple[str, float]]:
    """The multilingual encoder's pieces of words, with their log-probabilities."""
    from huggingface_hub import hf_hub_download

    path = Path(hf_hub_download(MULTILINGUAL, "tokenizer.json"))
    return json.loads(path.read_bytes())["model"]["vocab"]
