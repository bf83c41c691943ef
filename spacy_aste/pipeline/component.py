"""The trainable component that both factories make."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from pathlib import Path
from typing import TypeVar

import srsly
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import logger
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..architectures import storage
from ..architectures.arcs import read_lexicon
from ..architectures.gold import place_gold
from ..architectures.network import BUNDLED, Network
from ..architectures.shim import get_network
from ..corpus.seen import SeenText
from ..encoders.batches import read_passages
from ..encoders.encoder import Encoder
from ..encoders.threads import avoid_inherited_threads, preparing
from ..errors import AsteError
from ..triplet import CharTriplet, register_extensions, store_triplets
from .annotation import AnnotationFinder
from .bundles import MULTILINGUAL, Bundle, covered_languages, find_bundle, no_bundle_error
from .languages import uncovered_language

# What `nlp.initialize()` passes when it is given no examples.
_PLACEHOLDER_TEXT = "x y z "
_BUNDLED_ARCHITECTURES = {
    "pair_search": "spacy-aste.PairSearch.v2",
    "transition": "spacy-aste.Transition.v2",
}
_LANGUAGES_FILE = "languages.json"

_Input = TypeVar("_Input", Doc, str)


class TripletExtractor(TrainablePipe):
    """Sets `Doc._.triplets`, and changes nothing else on the Doc.

    vocab, model, name: As for any trainable component.
    lang: The pipeline's language, which picks the bundled model.
    threshold, bundled_head, implicit_aspects, scorer: See `make_triplet_extractor`.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        lang: str,
        threshold: float,
        bundled_head: bool,
        implicit_aspects: bool,
        scorer: Callable | None,
    ) -> None:
        if not 0 <= threshold <= 1:
            raise AsteError(f"The threshold must be between 0 and 1, not {threshold}.")
        register_extensions()
        super().__init__(vocab, model, name)
        self.lang = lang
        self.threshold = threshold
        self.implicit_aspects = implicit_aspects
        self.scorer = scorer
        self._network = get_network(model)
        self._annotation = AnnotationFinder()
        self._starts_bundled = bundled_head and self._network.settings.name == BUNDLED
        # If set, text in any other language gives no triplets. Training adds the gold's languages.
        self.languages: set[str] | None = None
        if lang == MULTILINGUAL and self._has_bundled_weights:
            self.languages = set(covered_languages())

    @property
    def network(self) -> Network:
        """The encoder and head. The bundled weights load here, so `spacy.load` never reads them."""
        avoid_inherited_threads()
        with preparing():
            if not self._network.is_ready:
                self._load_bundled()
        return self._network

    def _load_bundled(self) -> None:
        if not self._starts_bundled:
            raise AsteError(f"'{self.name}' has no weights yet. Call nlp.initialize or train it.")
        try:
            # A new head draws random weights, and the host does not expect that of a prediction.
            with torch.random.fork_rng(devices=[]):
                storage.from_files(self._network, self._bundle().read())
        except storage.HeadMismatch as error:
            raise AsteError(
                f"The bundled head does not fit the config of '{self.name}'. It needs the "
                f"architecture {_BUNDLED_ARCHITECTURES[self._network.method]}, with that one's "
                "default head settings. To train another head, set `bundled_head` to false."
            ) from error

    def _bundle(self) -> Bundle:
        if bundle := find_bundle(self.lang):
            return bundle
        raise no_bundle_error(self.lang)

    @property
    def _has_bundled_weights(self) -> bool:
        return self._starts_bundled and find_bundle(self.lang) is not None

    @property
    def has_weights(self) -> bool:
        return self._network.is_ready or self._has_bundled_weights

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy reads the labels for `nlp.meta`, which must not load the weights.
        if self.has_weights and not self._network.is_ready:
            return self._bundle().labels(self._network.method)
        return self._network.labels

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def predict(self, docs: Iterable[Doc]) -> list[list[CharTriplet]]:
        """The triplets of each of `docs`, which are left as they are."""
        return self._find(list(docs), lambda chosen: self.model.predict((chosen, self.threshold)))

    def predict_texts(self, texts: Sequence[str]) -> list[list[CharTriplet]]:
        """As `predict`, without the cost of Docs. Not for a head that reads a dependency parse."""
        return self._find(texts, lambda chosen: self.network.predict_texts(chosen, self.threshold))

    def _find(
        self, inputs: Sequence[_Input], run: Callable[[list[_Input]], list[list[CharTriplet]]]
    ) -> list[list[CharTriplet]]:
        readable = [not self._unknown_language(item) for item in inputs]
        if not any(readable):
            return [[] for _ in inputs]
        _ = self.network
        found = iter(run(list(compress(inputs, readable))))
        return [
            [t for t in next(found) if self.implicit_aspects or t.has_aspect] if is_read else []
            for is_read in readable
        ]

    def _unknown_language(self, item: Doc | str) -> str | None:
        if self.languages is None:
            return None
        return uncovered_language(item if isinstance(item, str) else item.text, self.languages)

    @property
    def reads_graph(self) -> bool:
        """Whether the head needs Docs with a dependency parse. No bundled head does."""
        return self._network.is_ready and self._network.head.reads_graph

    @property
    def method(self) -> str:
        return self._network.method

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[list[CharTriplet]]) -> None:
        """Replace the triplets of `docs` by the `scores` that `predict` gave."""
        for doc, triplets in zip(docs, scores, strict=True):
            store_triplets(doc, triplets, doc.text)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the triplets on the reference Docs.

        examples: One batch. Those whose triplets were never set teach nothing.
        drop: Not used. Dropout is set in the model's config.
        sgd: The optimizer. Without one, the gradients are kept for `finish_update`.
        losses: The loss is added here, under the component's name.
        """
        examples = list(examples)
        validate_examples(examples, "TripletExtractor.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        annotated = self._annotation.find([example.reference for example in examples])
        examples = list(compress(examples, annotated))
        if not examples:
            return losses
        references = [example.reference for example in examples]
        seen = self.network.seen
        for reference in references:
            seen.add(reference.text)
            if self.languages is not None and (code := self._unknown_language(reference)):
                self.languages.add(code)
        loss, backprop = self.model.begin_update(([eg.predicted for eg in examples], references))
        backprop(1.0)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        lexicon: str | None = None,
    ) -> None:
        """Start from the bundled model, or put a new head on the configured encoder.

        get_examples: Gives the training examples.
        nlp: Not used.
        labels: The sentiments to give. By default, those of the examples.
        lexicon: The file of word sentiments that weights trans_aste's optional graph.
        """
        validate_get_examples(get_examples, "TripletExtractor.initialize")
        references = [example.reference for example in get_examples()]
        docs = list(compress(references, self._annotation.find(references)))
        sentiments = [triplet.sentiment for doc in docs for triplet in doc._.triplets]
        if not sentiments and labels is None:
            if self.has_weights and [doc.text for doc in references] == [_PLACEHOLDER_TEXT]:
                return
            raise AsteError(
                f"'{self.name}' found no gold in Doc._.triplets. Save DocBins with "
                "store_user_data=True, as `spacy-aste convert` does, and read them without "
                "max_length or gold_preproc. To train only the other components, list this one in "
                "[training] frozen_components."
            )
        labels = labels or sorted({label for label in sentiments if label is not None})
        network = self._network
        if not self._starts_bundled:
            network.assemble(self._load_encoder(), labels)
        else:
            self.network.adopt_labels(labels)
        if network.head.reads_graph != (lexicon is not None):
            raise AsteError(
                f"trans_aste's `graph = true` and [initialize.components.{self.name}] `lexicon` "
                "go together. Set both or neither."
            )
        network.lexicon = read_lexicon(Path(lexicon)) if lexicon else {}
        self._report_unusable(docs, len(sentiments))

    def _load_encoder(self) -> Encoder:
        settings = self._network.settings
        if settings.name != BUNDLED:
            self._network.seen = SeenText()
            return Encoder.from_pretrained(
                settings.name, settings.transformer_config, cutter=settings.word_cutter
            )
        files = self._bundle().read()
        self._network.seen = SeenText.from_bytes(
            b"".join(data for name, data in files.items() if name.endswith(".seen"))
        )
        return Encoder.from_files(files)

    def _report_unusable(self, docs: list[Doc], total: int) -> None:
        network = self._network
        passages = read_passages([doc.text for doc in docs], network.encoder.tokenizer)
        _, unplaced = place_gold(docs, passages, labels=network.labels, head=network.head)
        if unplaced:
            logger.warning(
                "%d of %d gold triplets cannot be learnt: they cross a sentence end, overlap, hold "
                "no word, are too long, or have no aspect for a head that needs one. Such as: %s",
                len(unplaced),
                total,
                "; ".join(f"{t.aspect} / {t.opinion}" for t in unplaced[:3]),
            )

    # The vocab is the host pipeline's to save. Loading a copy here would reset its vectors.
    def _to_files(self) -> storage.Files:
        if not self.has_weights:
            return {}
        # Also an empty list is written, since the folder may hold an earlier model's.
        languages = json.dumps(sorted(self.languages or ())).encode()
        return storage.to_files(self.network) | {_LANGUAGES_FILE: languages}

    def _from_files(self, files: storage.Files) -> "TripletExtractor":
        if files or self._has_bundled_weights:
            storage.from_files(self._network, files)
            self.languages = set(json.loads(files.get(_LANGUAGES_FILE, "[]"))) or None
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._to_files())

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "TripletExtractor":
        return self._from_files(srsly.msgpack_loads(bytes_data))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        storage.write_folder(Path(path), self._to_files())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "TripletExtractor":
        return self._from_files(storage.read_folder(Path(path)))
