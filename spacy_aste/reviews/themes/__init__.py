"""Group triplets by meaning: into themes found in the data, or topics that the user names."""

from .grouping import group_mentions
from .labelling import add_topics
from .records import Grouping, Mention, Theme
from .topic_files import check_unedited, read_topics, write_topics

__all__ = [
    "Grouping",
    "Mention",
    "Theme",
    "add_topics",
    "check_unedited",
    "group_mentions",
    "read_topics",
    "write_topics",
]
