"""How aspects and opinions are named in a report."""

import re

_DETERMINER = re.compile(r"^(?:the|an?|our|my|your|their|his|her|its|this|that|these|those) ")
_IRREGULAR = {
    "knives": "knife",
    "loaves": "loaf",
    "shelves": "shelf",
    "leaves": "leaf",
    "scarves": "scarf",
    "lenses": "lens",
    "buses": "bus",
    "children": "child",
    "men": "man",
    "women": "woman",
    "mice": "mouse",
    "feet": "foot",
}
_NEGATOR = re.compile(
    r"not|no|never|hardly|barely|without|nothing|none|neither|nor|cannot|\w+n't"
    r"|(?:is|was|were|are|do|does|did|ca|could|would|wo|has|have|ai)nt"
)
_CLAUSE_WORDS = frozenset(
    ["but", "and", "though", "although", "because", "however", "just", "only", "yet"]
)
_FILLERS = frozenset(
    [
        "very",
        "so",
        "that",
        "too",
        "as",
        "the",
        "a",
        "an",
        "really",
        "even",
        "at",
        "all",
        "quite",
        "particularly",
        "exactly",
    ]
)
_CLAUSE_END = re.compile(r"[.,;:!?\n()<>]| - ")


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())


def aspect_name(text: str) -> str:
    return _DETERMINER.sub("", plain(text))


def aspect_key(name: str) -> str:
    """The same for a name's singular and plural. It need not be a word: "cookies" gives "cooky"."""
    *rest, last = re.split("[ -]", name)
    last = _IRREGULAR.get(last, last)
    last = re.sub(r"(?<=..)ies?$", "y", last)
    last = re.sub(r"(?<=ss|sh|ch|.x|.z|.o)es?$|(?<=.[^s])s$", "", last)
    return "".join([*rest, last])


def opinion_name(text: str, start: int, end: int, *, is_praise: bool) -> str:
    """The opinion, with the negation that governs it: "wasn't very fresh" gives "not fresh"."""
    opinion = plain(text[start:end])
    if any(map(_NEGATOR.fullmatch, opinion.split())):
        return opinion
    before = plain(_CLAUSE_END.split(text[max(0, start - 100) : start])[-1]).split()
    # "I don't think it was fresh" is negated from afar. "No doubt it is the best" is not.
    reach = 2 if is_praise else 7
    between: list[str] = []
    for word in reversed(before):
        if _NEGATOR.fullmatch(word):
            if _FILLERS.issuperset(between):
                return (
                    f"{word if word in ('no', 'never', 'nothing', 'without') else 'not'} {opinion}"
                )
            return " ".join([word, *between, opinion])
        between.insert(0, word)
        if word in _CLAUSE_WORDS or sum(w not in _FILLERS for w in between) >= reach:
            break
    return opinion
