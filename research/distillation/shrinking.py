"""Cut a student's encoder out of a BERT: fewer layers and neurons, and a vocabulary that suits."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

from spacy_aste.files.saving import replacing_folder
from spacy_aste.pipeline.loading import find_extractor, load_pipeline

from .vocabulary import add_whole_words, drop_final_piece, prune_vocabulary

_SAMPLE_LINES = 512


@torch.no_grad()
def shrink_encoder(
    name: str,
    lines: Sequence[str],
    output: Path,
    *,
    layers: Sequence[int] = (),
    neurons: int | None = None,
    pieces: int | None = None,
    whole_words: bool = False,
) -> None:
    """Write a Hugging Face folder. Without any option, it is the encoder as it was.

    name: A Hugging Face model, or the folder of a pipeline of ours.
    lines: Sentences like those that it will read.
    layers: The numbers of the layers to keep.
    neurons: How many to keep in each layer: those that do most on `lines`.
    pieces: How many to keep of a SentencePiece vocabulary.
    whole_words: Give each frequent word a piece of its own.
    """
    model, tokenizer, unknown = _load(name)
    embeddings = model.get_input_embeddings()
    if pieces:
        tokenizer, kept = prune_vocabulary(tokenizer, lines, pieces)
        embeddings.weight.data = embeddings.weight[kept]
    if whole_words:
        rows = [embeddings.weight[ids].mean(0) for ids in add_whole_words(tokenizer, lines)]
        embeddings.weight.data = torch.cat([embeddings.weight, torch.stack(rows)])
    model.config.vocab_size = len(embeddings.weight)
    drop_final_piece(tokenizer)
    if neurons:
        sample = tokenizer.encode_batch(list(lines[:: max(1, len(lines) // _SAMPLE_LINES)]))
        _prune_neurons(model, [encoding.ids[:128] for encoding in sample], neurons)
    if layers:
        model.encoder.layer = torch.nn.ModuleList(model.encoder.layer[i] for i in layers)
        model.config.num_hidden_layers = len(layers)
    with replacing_folder(output, marker="config.json") as draft:
        model.save_pretrained(draft)
        PreTrainedTokenizerFast(
            tokenizer_object=tokenizer, unk_token=unknown, pad_token=unknown
        ).save_pretrained(draft)


def _load(name: str) -> tuple[Any, Tokenizer, str | None]:
    if Path(name, "config.cfg").exists():
        encoder = find_extractor(load_pipeline(name)).network.encoder
        model, tokenizer = encoder.module, Tokenizer.from_str(encoder.tokenizer.definition)
        unknown = tokenizer.id_to_token(encoder.tokenizer.unknown_id)
    else:
        model, wrapped = (
            AutoModel.from_pretrained(name).float(),
            AutoTokenizer.from_pretrained(name),
        )
        tokenizer, unknown = wrapped.backend_tokenizer, wrapped.unk_token
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return model.eval(), tokenizer, unknown


def _prune_neurons(model: Any, sample: list[list[int]], neurons: int) -> None:
    activations: list[list[Tensor]] = [[] for _ in model.encoder.layer]
    for layer, seen in zip(model.encoder.layer, activations, strict=True):
        layer.intermediate.register_forward_hook(lambda _, __, out, seen=seen: seen.append(out[0]))
    for ids in sample:
        model(torch.tensor([ids]))
    for layer, active in zip(model.encoder.layer, map(torch.cat, activations), strict=True):
        into, out = layer.intermediate.dense, layer.output.dense
        order = (active.std(0) * out.weight.norm(dim=0)).argsort(descending=True)
        kept = order[:neurons]
        # The kept neurons take over what they can of the others' work, by ridge regression.
        inputs, outputs = active[:, kept], active @ out.weight.T
        centred, lost = inputs - inputs.mean(0), outputs - inputs @ out.weight[:, kept].T
        gram = centred.T @ centred
        ridge = 0.1 * gram.diagonal().mean() * torch.eye(neurons)
        weight = out.weight[:, kept] + torch.linalg.solve(gram + ridge, centred.T @ lost).T
        out.bias += outputs.mean(0) - weight @ inputs.mean(0)
        into.weight.data, into.bias.data = into.weight[kept], into.bias[kept]
        out.weight.data = weight.contiguous()
    model.config.intermediate_size = neurons
