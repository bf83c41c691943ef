"""Train a pipeline on a user's gold, with settings that are chosen from the data."""

import random
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import quantiles

from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_config

from ..architectures.network import BUNDLED, Network
from ..corpus.files import blank_pipeline, write_records
from ..corpus.records import Record
from ..corpus.seen import fingerprint
from ..errors import AsteError
from ..heads.pair_search import PairSearchHead
from ..pipeline.loading import FACTORIES, find_extractor, load_pipeline, use_gpu
from .configuring import change_setting, count_batches, set_length
from .coverage import opinion_lengths
from .resumable import Trainer

_DEV_SHARE, _MOST_DEV = 0.2, 1000
_EPOCHS, _LEAST_STEPS = 12, 150
# Evaluations without a gain before training stops. A run has about eleven.
_PATIENCE = 5
_LONGEST_OPINION = 16
# The tagger knows few of a new domain's aspects, so more untagged words are tried.
_SPARE_ASPECTS = 3
_BASE_WIDTH = 768


def split_dev(records: Sequence[Record], seed: int) -> tuple[list[Record], list[Record]]:
    """Train and dev. Each gets its share of the texts with triplets, and repeats stay together."""
    keys = [fingerprint(record.text) for record in records]
    labelled = {key for key, record in zip(keys, records, strict=True) if record.triplets}
    if len(labelled) < 2:
        raise AsteError(
            "Training needs at least two different texts with triplets, and there are "
            f"{len(labelled)}."
        )
    rng, share = random.Random(seed), min(_DEV_SHARE, _MOST_DEV / len(records))
    others = set(keys) - labelled
    dev = {
        *rng.sample(sorted(labelled), max(1, round(share * len(labelled)))),
        *rng.sample(sorted(others), round(share * len(others))),
    }
    return (
        [record for key, record in zip(keys, records, strict=True) if key not in dev],
        [record for key, record in zip(keys, records, strict=True) if key in dev],
    )


def check_parts(train: Sequence[Record], dev: Sequence[Record]) -> None:
    if not any(sentence.triplets for record in train for sentence in record.sentences()):
        raise AsteError("No training text has a triplet that lies inside one sentence.")
    if not any(record.triplets for record in dev):
        raise AsteError("No dev text has a triplet, so there is nothing to score.")


def starting_pipeline(model: str, *, encoder: str, lang: str | None, gpu_id: int) -> Language:
    """A trained pipeline or, with `encoder`, one that has no weights yet."""
    if not encoder:
        nlp = load_pipeline(model, gpu_id=gpu_id)
        if lang not in (None, nlp.lang):
            raise AsteError(
                f"The model's language is '{nlp.lang}'. For '{lang}', name an encoder that knows "
                "it, "
                "such as --encoder FacebookAI/xlm-roberta-base."
            )
        return nlp
    if model not in FACTORIES:
        raise AsteError(f"With --encoder, --model names the method: {' or '.join(FACTORIES)}.")
    use_gpu(gpu_id)
    nlp = blank_pipeline(lang or "en")
    nlp.add_pipe(model, config={"bundled_head": False, "model": {"encoder": {"name": encoder}}})
    return nlp


def prepare_pipeline(nlp: Language, records: Sequence[Record], *, seed: int) -> None:
    """Give the model its weights, the records' labels, and room for their opinions."""
    fix_random_seed(seed)
    extractor = find_extractor(nlp)
    labels = sorted({t.sentiment for record in records for t in record.triplets if t.sentiment})
    if extractor.has_weights:
        extractor.network.adopt_labels(labels)
    else:
        # The caller reports what cannot be learnt, once the head has its limit.
        empty = Example(nlp.make_doc(""), nlp.make_doc(""))
        extractor.initialize(lambda: [empty], labels=labels)
    if isinstance(head := extractor.network.head, PairSearchHead):
        lengths = [length for record in records for length in opinion_lengths(record)]
        usual = round(quantiles(lengths * 2, n=100, method="inclusive")[-1])
        change_setting(
            nlp,
            "head",
            "max_opinion_words",
            max(head.max_opinion_words, min(usual, _LONGEST_OPINION)),
        )
        change_setting(nlp, "head", "spare_aspects", _SPARE_ASPECTS)


def fine_tune(
    nlp: Language,
    train: Sequence[Record],
    dev: Sequence[Record],
    *,
    epochs: float | None,
    seed: int,
) -> None:
    """Leave the pipeline with its best weights on dev, and with the config that made them."""
    extractor, config = find_extractor(nlp), nlp.config
    ours = load_config(Path(__file__).with_suffix(".cfg"))
    config["corpora"] = ours["corpora"]
    config["system"]["seed"] = seed
    training = config["training"]
    training.update(
        ours["training"], frozen_components=[n for n in nlp.pipe_names if n != extractor.name]
    )
    others = {name: None for name in training["score_weights"] if not name.startswith("spans_")}
    training["score_weights"] |= others | {"spans_triplets_f": 1.0}
    encoder_rate, head_rate = _learning_rates(extractor.network)
    training["optimizer"]["learn_rate"]["initial_rate"] = encoder_rate
    change_setting(nlp, "encoder", "head_rate_scale", head_rate / encoder_rate)
    nlp.meta.pop("learning_curve", None)
    nlp.meta.pop("test_performance", None)
    with tempfile.TemporaryDirectory() as folder:
        # Sentences of like length make fuller batches than whole reviews do.
        sentences = [sentence for record in train for sentence in record.sentences()]
        for name, records in (("train", sentences), ("dev", dev)):
            config["paths"][name] = str(Path(folder, f"{name}.spacy"))
            write_records(Path(config["paths"][name]), records, lang=nlp.lang or "en")
        batches = count_batches(config)
        set_length(
            config, round(epochs * batches) if epochs else max(_EPOCHS * batches, _LEAST_STEPS)
        )
        training["patience"] = _PATIENCE * training["eval_frequency"]
        Trainer(nlp).train()
    nlp.config["paths"].update(ours["paths"])


def _learning_rates(network: Network) -> tuple[float, float]:
    """The encoder's and the head's. A wider encoder forgets sooner, and a new head needs more."""
    if network.settings.name == BUNDLED:
        return 4e-4, 4e-4
    return (5e-5 if network.encoder.width >= _BASE_WIDTH else 2e-4), 1e-3
