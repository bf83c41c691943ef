"""Fine-tune a pipeline, and find out on text that it has not learnt whether that helped."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from spacy.language import Language

from ..corpus.seen import SeenText
from ..pipeline.loading import find_extractor
from ..triplet import CharTriplet
from .calibration import LEAST_SCORE
from .evaluation import compare_f1, count_seen, estimate_f1, gold_of, predict
from .fine_tuning import fine_tune
from .intervals import Comparison, Estimate
from .rehearsal import Rehearsal, plan_rehearsal
from .splitting import Split
from .starting import choose_labels, prepare_pipeline
from .tuning import tune_cautiously


class Result(NamedTuple):
    """Triplet F1 under `exact` and `overlap`. A new head has nothing `before`, and no `gain`."""

    before: dict[str, Estimate]
    after: dict[str, Estimate]
    gain: dict[str, Comparison]
    texts_seen_in_training: int


class FineTuning:
    """Notes what the starting model says, and prepares it for the gold. `teach` does the rest.

    nlp: The starting pipeline, which is changed.
    splits: One split into train and dev, or the folds of a cross-validation.
    rehearse: Keep what the model knew, rather than learn from the gold alone.
    seed: The random seed.
    """

    def __init__(
        self, nlp: Language, splits: Sequence[Split], *, rehearse: bool, seed: int
    ) -> None:
        self.nlp, self.splits, self.seed = nlp, splits, seed
        self.scored = [record for split in splits for record in split.dev]
        self.records = [record for part in splits[0] for record in part]
        self.learnt = self.records if self.is_cross_validated else splits[0].train
        extractor = find_extractor(nlp)
        rehearse = rehearse and extractor.has_weights
        labels = choose_labels(self.records, known=extractor.labels if rehearse else ())
        self.before = predict(nlp, self.scored) if extractor.has_weights else None
        self.rehearsal = plan_rehearsal(nlp, self.learnt, labels) if rehearse else Rehearsal()
        prepare_pipeline(nlp, self.records, labels=labels, seed=seed)

    @property
    def is_cross_validated(self) -> bool:
        return len(self.splits) > 1

    def teach(self, *, epochs: float | None, note: Callable[[str], None]) -> Result:
        """Train, calibrate and tune. After a cross-validation, the model learns all the gold.

        epochs: Passes over the gold, or None to choose them from its size.
        note: Is told of each run as it begins.
        """
        nlp, network = self.nlp, find_extractor(self.nlp).network
        run = partial(fine_tune, nlp, rehearsal=self.rehearsal, epochs=epochs, seed=self.seed)
        found: list[Sequence[CharTriplet]] = []
        seen = 0
        if self.is_cross_validated:
            weights, known = network.copy_weights(), network.seen.to_bytes()
            for number, (train, dev) in enumerate(self.splits, 1):
                note(f"Training fold {number} of {len(self.splits)}.")
                # A fold's dev must not choose the weights, or its score would flatter them.
                run(train)
                found += predict(nlp, dev, threshold=LEAST_SCORE)
                seen += count_seen(nlp, dev)
                network.load_weights(weights)
                network.seen = SeenText.from_bytes(known)
            note("Training on all the gold.")
            run(self.learnt)
        else:
            [(train, dev)] = self.splits
            run(train, dev=dev)
            found += predict(nlp, dev, threshold=LEAST_SCORE)
            seen += count_seen(nlp, dev)
        gold = gold_of(self.scored)
        kept = tune_cautiously(nlp, found, gold)
        return Result(
            before=estimate_f1(self.before, gold) if self.before else {},
            after=estimate_f1(kept, gold),
            gain=compare_f1(kept, self.before, gold) if self.before else {},
            texts_seen_in_training=seen,
        )
