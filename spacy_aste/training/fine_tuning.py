"""One run of training on a user's gold, with settings that are chosen from the data."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, registry
from torch import Tensor

from ..architectures.network import Network
from ..corpus.records import Record
from ..pipeline.loading import find_extractor
from .configuring import change_setting, set_length
from .recipes import Recipe
from .rehearsal import Rehearsal, adopt_edges
from .resumable import Trainer, learn_batches

# Evaluations without a gain before training stops. A run has about eleven.
_PATIENCE = 5
# Each pass rehearses this many sentences, so the more gold there is, the more it decides.
_REHEARSED = 60
# This share of the steps learns from the gold alone, which shows where it puts span edges.
_OPENING_SHARE, _MOST_OPENING_STEPS = 0.4, 300


def fine_tune(
    nlp: Language,
    train: Sequence[Record],
    *,
    dev: Sequence[Record] = (),
    rehearsal: Rehearsal,
    recipe: Recipe,
    seed: int,
) -> None:
    """Train the pipeline, and leave in its config the settings that were used.

    nlp: A prepared pipeline.
    train: The gold to learn.
    dev: With it, training keeps the weights that do best there. Without, it keeps the last.
    rehearsal: What to keep of the starting model.
    recipe: How fast and how long to train.
    seed: Decides the order of the examples, and dropout.
    """
    _configure(nlp, recipe, seed)
    # Sentences of like length make fuller batches than whole reviews do.
    gold = _examples(nlp, [s for record in train for s in rehearsal.complete(record).sentences()])
    if not gold:  # A fold of tiny gold may hold no sentence with a word.
        return
    fix_random_seed(seed)
    rng = random.Random(seed)
    rehearsed = _examples(nlp, rehearsal.sentences)
    steps = round(recipe.epochs * len(_draw_pass(nlp, gold, rehearsed, rng)))
    set_length(nlp.config, max(steps, recipe.least_steps))
    training = nlp.config["training"]
    training["patience"] = _PATIENCE * training["eval_frequency"]
    trainer, steps = Trainer(nlp), training["max_steps"]

    def learn(rehearsed: list[Example], steps: int) -> Iterator[dict[str, Any]]:
        batches = ((n, batch) for n in count() for batch in _draw_pass(nlp, gold, rehearsed, rng))
        return learn_batches(nlp, trainer.settings, islice(batches, steps))

    with _hiding_pieces(find_extractor(nlp).network, recipe.hidden_share):
        if rehearsed:
            # Dev does not see these steps, so it cannot choose weights that never rehearsed.
            opening = min(round(_OPENING_SHARE * steps), _MOST_OPENING_STEPS)
            deque(learn([], opening), maxlen=0)
            trainer.progress["step"] = opening
            rehearsed = _examples(nlp, adopt_edges(nlp, rehearsal.sentences))
        rest = learn(rehearsed, steps - trainer.progress["step"])
        if dev:
            trainer.train(lambda *_: rest, dev=_examples(nlp, dev))
        else:
            deque(rest, maxlen=0)


def _examples(nlp: Language, records: Sequence[Record]) -> list[Example]:
    references = (record.to_doc(nlp) for record in records)
    return [Example(nlp.make_doc(reference.text), reference) for reference in references]


def _draw_pass(
    nlp: Language, gold: list[Example], rehearsed: list[Example], rng: random.Random
) -> list[list[Example]]:
    """The batches of one pass over the gold, with a new draw of the rehearsed sentences."""
    batcher = registry.resolve({"batcher": nlp.config["training"]["batcher"]})["batcher"]
    examples = gold + rng.sample(rehearsed, min(len(rehearsed), _REHEARSED))
    rng.shuffle(examples)
    batches = list(batcher(examples))
    rng.shuffle(batches)  # The batcher gives them in order of length.
    return batches


@contextmanager
def _hiding_pieces(network: Network, share: float) -> Iterator[None]:
    """Inside, training reads a `share` of the pieces as unknown, so it learns from context too."""
    tokenizer = network.encoder.tokenizer
    special = [*tokenizer.prefix, *tokenizer.suffix]

    def hide(embeddings: torch.nn.Module, inputs: tuple[Tensor, ...]) -> Tensor | None:
        if not embeddings.training or not share:
            return None
        [ids] = inputs
        is_drawn = torch.rand(ids.shape, device=ids.device) < share
        is_special = torch.isin(ids, ids.new_tensor(special))
        return ids.masked_fill(is_drawn & ~is_special, tokenizer.unknown_id)

    with network.encoder.module.get_input_embeddings().register_forward_pre_hook(hide):
        yield


def _configure(nlp: Language, recipe: Recipe, seed: int) -> None:
    extractor, config = find_extractor(nlp), nlp.config
    ours = load_config(Path(__file__).with_suffix(".cfg"))
    config["corpora"] = ours["corpora"]
    config["paths"].update(ours["paths"])
    config["system"]["seed"] = seed
    training = config["training"]
    training.update(
        ours["training"], frozen_components=[n for n in nlp.pipe_names if n != extractor.name]
    )
    others = {name: None for name in training["score_weights"] if not name.startswith("spans_")}
    training["score_weights"] |= others | {"spans_triplets_f": 1.0}
    training["batcher"]["size"] = recipe.batch_words
    training["optimizer"]["learn_rate"]["initial_rate"] = recipe.encoder_rate
    change_setting(nlp, "encoder", "head_rate_scale", recipe.head_rate / recipe.encoder_rate)
    nlp.meta.pop("learning_curve", None)
    nlp.meta.pop("test_performance", None)
