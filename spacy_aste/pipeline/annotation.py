"""Tell a Doc that has no triplets from one that nobody has annotated, which teaches nothing."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ..triplet import is_annotated

_TOKEN_LAYERS = ("TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB")


class AnnotationFinder:
    """Setting triplets marks a Doc, but the Docs that version 0.1 stored have no mark.

    Once such gold has been seen, an unmarked Doc counts as one without triplets, unless it has a
    layer of annotation that this gold lacks. Then it comes from elsewhere: from a text
    classifier's corpus, or from one of spaCy's augmenters, which add an empty morphology.
    """

    def __init__(self) -> None:
        self._unmarked_gold_layers: set[str] | None = None

    def find(self, docs: Sequence[Doc]) -> list[bool]:
        """For each of `docs`, whether its triplets are gold."""
        for doc in docs:
            if not is_annotated(doc) and doc._.triplets:
                self._unmarked_gold_layers = _layers(doc) | (self._unmarked_gold_layers or set())
        known = self._unmarked_gold_layers
        return [is_annotated(doc) or (known is not None and _layers(doc) <= known) for doc in docs]


def _layers(doc: Doc) -> set[str]:
    # An empty Doc claims every layer.
    layers = {layer for layer in _TOKEN_LAYERS if len(doc) and doc.has_annotation(layer)}
    return layers | {name for name in ("cats", "spans") if getattr(doc, name)}
