"""Fine-tune a pipeline, and find out on text that it has not learnt whether that helped."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy.language import Language

from ..corpus.records import Record
from ..corpus.seen import SeenText
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import ByText
from .blending import SHARES, Weights, blend, choose_share, merge
from .calibration import LEAST_SCORE
from .declines import Decline, find_declines
from .evaluation import compare_f1, count_seen, estimate_f1, gold_of, predict
from .fine_tuning import fine_tune
from .intervals import Comparison, Estimate
from .recipes import choose_recipe
from .rehearsal import Rehearsal, plan_rehearsal
from .splitting import Split
from .starting import choose_labels, prepare_pipeline
from .tuning import tune_cautiously


class Result(NamedTuple):
    """Triplet F1 under `exact` and `overlap`. A new head has nothing `before`, and no `gain`."""

    before: dict[str, Estimate]
    after: dict[str, Estimate]
    gain: dict[str, Comparison]
    declines: list[Decline]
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
        self.shares = SHARES if rehearse else (1.0,)
        prepare_pipeline(nlp, self.records, labels=labels, seed=seed)

    @property
    def is_cross_validated(self) -> bool:
        return len(self.splits) > 1

    def teach(self, *, epochs: float | None, note: Callable[[str], None]) -> Result:
        """Train, calibrate and tune. After a cross-validation, the model learns all the gold.

        epochs: Passes over the gold, or None to choose them from the model and the gold's size.
        note: Is told of each run as it begins.
        """
        nlp, extractor = self.nlp, find_extractor(self.nlp)
        network, has_learnt = extractor.network, self.before is not None
        recipe = choose_recipe(network, gold_of(self.learnt), has_learnt=has_learnt)
        if epochs:
            recipe = recipe._replace(epochs=epochs, least_steps=0)
        start, known = network.copy_weights(), network.seen.to_bytes()
        runs: list[Weights] = []

        def run(train: Sequence[Record], dev: Sequence[Record] = ()) -> None:
            network.load_weights(start)
            network.seen = SeenText.from_bytes(known)
            seed = self.seed + len(runs)
            fine_tune(nlp, train, dev=dev, rehearsal=self.rehearsal, recipe=recipe, seed=seed)
            runs.append(network.copy_weights())

        found: dict[float, ByText] = {share: [] for share in self.shares}
        seen = 0
        for number, (train, dev) in enumerate(self.splits, 1):
            if self.is_cross_validated:
                note(f"Training fold {number} of {len(self.splits)}.")
            # A fold's dev must not stop its training, or its score would flatter it.
            run(train, () if self.is_cross_validated else dev)
            for share in self.shares:
                network.load_weights(blend(start, runs[-1], share))
                found[share] = [*found[share], *predict(nlp, dev, threshold=LEAST_SCORE)]
            seen += count_seen(nlp, dev)
        if self.is_cross_validated:
            note("Training on all the gold.")
            run(self.learnt)
        gold, trained = gold_of(self.scored), runs[-1]
        if self.is_cross_validated and has_learnt:  # New heads may differ too much for a mean.
            trained = merge(start, runs, gold)
        share = choose_share(found, gold, threshold=extractor.threshold)
        if share < 1:
            note(f"Keeping {share:.0%} of what was learnt, since the rest adds too little.")
        network.load_weights(blend(start, trained, share))
        kept = tune_cautiously(nlp, found[share], gold)
        return Result(
            before=estimate_f1(self.before, gold) if self.before else {},
            after=estimate_f1(kept, gold),
            gain=compare_f1(kept, self.before, gold) if self.before else {},
            declines=find_declines(self.before or [], kept, gold, extractor.labels),
            texts_seen_in_training=seen,
        )
