"""Show a transition parse step by step."""

from collections.abc import Iterator

import torch
from spacy.language import Language
from spacy.tokens import Doc
from wasabi import table

from ..encoders.batches import read_passages
from ..errors import AsteError
from ..heads.transition import TransitionHead
from ..heads.transition.oracle import oracle_actions
from ..heads.transition.system import Pair, Step, replay
from ..text.windows import Window, place_pair, word_windows
from .loading import find_extractor


def show_parse(doc: Doc, nlp: Language | None = None) -> str:
    """A table for each sentence: every action, and the stack, buffer and pairs that it leaves.

    With a pipeline, this is its `trans_aste` model's parse. Without, it is the oracle's parse
    towards `doc._.triplets`.
    """
    parses = _oracle_parses(doc) if nlp is None else _model_parses(doc, nlp)
    return "\n\n".join(_draw(doc.text, window, steps) for window, steps in parses)


def _oracle_parses(doc: Doc) -> Iterator[tuple[Window, list[Step]]]:
    windows = word_windows(doc.text)
    gold: list[list[Pair]] = [[] for _ in windows]
    for triplet in doc._.triplets:
        for i, aspect, opinion in place_pair(
            windows, triplet.aspect_offsets, triplet.opinion_offsets
        ):
            gold[i].append((aspect, opinion))
    for window, pairs in zip(windows, gold, strict=True):
        yield window, replay(window.is_content, oracle_actions(window.is_content, pairs))


@torch.no_grad()
def _model_parses(doc: Doc, nlp: Language) -> Iterator[tuple[Window, list[Step]]]:
    network = find_extractor(nlp).network
    if not isinstance(head := network.head, TransitionHead):
        raise AsteError("Only trans_aste parses step by step.")
    for passage in read_passages([doc.text], network.encoder.tokenizer):
        [(_, batch)] = network.encode([doc], [passage])
        [parse] = head.parse(batch)
        yield passage.window, replay(parse.is_content, parse.actions, is_kept=parse.rows)


def _draw(text: str, window: Window, steps: list[Step]) -> str:
    def phrase(words: tuple[int, int]) -> str:
        return " ".join(text[slice(*window.characters(words))].split())

    length = len(window.texts)
    rows = [
        (
            step.action.name,
            " | ".join(map(phrase, step.stack)),
            phrase((step.next_word, length)) if step.next_word < length else "",
            ", ".join(f"{phrase(aspect)} → {phrase(opinion)}" for aspect, opinion in step.pairs),
        )
        for step in steps
    ]
    drawn = table(rows, header=("Action", "Stack", "Buffer", "Pairs"), max_col=10_000, spacing=2)
    return "\n".join(line.rstrip() for line in drawn.strip().splitlines())
