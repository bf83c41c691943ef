"""Every command meets each kind of bad input with a short message that names the cause."""

import shutil

import pytest
import spacy

from spacy_aste.cli import main

# The command, the kind of its input, and its output's name.
COMMANDS = {
    "extract {input} -o {output} --model {model}": ("reviews", "out.jsonl"),
    "report {input} -o {output} --model {model}": ("reviews", "out.html"),
    "pseudo-label {input} -o {output} --model {model}": ("reviews", "out.spacy"),
    "train {input} -o {output} --model {model}": ("gold", "out"),
    "evaluate {input} -o {output} --model {model}": ("gold", "out.json"),
    "tune {input} -o {output} --model {model}": ("gold", "out"),
    "diagnose {input} -o {output} --model {model}": ("gold", "out"),
    "convert {input} {output}": ("gold", "out.spacy"),
    "join {input} -o {output}": ("gold", "out.spacy"),
    "coverage {input}": ("gold", ""),
}
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4


def having(part):
    return pytest.mark.parametrize("command", [c for c in COMMANDS if part in c])


@pytest.fixture
def fail(command, root, tmp_path, monkeypatch):
    kind, name = COMMANDS[command]
    good = {
        "input": root / ("examples/reviews.csv" if kind == "reviews" else "corpus/dev.jsonl"),
        "output": tmp_path / name,
        "model": "aste_transformer",
    }

    def run(**changes):
        arguments = [word.format(**good | changes) for word in command.split()]
        monkeypatch.setattr("sys.argv", ["spacy-aste", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        message = str(stop.value).replace(str(tmp_path), "")
        assert message.startswith("Error: ") and len(message) < 300
        assert not name or not (tmp_path / name).exists()
        return message

    return run


@having("input")
@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".parquet", ".spacy"])
@pytest.mark.parametrize("content", [None, b"", PICTURE], ids=["missing", "empty", "picture"])
def test_a_bad_file(fail, tmp_path, suffix, content):
    path = tmp_path / f"mine{suffix}"
    if content is not None:
        path.write_bytes(content)
    assert path.name in fail(input=path)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    nlp = spacy.blank("en")
    nlp.add_pipe("aste_transformer")
    nlp.to_disk(folder := tmp_path_factory.mktemp("model"))
    return folder


@having("model")
@pytest.mark.parametrize(
    "name", ["config.cfg", "tokenizer", "aste_transformer/encoder.safetensors"]
)
def test_a_damaged_model(fail, saved, tmp_path, name):
    model = shutil.copytree(saved, tmp_path / "mine")
    (model / name).write_bytes((model / name).read_bytes()[:150])
    assert "The model '/mine' cannot be loaded" in fail(model=model)


@having("output")
def test_an_output_that_cannot_be_written(fail, command, tmp_path):
    (tmp_path / "a-file").touch()
    assert "cannot be written" in fail(output=tmp_path / "a-file" / COMMANDS[command][1])
