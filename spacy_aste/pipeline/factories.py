"""The factories. spaCy imports this file for every pipeline, so it has to stay quick to import."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..architectures.builders import WIDE_PAIR_SEARCH, WIDE_TRANSITION
from ..architectures.network import EncoderSettings
from ..heads.pair_search import PairSearchSettings
from ..heads.transition import TransitionSettings
from . import scoring  # noqa: F401
from .component import TripletExtractor
from .topic_component import TopicLabeller


def _register(name: str, *, architecture: str, head: Any) -> Callable:
    # Spelled out, the defaults are saved with a pipeline, and a later release cannot change them.
    model = {
        "@architectures": architecture,
        "encoder": asdict(EncoderSettings()),
        "head": asdict(head),
    }
    return Language.factory(
        name,
        assigns=["doc._.triplets"],
        default_config={
            "model": model,
            "threshold": 0.3,
            "bundled_head": True,
            "implicit_aspects": True,
            "scorer": {"@scorers": "spacy-aste.triplet_scorer.v1"},
        },
        default_score_weights={
            "spans_triplets_f": 1.0,
            "spans_triplets_p": 0.0,
            "spans_triplets_r": 0.0,
            "spans_pairs_f": 0.0,
        },
    )


@_register(
    "aste_transformer",
    architecture="spacy-aste.PairSearch.v2",
    head=PairSearchSettings(**WIDE_PAIR_SEARCH),
)
@_register(
    "trans_aste",
    architecture="spacy-aste.Transition.v2",
    head=TransitionSettings(**WIDE_TRANSITION),
)
def make_triplet_extractor(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float,
    bundled_head: bool,
    scorer: Callable | None,
    implicit_aspects: bool = True,
) -> TripletExtractor:
    """Make the component. The two factories differ only in their default model.

    nlp, name: The pipeline, and the component's name in it.
    model: An encoder and a head, from one of the registered architectures.
    threshold: The least score that is kept.
    bundled_head: On the bundled encoder, also start from the bundled head.
    scorer: The function that `nlp.evaluate` scores with.
    implicit_aspects: Also give the opinions whose aspect the text does not name.
    """
    return TripletExtractor(
        nlp.vocab,
        model,
        name,
        lang=nlp.lang or "",
        threshold=threshold,
        bundled_head=bundled_head,
        implicit_aspects=implicit_aspects,
        scorer=scorer,
    )


@Language.factory("aste_topics", requires=["doc._.triplets"], default_config={"topics": {}})
def make_topic_labeller(nlp: Language, name: str, topics: dict[str, Any]) -> TopicLabeller:
    """Make the component that gives each triplet a topic.

    topics: Each topic's name, with any number of examples.
    """
    return TopicLabeller(topics)
