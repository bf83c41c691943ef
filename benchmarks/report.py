"""Time `report` and its page: python benchmarks/report.py TRIPLETS.jsonl

TRIPLETS is an output of `extract`. Its reviews are repeated up to --rows, each made unique and
given a random rating, date and group. The copies add no new wordings, so the figures are truest
for an input of that many reviews. It needs Linux or macOS.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import typer
from browser import chromium_tab
from enlarging import enlarged

# Each step's address, taken in turn on one open page.
STEPS = {
    "Filter by rating": "stars=1,2",
    "Filter by group": "group=shop 3",
    "Search": "q=refund&view=reviews",
    "Search for a common word": "q=the",
    "Compare groups": "view=groups",
    "Draw time": "view=time",
    "Themes": "view=themes",
    "Open every complaint": "view=themes&open=negative",
}
TIME_A_STEP = """async (address) => {
  const start = performance.now();
  location.hash = address;
  await new Promise((resume) => addEventListener("hashchange", resume, { once: true }));
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  return performance.now() - start;
}"""


def main(triplets: Path, rows: int = 100_000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, page = Path(folder, "triplets.jsonl"), Path(folder, "report.html")
        source.write_text("".join(f"{json.dumps(row)}\n" for row in enlarged(triplets, rows)))
        start = time.perf_counter()
        command = ["report", source, "-o", page, "--group-by", "shop"]
        subprocess.run([sys.executable, "-m", "spacy_aste", *command], check=True)
        seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        peak = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"Built in {seconds:.1f} s ({used.ru_utime + used.ru_stime:.1f} s of CPU time)")
        print(f"Peak memory {peak:.0f} MB. The page has {page.stat().st_size / 1e6:.1f} MB.")
        with chromium_tab() as tab:
            meter = tab.context.new_cdp_session(tab)
            meter.send("Performance.enable")
            tab.goto(page.as_uri())
            tab.wait_for_selector("body.ready")
            seconds = tab.evaluate("performance.now()") / 1e3
            metrics = {
                m["name"]: m["value"] for m in meter.send("Performance.getMetrics")["metrics"]
            }
            print(f"Opened in {seconds:.1f} s ({metrics['ProcessTime']:.1f} s of CPU time)")
            print(tab.inner_text("#notes") or "It has every text.")
            for name, address in STEPS.items():
                print(f"{name}: {tab.evaluate(TIME_A_STEP, address):.0f} ms")


if __name__ == "__main__":
    typer.run(main)
