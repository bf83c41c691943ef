"""The diagnostics as pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from .diagnosis import SpacePoint
from .tuning import Point


def plot_sweep(path: Path, points: Sequence[Point], *, tau: float | None, threshold: float) -> None:
    """Precision and recall against the threshold and τ, each with the other as it is set."""
    nearest = min({p.threshold for p in points}, key=lambda value: abs(value - threshold))
    panels = [("threshold", threshold, [p for p in points if p.tau == tau])]
    if tau is not None:
        panels.append(("tau", tau, [p for p in points if p.threshold == nearest]))
    figure = Figure(figsize=(4.5 * len(panels), 3.2), layout="constrained")
    for axes, (name, chosen, shown) in zip(
        figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True
    ):
        for score in ("precision", "recall", "f1"):
            axes.plot(
                [getattr(p, name) for p in shown],
                [100 * getattr(p, score) for p in shown],
                ".-",
                label=score.capitalize(),
            )
        axes.axvline(chosen, color="grey", linestyle=":", label="As set")
        axes.set(xlabel=name.replace("tau", "τ"), ylabel="%", ylim=(0, 100))
        axes.legend()
    figure.savefig(path)


def plot_space(path: Path, points: Sequence[SpacePoint], *, sentence: str) -> None:
    figure = Figure(figsize=(6.5, 4), layout="constrained")
    axes = figure.subplots()
    for role, colour, marker, lift in (
        ("aspect", "#1d4ed8", "s", 11),
        ("opinion", "#c2410c", "o", -14),
    ):
        for predicted, label, size, alpha in (
            (True, f"Predicted {role}s", 50, 1),
            (False, f"Other {role} candidates", 14, 0.3),
        ):
            shown = [p for p in points if p.role == role and p.is_predicted == predicted]
            axes.scatter(
                [p.x for p in shown],
                [p.y for p in shown],
                size,
                colour,
                marker=marker,
                alpha=alpha,
                label=label,
            )
            # Valid phrases lie close together, so their names are stacked.
            for place, p in enumerate(shown if predicted else [], 1):
                axes.annotate(
                    p.phrase,
                    (p.x, p.y),
                    (0, lift * place),
                    textcoords="offset points",
                    ha="center",
                    color=colour,
                    parse_math=False,
                )
    axes.set_title(sentence, fontsize=10, wrap=True, parse_math=False)
    axes.set(xlabel="First principal component", ylabel="Second principal component")
    axes.margins(0.25)
    axes.legend(fontsize=8)
    figure.savefig(path)


def plot_learning_curve(path: Path, curve: Sequence[dict[str, Any]]) -> None:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    scores, losses = figure.subplots(1, 2)
    steps = [point["step"] for point in curve]
    for name in ("triplets", "pairs"):
        scores.plot(steps, [100 * point[name] for point in curve], ".-", label=name.capitalize())
    scores.set(xlabel="Step", ylabel="F1 on dev")
    scores.legend()
    lengths = [max(1, step - before) for before, step in zip([0, *steps], steps, strict=False)]
    losses.plot(steps, [point["loss"] / n for point, n in zip(curve, lengths, strict=True)], ".-")
    losses.set(xlabel="Step", ylabel="Training loss of a step", ylim=(0, None))
    figure.savefig(path)
