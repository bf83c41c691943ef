"""The page in a second browser, driven through WebDriver BiDi."""

import base64
import json
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs Firefox")

# Without name look-ups, Firefox cannot reach its maker's services.
OFFLINE = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}
WAIT_FOR_TEXTS = """async (selector) => {
  for (let tries = 0; tries < 400 && !document.querySelector(selector); tries++) {
    await new Promise((resume) => setTimeout(resume, 50));
  }
  return JSON.stringify([...document.querySelectorAll(selector)].map((e) => e.textContent));
}"""


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self.send("session.new", capabilities={})
        self.id = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def run(self, code):
        options = {"target": {"context": self.id}, "awaitPromise": True}
        return self.send("script.evaluate", expression=code, **options)["result"].get("value")

    def texts(self, selector):
        return json.loads(self.run(f"({WAIT_FOR_TEXTS})({json.dumps(selector)})"))

    def press(self, selector, keys="\ue007"):
        """Type into an element: by default, the Enter key."""
        self.run(f"document.querySelector({json.dumps(selector)}).focus()")
        steps = [{"type": step, "value": key} for key in keys for step in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": steps}
        self.send("input.performActions", context=self.id, actions=[keyboard])


@pytest.fixture
def firefox(tmp_path):
    settings = [f'user_pref("{name}", {json.dumps(value)});' for name, value in OFFLINE.items()]
    (tmp_path / "user.js").write_text("\n".join(settings))
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def test_the_page_in_firefox(hotel_page, firefox):
    tab = firefox
    tab.send("browsingContext.navigate", context=tab.id, url=hotel_page.as_uri(), wait="complete")
    assert tab.texts("#negative .name") == ["room", "lift"]
    tab.press("#negative .name")
    tab.send("browsingContext.reload", context=tab.id, wait="complete")
    assert tab.texts("#panel mark") == ["too noisy"] * 30

    count = "document.querySelectorAll('#panel .review').length"
    tab.run(f"addEventListener('beforeprint', () => printed = {count})")
    printout = base64.b64decode(tab.send("browsingContext.print", context=tab.id)["data"])
    assert printout.startswith(b"%PDF") and tab.run("printed") == 60

    tab.press("#close")
    tab.press("#tab-groups")
    assert tab.texts(".finding .name")[0] == "North: room"
    tab.press("#tab-time")
    assert tab.texts(".finding .name") == ["lift ▲ rose in Jul 2026"]
    tab.press("#q", "refund")
    assert len(tab.texts(".review .hit")) == 11
    tab.press("#stars [value='4']")
    assert tab.texts("#scope b") == ["0 of 240 reviews"]
