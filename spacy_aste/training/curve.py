"""A training logger that keeps the learning curve in the pipeline's meta."""

from collections.abc import Callable
from typing import IO, Any

from spacy.language import Language
from spacy.training.loggers import console_logger
from spacy.util import registry


@registry.loggers("spacy-aste.CurveLogger.v1")
def make_curve_logger() -> Callable:
    def set_up(nlp: Language, stdout: IO, stderr: IO) -> tuple[Callable, Callable]:
        print_step, close = console_logger()(nlp, stdout, stderr)

        def log(info: dict[str, Any] | None) -> None:
            print_step(info)
            if info is not None:
                point = {"step": info["step"], "loss": round(sum(info["losses"].values()), 2)}
                scores = {
                    name: round(info["other_scores"][f"spans_{name}_f"], 4)
                    for name in ("triplets", "pairs")
                }
                nlp.meta.setdefault("learning_curve", []).append(point | scores)

        return log, close

    return set_up
