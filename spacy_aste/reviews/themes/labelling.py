"""Give the triplets of an output their topics."""

from collections.abc import Iterator

from ...pipeline.topics import TopicMatcher, Topics
from ..sources import Reviews
from ..writing import Result


def add_topics(reviews: Reviews, topics: Topics) -> None:
    """Have each triplet of `reviews` hold the field "topic", which is None where none fits."""
    matcher = TopicMatcher(topics)

    def labelled(results: Iterator[Result]) -> Iterator[Result]:
        for result in results:
            pairs = zip(result.triplets, matcher.name_topics(result.triplets), strict=True)
            yield result._replace(triplets=[triplet | {"topic": name} for triplet, name in pairs])

    reviews.layout.add_field("topic")
    reviews.results = labelled(reviews.results)
