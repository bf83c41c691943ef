"""Open a report in Chromium, which must be on the PATH."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright


@contextmanager
def chromium_tab(width: int = 1200, height: int = 900) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # Chromium would otherwise look up its maker's hosts.
            args=["--host-resolver-rules=MAP * ^NOTFOUND", "--disable-quic"],
        )
        yield browser.new_page(offline=True, viewport={"width": width, "height": height})
