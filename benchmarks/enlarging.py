"""Make a large output of `extract` from a smaller one."""

import json
import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path


def enlarged(triplets: Path, rows: int) -> Iterator[dict]:
    """Its reviews over and over, each made unique and given a random rating, date and group."""
    draw = random.Random(0)
    with triplets.open(encoding="utf-8") as lines:
        for number, review in enumerate(islice(cycle(map(json.loads, lines)), rows)):
            yield {
                "rating": draw.randint(1, 5),
                "date": str(date(2024, 1, 1) + timedelta(draw.randrange(1000))),
                "shop": f"shop {draw.randrange(40)}",
                "text": f"{review['text']} x{number}",
                "triplets": review["triplets"],
            }
