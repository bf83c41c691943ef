"""One run of training on a user's gold, with settings that are chosen from the data."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, registry

from ..architectures.network import Network
from ..corpus.records import Record
from ..pipeline.loading import find_extractor
from .configuring import change_setting, set_length
from .rehearsal import Rehearsal, adopt_edges
from .resumable import Trainer, learn_batches

_EPOCHS, _LEAST_STEPS = 12, 150
# Evaluations without a gain before training stops. A run has about eleven.
_PATIENCE = 5
# Each pass rehearses as many sentences as the gold has, but at least this many.
_LEAST_REHEARSED = 60
# The trial run, which shows where the gold puts span edges, has a sixth of the steps, within these.
_LEAST_TRIAL_STEPS, _MOST_TRIAL_STEPS = 50, 300
_BASE_WIDTH = 768
_HEAD_RATE = 1e-3


def fine_tune(
    nlp: Language,
    train: Sequence[Record],
    *,
    dev: Sequence[Record] = (),
    rehearsal: Rehearsal,
    epochs: float | None,
    seed: int,
) -> None:
    """Train the pipeline, and leave in its config the settings that were used.

    nlp: A prepared pipeline.
    train: The gold to learn.
    dev: With it, training keeps the weights that do best there. Without, it keeps the last.
    rehearsal: What to keep of the starting model.
    epochs: Passes over the gold. By default, small gold gets more.
    seed: Decides the order of the examples, and dropout.
    """
    _configure(nlp, seed)
    # Sentences of like length make fuller batches than whole reviews do.
    gold = _examples(nlp, [s for record in train for s in rehearsal.complete(record).sentences()])
    if not gold:  # A fold of tiny gold may hold no sentence with a word.
        return
    passes = _Passes(nlp, gold, _examples(nlp, rehearsal.sentences), seed)
    steps = passes.count_steps(epochs)
    if rehearsal.sentences:
        network = find_extractor(nlp).network
        start = network.copy_weights()
        trial_steps = min(max(steps // 6, _LEAST_TRIAL_STEPS), _MOST_TRIAL_STEPS, steps)
        _Passes(nlp, gold, [], seed).train(trial_steps)
        passes.rehearsed = _examples(nlp, adopt_edges(nlp, rehearsal.sentences))
        network.load_weights(start)
    passes.train(steps, dev=_examples(nlp, dev))


def _examples(nlp: Language, records: Sequence[Record]) -> list[Example]:
    references = (record.to_doc(nlp) for record in records)
    return [Example(nlp.make_doc(reference.text), reference) for reference in references]


class _Passes:
    """Passes over the gold, each with a new draw of the rehearsed sentences."""

    def __init__(
        self, nlp: Language, gold: list[Example], rehearsed: list[Example], seed: int
    ) -> None:
        self.nlp, self.gold, self.rehearsed, self.seed = nlp, gold, rehearsed, seed
        batcher = {"batcher": nlp.config["training"]["batcher"]}
        self.batcher: Callable = registry.resolve(batcher)["batcher"]

    def draw(self, rng: random.Random) -> list[list[Example]]:
        """The batches of one pass."""
        size = min(len(self.rehearsed), max(len(self.gold), _LEAST_REHEARSED))
        examples = self.gold + rng.sample(self.rehearsed, size)
        return list(self.batcher(rng.sample(examples, len(examples))))

    def count_steps(self, epochs: float | None) -> int:
        batches = len(self.draw(random.Random(self.seed)))
        return round(epochs * batches) if epochs else max(_EPOCHS * batches, _LEAST_STEPS)

    def train(self, steps: int, *, dev: Sequence[Example] = ()) -> None:
        nlp, rng = self.nlp, random.Random(self.seed)
        fix_random_seed(self.seed)
        set_length(config := nlp.config, steps)
        training = config["training"]
        training["patience"] = _PATIENCE * training["eval_frequency"]

        def take_steps(nlp: Language, settings: dict[str, Any], done: int) -> Iterator[Any]:
            batches = ((epoch, batch) for epoch in count() for batch in self.draw(rng))
            return learn_batches(nlp, settings, islice(batches, done, settings["max_steps"]))

        trainer = Trainer(nlp)
        if dev:
            trainer.train(take_steps, dev=dev)
        else:
            deque(take_steps(nlp, trainer.settings, 0), maxlen=0)


def _configure(nlp: Language, seed: int) -> None:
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
    encoder_rate = _encoder_rate(extractor.network)
    training["optimizer"]["learn_rate"]["initial_rate"] = encoder_rate
    change_setting(nlp, "encoder", "head_rate_scale", _HEAD_RATE / encoder_rate)
    nlp.meta.pop("learning_curve", None)
    nlp.meta.pop("test_performance", None)


def _encoder_rate(network: Network) -> float:
    """A wider encoder forgets sooner."""
    return 5e-5 if network.encoder.width >= _BASE_WIDTH else 2e-4
