"""Find the reviews in JSON or JSON Lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from ...errors import AsteError
from ...files.opening import MAX_CHARACTERS, open_text
from .grid import name_columns
from .json_stream import JsonStream
from .nesting import as_object, scan_nested
from .table import Row, Table, same_name
from .text_column import PROSE_WORDS, count_words, is_text_name

Keys = tuple[str, ...]
_SAMPLE = 200
# Stands for the strings of a list such as tags, which have no name of their own.
_BARE = "value"
_REVIEWS = re.compile(r"reviews?(_?list|_?data)?$", re.IGNORECASE)


def read_json(path: Path, *, name: str, encoding: str, wanted: Sequence[str]) -> Table:
    """The reviews may be the file's values, or lie in a list inside each, as in an API's pages."""
    with open_text(path, encoding=encoding) as stream:
        sample, is_alone = _take_sample(JsonStream(stream, name))
    whole = sample if is_alone and len(sample) == 1 else None
    if whole and (frame := _from_pandas(whole[0])):
        return scan_nested(name, lambda: iter(frame))

    # Each step leads into a list, and says whether the list has several owners.
    steps: list[tuple[Keys, bool]] = []
    while keys := _find_list(name, sample, wanted, _prefix(steps), is_alone=is_alone):
        steps.append((keys, not is_alone))
        sample = list(islice(_descend(sample, *steps[-1]), _SAMPLE))
        is_alone = False

    def rows() -> Iterator[Row]:
        with open_text(path, encoding=encoding) as stream:
            reader = JsonStream(stream, name)
            values: Iterable[Any] = whole or reader  # A file of one object is parsed only once.
            for step in steps:
                values = _descend(values, *step)
            for value in values:
                if reader.was_split and not steps:
                    raise AsteError(
                        f"{name} has an object of over {MAX_CHARACTERS:,} characters with no list "
                        "of reviews in it. Save it as JSON Lines, with a review on each line."
                    )
                yield _as_row(value, name)

    table = scan_nested(name, rows)
    table.prefix = _prefix(steps)
    if steps:
        table.notes.append(f"Reading the list {table.prefix[:-1]!r}.")
    return table


def _take_sample(reader: JsonStream) -> tuple[list[Any], bool]:
    """The first values, and whether the file is one object. Then each of its parts is sampled."""
    values = iter(reader)
    sample = list(islice(values, _SAMPLE))
    if not reader.was_split:
        return sample, len(sample) == 1 and not reader.was_list
    seen: Counter[tuple] = Counter()
    for piece in values:
        seen[place := tuple(keys for keys, _ in _fields(piece))] += 1
        if seen[place] <= _SAMPLE and len(seen) <= _SAMPLE:
            sample.append(piece)
    return sample, True


def _prefix(steps: list[tuple[Keys, bool]]) -> str:
    return "".join(f"{key}." for keys, _ in steps for key in keys)


def _find_list(
    name: str, sample: list[Any], wanted: Sequence[str], prefix: str, *, is_alone: bool
) -> Keys | None:
    """The keys that lead to the list of reviews. None where the sample's values are the reviews."""
    own: set[str] = set()
    prose: set[str] = set()
    lists: dict[Keys, list[Any]] = defaultdict(list)
    for keys, value in (pair for item in sample for pair in _fields(item)):
        if isinstance(value, list):
            lists[keys] += value[:_SAMPLE]
        elif isinstance(value, str):
            own.add(field := ".".join(keys))
            prose.update([field] * (count_words(value) >= PROSE_WORDS))
    if ("triplets",) in lists or not lists:
        return None
    inside = {keys: set(_text_fields(items)) for keys, items in lists.items()}

    def is_wanted(field: str, *, under: Keys = ()) -> bool:
        return any(same_name(prefix + ".".join([*under, field]), name) for name in wanted)

    if chosen := [k for k in lists if any(is_wanted(field, under=k) for field in inside[k])]:
        return chosen[0]
    holding = [k for k in lists if any(same_name(f, w) for f in inside[k] for w in wanted)]
    if any(map(is_wanted, own)) and not any(map(_is_surely_reviews, holding)):
        return None
    with_text = holding or [keys for keys in lists if any(map(is_text_name, inside[keys]))]
    named = [keys for keys in lists if _REVIEWS.search(keys[-1]) and inside[keys]]
    found, own_text = named or with_text, sorted(filter(is_text_name, own))
    # A review's own list, such as its replies, is not where the reviews are.
    if own_text and not named and not (is_alone and found):
        return None
    rivals = own_text or ([] if is_alone or named else sorted(prose))
    if found and rivals and not holding and not _is_surely_reviews(found[0]):
        raise _which(name, [prefix + rivals[0], *_examples(found, inside, prefix)])
    if not found and is_alone:
        of_objects = [
            keys for keys, items in lists.items() if any(isinstance(i, dict) for i in items)
        ]
        found = of_objects or [keys for keys in lists if inside[keys]]
    if len(found) > 1:
        raise _which(name, _examples(found, inside, prefix))
    return found[0] if found else None


