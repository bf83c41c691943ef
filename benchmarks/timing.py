"""What the timing scripts share."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from spacy.language import Language

from spacy_aste.reviews.reading import choose_text_columns, open_table


def read_reviews(path: Path, text_column: str | None) -> list[str]:
    with open_table(path, text_column=text_column) as table:
        [column] = choose_text_columns(table, text_column)
        return list(dict.fromkeys(str(row[column]) for row in table.rows() if row[column]))


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def pipe_seconds(nlp: Language, texts: list[str], **options: int) -> float:
    return timed(lambda: sum(len(doc._.triplets) for doc in nlp.pipe(texts, **options)))
