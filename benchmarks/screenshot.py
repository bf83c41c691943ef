"""Make the README's picture of the report: python benchmarks/screenshot.py"""

import tempfile
from pathlib import Path

import typer
from browser import chromium_tab

from spacy_aste.cli.report import report

ROOT = Path(__file__).parent.parent


def main(output: Path = ROOT / "docs/images/report.png") -> None:
    with tempfile.TemporaryDirectory() as folder, chromium_tab(height=860) as tab:
        report(ROOT / "examples/reviews.csv", page := Path(folder, "a.html"), group_by="branch")
        tab.goto(page.as_uri())
        tab.wait_for_selector("body.ready")
        tab.screenshot(path=output)


if __name__ == "__main__":
    typer.run(main)