def _is_surely_reviews(keys: Keys) -> bool:
    return keys[-1].lower() == "reviews"


def _fields(value: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """The values and lists in an object, with the keys that lead to each."""
    is_reviews = isinstance(value, list) and keys and _REVIEWS.search(keys[-1])
    if not is_reviews and (fields := as_object(value)) is not None:
        for key, item in fields.items():
            yield from _fields(item, (*keys, key))
    elif keys:
        yield keys, value


def _text_fields(items: list[Any]) -> Iterator[str]:
    """The dotted names of the strings in a list's items, however deep."""
    for item in items:
        if isinstance(item, str) and count_words(item) > 1:
            yield _BARE
        for keys, value in _fields(item):
            if isinstance(value, str):
                yield ".".join(keys)
            elif isinstance(value, list):
                yield from (".".join([*keys, field]) for field in _text_fields(value[:5]))


def _examples(lists: list[Keys], inside: dict[Keys, set[str]], prefix: str) -> list[str]:
    return [
        prefix + ".".join([*keys, max(sorted(inside[keys]), key=is_text_name, default="")])
        for keys in lists
    ]


def _which(name: str, fields: list[str]) -> AsteError:
    return AsteError(
        f"{name} holds text in several places. Name the reviews' field with --text-column, as in "
        f"{' or '.join(fields[:10])}."
    )


def _descend(values: Iterable[Any], keys: Keys, with_parent: bool) -> Iterator[Any]:
    """The items of each value's list. A product's own fields go with its reviews, as `parent`."""
    for value in values:
        items = value
        for key in keys:
            items = (as_object(items) or {}).get(key)
        parent = {}
        if with_parent and isinstance(value, dict):
            plain = {k: v for k, v in value.items() if k != keys[0] and not isinstance(v, list)}
            parent = {"parent": plain} if plain else {}
        # Apple's feed gives a page's only review without its list.
        for item in items if isinstance(items, list) else filter(None, [items]):
            item = {"text": item} if isinstance(item, str) else item
            yield item | (parent | item) if isinstance(item, dict) else item


def _from_pandas(value: Any) -> list[Row] | None:
    """The rows of a frame that was saved by columns, by index or split."""
    if not isinstance(value, dict) or not value:
        return None
    names, data = value.get("columns"), value.get("data")
    if (
        isinstance(names, list)
        and isinstance(data, list)
        and all(isinstance(r, list) for r in data)
    ):
        columns = name_columns(names, range(max(map(len, [names, *data])))).values()
        return [dict(zip(columns, row, strict=False)) for row in data]
    parts = list(value.values())
    if all(isinstance(part, dict) and part for part in parts):
        by_columns = any(map(is_text_name, value)) or all(map(str.isdigit, parts[0]))
        if by_columns and all(part.keys() == parts[0].keys() for part in parts):
            if len(parts[0]) > 2 or all(map(str.isdigit, parts[0])):
                return [{name: part[key] for name, part in value.items()} for key in parts[0]]
        elif len(parts) > 1 and all(any(map(is_text_name, part)) for part in parts):
            return [part | ({"key": key} | part) for key, part in value.items()]
    of_cells = all(isinstance(p, list) and not any(isinstance(c, dict) for c in p) for p in parts)
    if of_cells and len(parts) > 1 and len(set(map(len, parts))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    return None


def _as_row(item: Any, name: str) -> Row:
    if isinstance(item, str) or item is None:
        return {"text": item}
    if not isinstance(item, dict):
        raise AsteError(f"{name}: a review must be an object or a string, not {str(item)[:40]}.")
    return item
