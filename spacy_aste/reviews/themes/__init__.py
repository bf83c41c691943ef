"""Group triplets by meaning: into themes found in the data, or topics that the user names."""

from .grouping import group_mentions
from .records import Grouping, Mention, Theme
from .topic_files import read_topics, write_topics

__all__ = ["Grouping", "Mention", "Theme", "group_mentions", "read_topics", "write_topics"]
