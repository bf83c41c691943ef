"""Read and write a file of topics: each name, with any number of examples."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ...errors import AsteError
from ...files.opening import open_text
from ...files.saving import replacing
from ...pipeline.topics import MAX_PHRASES, check_topics
from .records import Grouping, Mention
from .wordings import plain

MAX_CHARACTERS = 2_000_000
# For a small theme, and for a large one, whose wordings vary more.
_SAVED_EXAMPLES, _LARGE_SHARE = (5, 20), 0.01
_FORM = "Give each topic a line such as `price: [too expensive, good value]`."
_HEADING = """\
# Each topic's name, with examples. Rename topics, move examples, or delete what you do not need.
# To merge two topics, give them the same name.
"""
_BETWEEN_EXAMPLES = re.compile(r"[,;，、\r\n]")


def read_topics(path: Path) -> dict[str, list[str]]:
    """The topics of a YAML file, in its order. Topics of the same name are merged.

    Every name and example is read as text, so `no`, `on` and `3.10` stay as they were typed.
    """
    text, topics, count = _read_text(Path(path)), dict[str, list[str]](), 0
    try:
        for name, value in _entries(yaml.compose(text, yaml.SafeLoader)):
            examples = [example for example in _examples(value, text) if example]
            topics.setdefault(_text(name), []).extend(examples)
            if (count := count + 1 + len(examples)) > MAX_PHRASES:
                raise AsteError(f"it has over {MAX_PHRASES:,} topics and examples.")
        if not topics:
            raise AsteError(f"it names no topic. {_FORM}")
        return check_topics(topics)
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket shows only later, and YAML's context then has its line.
        is_unclosed = "flow" in (error.context or "") or "quoted" in (error.context or "")
        mark = error.context_mark if is_unclosed else error.problem_mark
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise AsteError(f"{place}: {error.problem}. {_FORM}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise AsteError(f"{path} is not a YAML file. {_FORM}") from error
    except AsteError as error:
        raise AsteError(f"{path}: {error}") from error


def write_topics(path: Path, mentions: Sequence[Mention], grouping: Grouping) -> None:
    """Write each theme as a topic, with its commonest wordings as the examples.

    mentions: What `grouping` was made from.
    """
    wordings: list[Counter[str]] = [Counter() for _ in grouping.themes]
    for (mention, index), times in Counter(zip(mentions, grouping.theme_of, strict=True)).items():
        if index is not None:
            wordings[index][plain(f"{mention.aspect} {mention.opinion}")] += times
    topics = {}
    for theme, counts in zip(grouping.themes, wordings, strict=True):
        size = _SAVED_EXAMPLES[counts.total() >= _LARGE_SHARE * len(mentions)]
        topics[theme.name] = sorted(sorted(counts), key=counts.__getitem__, reverse=True)[:size]
    text = yaml.safe_dump(
        topics, allow_unicode=True, sort_keys=False, default_flow_style=None, width=10_000
    )
    with replacing(Path(path)) as draft:
        draft.write_text(_sealed(_HEADING + text), encoding="utf-8")


def check_unedited(path: Path) -> None:
    """Refuse to save over `path` if it holds anything but what `write_topics` wrote there."""
    text = path.read_text("utf-8", errors="replace") if path.exists() else ""
    if text.strip() and text != _sealed(text.partition("\n")[2]):
        raise AsteError(
            f"{path} has edits that --save-topics would replace. To use it, give it to --topics. "
            "To save new topics, choose another name or delete it."
        )


def _sealed(text: str) -> str:
    checksum = zlib.crc32(text.encode())
    return f"# Once you edit this file, --save-topics will not replace it. ({checksum:08x})\n{text}"


def _read_text(path: Path) -> str:
    try:
        with open_text(path) as stream:
            text = stream.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise AsteError(f"The topics in {path} cannot be read: {error.strerror}.") from error
    except AsteError as error:  # Its advice is for the option that names the reviews' encoding.
        raise AsteError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if len(text) > MAX_CHARACTERS:
        raise AsteError(f"{path} has over {MAX_CHARACTERS:,} characters. Is it a file of topics?")
    return text.replace("\xa0", " ").expandtabs(2)


def _entries(root: Node | None) -> Iterator[tuple[Node, Node | None]]:
    """Each name with what follows it, from a mapping or a list, perhaps under the key `topics`."""
    if isinstance(root, MappingNode) and [key.value for key, _ in root.value] == ["topics"]:
        root = root.value[0][1]
    if isinstance(root, MappingNode):
        yield from root.value
    elif isinstance(root, SequenceNode):
        for item in root.value:
            if not isinstance(item, MappingNode):
                yield item, None
            elif "name" in (fields := {_text(key): value for key, value in item.value}):
                if not fields.keys() <= {"name", "examples"}:
                    raise _misplaced(item, "a topic has only a name and examples")
                yield fields["name"], fields.get("examples")
            else:
                yield from item.value
    elif root is not None and root.value:
        raise _misplaced(root, "a name needs a colon and a space after it")


def _examples(value: Node | None, source: str) -> list[str]:
    if value is None or value.tag.endswith(":null"):
        return []
    if isinstance(value, SequenceNode):
        return list(map(_text, value.value))
    if isinstance(value, ScalarNode) and value.style in (None, "|", ">"):
        # These are examples without their brackets. YAML would run their lines together.
        typed = source[value.start_mark.index : value.end_mark.index].lstrip("|>+-")
        return [example.strip() for example in _BETWEEN_EXAMPLES.split(typed)]
    return [_text(value)]


def _text(node: Node) -> str:
    if not isinstance(node, ScalarNode):
        raise _misplaced(node, "topics cannot be nested, and a phrase with a colon needs quotes")
    return node.value.strip()


def _misplaced(node: Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
