"""Nothing leaves the machine. Stand-ins take the place of whatever could send."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

STAND_IN = """
import os
print(os.environ.get("ORT_DISABLE_TELEMETRY"))
def disable_telemetry_events():
    print("no events")
"""


@pytest.mark.parametrize(("chosen", "expected"), [(None, "1\nno events\n"), ("0", "0\n")])
def test_telemetry_is_off_before_onnx_runtime_is_imported(root, tmp_path, chosen, expected):
    (tmp_path / "onnxruntime.py").write_text(STAND_IN)
    variables = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    if chosen:
        variables["ORT_DISABLE_TELEMETRY"] = chosen
    module = root / "spacy_aste/encoders/privacy.py"
    script = f"import runpy; runpy.run_path({str(module)!r})['import_onnxruntime']()"
    output = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=variables, text=True
    )
    assert output == expected


def test_onnx_runtime_is_imported_in_one_place(root):
    importing = [
        path.name
        for folder in ("spacy_aste", "research", "benchmarks")
        for path in (root / folder).rglob("*.py")
        for line in path.read_text("utf-8").replace("TYPE_CHECKING:\n", "").splitlines()
        if line.split()[:2] in (["import", "onnxruntime"], ["from", "onnxruntime"])
    ]
    assert importing == ["privacy.py"]


DOWNLOAD = """
import os
from huggingface_hub import constants
from spacy_aste import AsteError
from spacy_aste.encoders.encoder import Encoder
from spacy_aste.text.cutters import LATEST_CUTTER
try:
    Encoder.from_pretrained("example/encoder", {}, cutter=LATEST_CUTTER)
except AsteError:
    print(constants.HF_HUB_DISABLE_TELEMETRY, os.environ.get("DISABLE_SAFETENSORS_CONVERSION"))
"""


def test_a_download_asks_for_the_model_alone_and_leaves_the_settings(tmp_path):
    requests = []

    class EmptyHub(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append((self.path, self.headers["User-Agent"]))
            self.send_error(404)

        do_HEAD = do_GET

    variables = {
        name: value
        for name, value in os.environ.items()
        if not any(part in name.upper() for part in ("HF_", "DISABLE_", "TRACK", "PROXY"))
    }
    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": tmp_path}
        output = subprocess.check_output([sys.executable, "-c", DOWNLOAD], env=variables, text=True)
        hub.shutdown()
    assert output == "False None\n"
    assert requests
    assert all("example/encoder" in path and "agent/" not in agent for path, agent in requests)
