"""What goes into a grouping, and what comes out."""

from typing import NamedTuple


class Mention(NamedTuple):
    """A triplet's words. `aspect` is "" where the text names none."""

    aspect: str
    opinion: str
    sentiment: str | None


class Theme(NamedTuple):
    """Mentions that say the same thing, or a topic that the user named.

    A theme found in the data holds one sentiment, and a topic holds all of them. `is_verdict`
    marks bare verdicts such as "great app", which say nothing about what to fix or keep.
    No two themes of a grouping have the same name.
    """

    name: str
    is_verdict: bool = False


class Grouping(NamedTuple):
    """`theme_of` has an index into `themes` for each mention, or None where none fits."""

    themes: list[Theme]
    theme_of: list[int | None]
