"""Cut a student's encoder out of a BERT: fewer layers, fewer neurons, and more whole words."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import AddedToken
from tokenizers.processors import TemplateProcessing
from torch import Tensor
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

from spacy_aste.files.saving import replacing_folder

# A word that the vocabulary cuts up gets a piece of its own if it is this frequent.
_LEAST_COUNT = 8
_SAMPLE_LINES = 1024


@torch.no_grad()
def shrink_encoder(
    name: str, lines: Sequence[str], output: Path, *, layers: int, neurons: int
) -> None:
    """Keep the lowest `layers`, and in each the `neurons` that do most on the sentences `lines`."""
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name, num_hidden_layers=layers, dtype=torch.float32)
    _prune_neurons(
        model, tokenizer(list(lines[:_SAMPLE_LINES]), padding=True, return_tensors="pt"), neurons
    )

    counts = Counter(word for line in lines for word in line.lower().split())
    frequent = [w for w, count in counts.most_common() if count >= _LEAST_COUNT and w[0].isalpha()]
    pieces = zip(frequent, tokenizer(frequent, add_special_tokens=False)["input_ids"], strict=True)
    added = {word: ids for word, ids in pieces if len(ids) > 1 and word.isascii()}
    backend, embeddings = tokenizer.backend_tokenizer, model.get_input_embeddings()
    backend.add_tokens([AddedToken(word, single_word=True) for word in added])
    rows = [embeddings.weight[ids].mean(0, keepdim=True) for ids in added.values()]
    embeddings.weight.data = torch.cat([embeddings.weight, *rows])
    model.config.vocab_size = len(embeddings.weight)
    # [SEP] is one piece in fifteen, and says nothing of a single sentence.
    start = tokenizer.cls_token, tokenizer.cls_token_id
    backend.post_processor = TemplateProcessing(single=f"{start[0]} $A", special_tokens=[start])

    with replacing_folder(output, marker="config.json") as draft:
        model.save_pretrained(draft)
        PreTrainedTokenizerFast(
            tokenizer_object=backend, unk_token=tokenizer.unk_token, pad_token=tokenizer.pad_token
        ).save_pretrained(draft)


def _prune_neurons(model: Any, sample: Any, neurons: int) -> None:
    activations: list[Tensor] = []
    real = sample["attention_mask"].bool()
    for layer in model.encoder.layer:
        layer.intermediate.register_forward_hook(lambda _, __, out: activations.append(out[real]))
    model(**sample)
    for layer, active in zip(model.encoder.layer, activations, strict=True):
        into, out = layer.intermediate.dense, layer.output.dense
        order = (active.std(0) * out.weight.norm(dim=0)).argsort(descending=True)
        kept, dropped = order[:neurons], order[neurons:]
        # What the dropped neurons add on average stays, in the bias.
        out.bias += out.weight[:, dropped] @ active[:, dropped].mean(0)
        into.weight.data, into.bias.data = into.weight[kept], into.bias[kept]
        out.weight.data = out.weight[:, kept]
    model.config.intermediate_size = neurons
