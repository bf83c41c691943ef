"""Give the triplets of an output their topics."""

from collections.abc import Iterator

from spacy.util import minibatch

from ...pipeline.topics import TopicMatcher, Topics
from ..sources import Reviews
from ..writing import Result

# A call to the matcher costs as much as many reviews do.
_BATCH = 200


def add_topics(reviews: Reviews, topics: Topics) -> None:
    """Have each triplet of `reviews` hold the field "topic", which is None where none fits."""
    matcher = TopicMatcher(topics)

    def labelled(results: Iterator[Result]) -> Iterator[Result]:
        for batch in minibatch(results, _BATCH):
            names = iter(matcher.name_topics([t for result in batch for t in result.triplets]))
            for result in batch:
                named = [triplet | {"topic": next(names)} for triplet in result.triplets]
                yield result._replace(triplets=named)

    reviews.layout.add_field("topic")
    reviews.results = labelled(reviews.results)
