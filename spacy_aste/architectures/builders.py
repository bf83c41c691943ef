"""The registered architectures. Each is an encoder with one method's head."""

from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError
from spacy.util import registry
from thinc.api import Model

from ..errors import AsteError
from ..heads.pair_search import PairSearchSettings, build_pair_search_head
from ..heads.transition import TransitionHead, TransitionSettings
from .network import EncoderSettings, Network
from .shim import wrap_network

# Where version 2 of each architecture has other defaults than version 1.
WIDE_PAIR_SEARCH: dict[str, Any] = {
    "unnamed_aspects": True,
    "ranked_spans": True,
    "max_opinion_words": 12,
    "tau": 0.3,
    "pair_layers": 1,
    "matching_weight": 0.5,
    "sentiment_weight": 0.5,
}
WIDE_TRANSITION: dict[str, Any] = {"unnamed_aspects": True, "word_floor": 0.05}


@registry.architectures("spacy-aste.PairSearch.v1")
def build_pair_search(encoder: dict[str, Any], head: dict[str, Any]) -> Model:
    """ASTE-Transformer, by default as in the paper."""
    build_head = partial(build_pair_search_head, _check(PairSearchSettings, head))
    return wrap_network(Network(_check(EncoderSettings, encoder), build_head, method="pair_search"))


@registry.architectures("spacy-aste.Transition.v1")
def build_transition(encoder: dict[str, Any], head: dict[str, Any]) -> Model:
    """Trans-ASTE, by default as in the paper."""
    build_head = partial(TransitionHead, _check(TransitionSettings, head))
    return wrap_network(Network(_check(EncoderSettings, encoder), build_head, method="transition"))


@registry.architectures("spacy-aste.PairSearch.v2")
def build_wide_pair_search(encoder: dict[str, Any], head: dict[str, Any]) -> Model:
    """ASTE-Transformer, by default as in the bundled models."""
    return build_pair_search(encoder, WIDE_PAIR_SEARCH | head)


@registry.architectures("spacy-aste.Transition.v2")
def build_wide_transition(encoder: dict[str, Any], head: dict[str, Any]) -> Model:
    """Trans-ASTE, by default as in the bundled models."""
    return build_transition(encoder, WIDE_TRANSITION | head)


def _check(kind: type, values: dict[str, Any]) -> Any:
    valid = list(kind.__dataclass_fields__)  # type: ignore[attr-defined]
    if unknown := sorted(values.keys() - valid):
        raise AsteError(f"Unknown model settings {unknown}. The valid ones are {valid}.")
    try:
        return TypeAdapter(kind).validate_python(values)
    except ValidationError as error:
        problem = error.errors()[0]
        raise AsteError(f"The model setting '{problem['loc'][0]}': {problem['msg']}.") from None
