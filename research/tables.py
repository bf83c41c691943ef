"""Sum up experiments: means, deviations and t-tests."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import mean, stdev
from typing import Any, NamedTuple

from scipy.stats import ttest_ind


class _Row(NamedTuple):
    size: str
    dataset: str
    method: str
    variant: str


def results_table(results: Iterable[dict[str, Any]]) -> str:
    """Markdown. The ten folds of a Polish set count as repeats, as seeds do.

    results: The content of each run's JSON file.
    """
    rows: dict[_Row, list[dict[str, Any]]] = defaultdict(list)
    for result in results:
        dataset = _without_fold(result["dataset"])
        rows[_Row(result["size"], dataset, result["method"], result["variant"])].append(result)
    lines = [
        "| Config | Trained on | Method | Variant | Runs | Dev F1 | Test F1 by set | Mean F1 | "
        "Pair F1 | p |",
        "|---" * 10 + "|",
    ]
    for key, runs in sorted(rows.items()):
        by_set = defaultdict(list)
        for run in runs:
            for name, scores in run["test"].items():
                by_set[_without_fold(name)].append(scores["triplets_f"])
        ours, default = (
            _means(runs, "triplets_f"),
            _means(rows.get(key._replace(variant="default"), []), "triplets_f"),
        )
        testable = key.variant != "default" and min(len(ours), len(default)) > 1
        cells = [
            *key,
            str(len(runs)),
            _spread([run["dev"]["f1"] for run in runs]),
            ", ".join(f"{name} {100 * mean(values):.1f}" for name, values in by_set.items()),
            _spread(ours),
            _spread(_means(runs, "pairs_f")),
            f"{ttest_ind(ours, default, equal_var=False).pvalue:.3f}" if testable else "",
        ]
        lines.append(f"| {' | '.join(cells)} |")
    legend = (
        "± is the standard deviation over runs. "
        "p is from Welch's t-test of mean F1 against the default variant."
    )
    return "\n".join([*lines, "", legend, ""])


def _without_fold(dataset: str) -> str:
    name, _, fold = dataset.partition("-")
    return name if fold.isdigit() else dataset


def _means(runs: list[dict[str, Any]], score: str) -> list[float]:
    return [mean(scores[score] for scores in run["test"].values()) for run in runs]


def _spread(values: list[float]) -> str:
    return f"{100 * mean(values):.1f}" + (
        f" ± {100 * stdev(values):.1f}" if len(values) > 1 else ""
    )
