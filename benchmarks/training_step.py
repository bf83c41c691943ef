"""Time training steps through spaCy and in a plain PyTorch loop, on the same batches."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import torch
from baseline import sentences_of
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_padded_size
from timing import timed

from spacy_aste.architectures.gold import place_gold
from spacy_aste.encoders.batches import Passage, read_passages
from spacy_aste.heads.base import WordTriplet
from spacy_aste.pipeline.loading import find_extractor, load_pipeline

BATCH_TOKENS = 768


def training_step(texts: list[str], steps: int, gpu_id: int) -> Iterator[str]:
    """The bundled model's own triplets stand in for gold."""
    nlp = load_pipeline("aste_transformer", gpu_id=gpu_id)
    labelled = [
        Example(nlp.make_doc(doc.text), doc)
        for doc in nlp.pipe(sentences_of(texts)[: 40 * (steps + 1)])
    ]
    network, optimizer = find_extractor(nlp).network, nlp.resume_training()
    optimizer.learn_rate = 1e-5
    parameters = [
        *network.encoder.module.to(network.device).parameters(),
        *network.head.parameters(),
    ]
    adam = torch.optim.AdamW(parameters, lr=1e-5, fused=True)

    def plain_step(docs: list[Doc], passages: list[Passage], gold: list[list[WordTriplet]]) -> None:
        network.passage_loss(docs, passages, gold).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 0.8).item()
        adam.step()
        adam.zero_grad()

    seconds = {"spacy": 0.0, "plain": 0.0}
    for step, examples in enumerate(
        islice(minibatch_by_padded_size(labelled, BATCH_TOKENS), steps + 1)
    ):
        docs = [example.reference for example in examples]
        passages = read_passages([doc.text for doc in docs], network.encoder.tokenizer)
        gold, _ = place_gold(docs, passages, labels=network.labels, head=network.head)
        turns = {
            "spacy": partial(nlp.update, examples, sgd=optimizer),
            "plain": partial(plain_step, docs, passages, gold),
        }
        # The first to meet a batch's shape pays for its kernels, so they go first in turn.
        for name in sorted(turns, reverse=step % 2 == 1):
            taken = timed(turns[name])
            if step:  # The first step allocates the optimizers' state.
                seconds[name] += taken
    ratio, each = seconds["spacy"] / seconds["plain"], 1000 * seconds["plain"] / step
    yield f"A training step: {ratio:.2f}× plain PyTorch's {each:.0f} ms"
