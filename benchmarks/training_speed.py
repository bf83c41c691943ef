"""Time training steps through spaCy and in a plain PyTorch loop, on the same modules and batches.

python benchmarks/training_speed.py configs/aste_transformer_small.cfg corpus/pooled
"""

from itertools import islice
from pathlib import Path
from time import perf_counter

import torch
import typer
from spacy.training import Corpus
from spacy.training.initialize import init_nlp
from spacy.util import registry

from spacy_aste.architectures.batches import read_passages
from spacy_aste.architectures.gold import place_gold
from spacy_aste.pipeline.loading import find_extractor, use_gpu
from spacy_aste.training.configuring import configure_run


def main(config: Path, data: Path, steps: int = 25, gpu_id: int = -1) -> None:
    use_gpu(gpu_id)
    nlp = init_nlp(configure_run(config, data=data), use_gpu=gpu_id)
    settings = registry.resolve(nlp.config.interpolate()["training"])
    network = find_extractor(nlp).network
    parameters = [*network.encoder.module.parameters(), *network.head.parameters()]
    adam = torch.optim.AdamW(parameters, lr=1e-5, fused=True)
    through_spacy = plain = 0.0
    for step, examples in enumerate(
        islice(settings["batcher"](Corpus(data / "train.spacy")(nlp)), steps + 1)
    ):
        docs = [example.reference for example in examples]
        passages = read_passages([doc.text for doc in docs], network.encoder.tokenizer)
        gold, _ = place_gold(docs, passages, labels=network.labels, head=network.head)
        start = perf_counter()
        nlp.update(examples, sgd=settings["optimizer"])
        middle = perf_counter()
        for indices, batch in network.encode(docs, passages, train=True):
            network.head.loss(batch, [gold[i] for i in indices]).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 0.8).item()
        adam.step()
        adam.zero_grad()
        if step:  # The first step allocates the optimizers' state.
            through_spacy, plain = through_spacy + middle - start, plain + perf_counter() - middle
    print(
        f"A step through spaCy takes {through_spacy / plain:.2f}× plain PyTorch's "
        f"{1000 * plain / steps:.0f} ms"
    )


if __name__ == "__main__":
    typer.run(main)
