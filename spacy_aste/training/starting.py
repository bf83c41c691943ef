"""The pipeline from which training on a user's gold starts."""

from collections.abc import Sequence
from statistics import quantiles

from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed

from ..corpus.files import blank_pipeline
from ..corpus.records import Record
from ..errors import AsteError
from ..heads.pair_search import PairSearchHead
from ..pipeline.bundles import ENGLISH, MULTILINGUAL
from ..pipeline.loading import FACTORIES, find_extractor, load_pipeline, use_gpu
from .configuring import change_setting
from .coverage import phrase_lengths

_LONGEST_PHRASE = 16
# The paper's tagger knows few of a new domain's aspects, so more untagged words are tried.
_SPARE_ASPECTS = 3


def starting_pipeline(model: str, *, encoder: str, lang: str | None, gpu_id: int) -> Language:
    """A trained pipeline or, with `encoder`, one that has no weights yet.

    model: A factory's name, an installed pipeline or a pipeline's folder.
    encoder: The name or folder of a Hugging Face model, or "".
    lang: The language of the gold, if the user gave it.
    gpu_id: The GPU to use, or -1 for the CPU.
    """
    if not encoder:
        nlp = load_pipeline(model, lang=lang or ENGLISH, gpu_id=gpu_id)
        if model not in FACTORIES and lang and nlp.lang not in (lang, MULTILINGUAL):
            raise AsteError(
                f"The model's language is '{nlp.lang}'. For '{lang}', leave out --model to start "
                "from a bundled model, or name an encoder that knows the language with --encoder."
            )
        return nlp
    if model not in FACTORIES:
        raise AsteError(f"With --encoder, --model names the method: {' or '.join(FACTORIES)}.")
    use_gpu(gpu_id)
    nlp = blank_pipeline(lang or ENGLISH)
    nlp.add_pipe(model, config={"bundled_head": False, "model": {"encoder": {"name": encoder}}})
    return nlp


def choose_labels(records: Sequence[Record], *, known: Sequence[str] = ()) -> list[str]:
    """The gold's labels. Gold that holds only praise or only complaints keeps the other side too.

    records: All the gold.
    known: The starting model's labels, if it is to keep what it knows.
    """
    labels = {t.sentiment for record in records for t in record.triplets if t.sentiment}
    if labels and labels <= set(known):
        labels |= {"positive", "negative"} & set(known)
    return sorted(labels)


def prepare_pipeline(
    nlp: Language, records: Sequence[Record], *, labels: list[str], seed: int
) -> None:
    """Give the model its weights, its labels, and room for the records' phrases.

    nlp: The starting pipeline, which is changed.
    records: All the gold.
    labels: From `choose_labels`.
    seed: Decides a new head's first weights.
    """
    fix_random_seed(seed)
    extractor = find_extractor(nlp)
    if extractor.has_weights:
        extractor.network.adopt_labels(labels)
    else:
        # The caller reports what cannot be learnt, once the head has its limit.
        empty = Example(nlp.make_doc(""), nlp.make_doc(""))
        extractor.initialize(lambda: [empty], labels=labels)
    if isinstance(head := extractor.network.head, PairSearchHead):
        # Ranked spans have one limit for both phrases, and no tagger.
        is_ranked = head.settings.ranked_spans
        lengths = [n for record in records for n in phrase_lengths(record, with_aspects=is_ranked)]
        usual = round(quantiles(lengths * 2 or [1, 1], n=100, method="inclusive")[-1])
        limit = max(head.max_opinion_words, min(usual, _LONGEST_PHRASE))
        change_setting(nlp, "head", "max_opinion_words", limit)
        if not is_ranked:
            change_setting(nlp, "head", "spare_aspects", _SPARE_ASPECTS)
