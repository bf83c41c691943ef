"""The samples in the README and the docs stay true."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer
from spacy.cli._util import app as spacy_app
from typer.testing import CliRunner

from spacy_aste.cli import app

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]
# These need the assets, a model hub or a cluster, so only their options are checked.
NEEDS_MORE = re.compile(r"assets/|corpus/pooled|--ray|--encoder")


def samples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = "\n".join(samples(page, "sh")).replace("\\\n", " ").replace(" && ", "\n").splitlines()
    return [line for line in lines if line.startswith(("spacy-aste ", "python -m spacy train"))]


@pytest.mark.parametrize("page", [page for page in PAGES if samples(page, "python")])
def test_the_python_samples_print_what_their_comments_say(page, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code := "\n".join(samples(page, "python")), {"__name__": "sample"})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE) != []


@pytest.mark.parametrize("page", list(filter(commands, PAGES)))
def test_the_commands_run(page, cli, tiny_encoder, tmp_path, monkeypatch):
    for folder in ("configs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "corpus").mkdir()
    for path in ROOT.glob("corpus/*.jsonl"):
        shutil.copy(path, tmp_path / "corpus")
    monkeypatch.chdir(tmp_path)
    for line in commands(page):
        _, name, *arguments = shlex.split(line, comments=True)
        if NEEDS_MORE.search(line):
            options = typer.main.get_command(app).commands[name].params
            assert set(re.findall(r"--[\w-]+", line)) <= {o for p in options for o in p.opts}
        elif name == "-m":
            quick = [
                "--training.max_steps=2",
                f"--components.aste_transformer.model.encoder.name={tiny_encoder}",
            ]
            assert CliRunner().invoke(spacy_app, arguments[1:] + quick).exit_code == 0, line
        else:
            cli(name, *arguments, *(["--epochs=1"] if name == "train" else []))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text("utf-8")
    ):
        path = (ROOT / page).parent / (target or Path(page).name)
        assert path.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
