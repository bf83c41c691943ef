"""Time training steps through spaCy and in a plain PyTorch loop, on the same batches."""

from collections.abc import Iterator
from itertools import islice
from time import perf_counter

import torch
from baseline import sentences_of
from spacy.training import Example
from spacy.training.batchers import minibatch_by_padded_size

from spacy_aste.architectures.batches import read_passages
from spacy_aste.architectures.gold import place_gold
from spacy_aste.pipeline.loading import find_extractor, load_pipeline

STEPS, BATCH_TOKENS = 25, 768


def training_step(texts: list[str], gpu_id: int) -> Iterator[str]:
    """The bundled model's own triplets stand in for gold."""
    nlp = load_pipeline("aste_transformer", gpu_id=gpu_id)
    labelled = [
        Example(nlp.make_doc(doc.text), doc) for doc in nlp.pipe(sentences_of(texts)[:2000])
    ]
    network, optimizer = find_extractor(nlp).network, nlp.resume_training()
    optimizer.learn_rate = 1e-5
    parameters = [
        *network.encoder.module.to(network.device).parameters(),
        *network.head.parameters(),
    ]
    adam = torch.optim.AdamW(parameters, lr=1e-5, fused=True)
    through_spacy = plain = 0.0
    for step, examples in enumerate(
        islice(minibatch_by_padded_size(labelled, BATCH_TOKENS), STEPS + 1)
    ):
        docs = [example.reference for example in examples]
        passages = read_passages([doc.text for doc in docs], network.encoder.tokenizer)
        gold, _ = place_gold(docs, passages, labels=network.labels, head=network.head)
        start = perf_counter()
        nlp.update(examples, sgd=optimizer)
        middle = perf_counter()
        network.passage_loss(docs, passages, gold).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 0.8).item()
        adam.step()
        adam.zero_grad()
        if step:  # The first step allocates the optimizers' state.
            through_spacy, plain = through_spacy + middle - start, plain + perf_counter() - middle
    each = 1000 * plain / step
    yield f"A training step: {through_spacy / plain:.2f}× plain PyTorch's {each:.0f} ms"
