"""Saving replaces what is ours, and nothing of the user's."""

import os
import stat
from pathlib import Path

import pytest
import spacy

from spacy_aste.files.saving import replacing, replacing_folder, save_model

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def pipeline(component):
    nlp = spacy.blank("en")
    nlp.add_pipe(component)
    return nlp


def write(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_pipeline_replaces_the_old_one_and_keeps_the_users_files(tmp_path):
    save_model(pipeline("entity_ruler"), model := tmp_path / "model")
    own = ["model/notes.txt", "model/.git/HEAD", "model/vocab/mine.txt"]
    own += ["model.replaced/a.txt", "model.partial/a.txt"]
    write(tmp_path, own)
    save_model(pipeline("sentencizer"), model)
    assert [(tmp_path / name).read_text() for name in own] == own
    assert spacy.load(model).pipe_names == ["sentencizer"]
    assert not (model / "entity_ruler").exists()
    assert len(list(tmp_path.iterdir())) == 3


def test_old_parts_are_not_mixed_with_new_ones(tmp_path):
    write(tmp_path, ["out/part-1", "out/part-2", "out/notes"])
    with replacing_folder(tmp_path / "out", marker="part-*") as draft:
        write(draft, ["part-1"])
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["notes", "part-1"]


def test_a_failed_swap_puts_the_old_folder_back(tmp_path, monkeypatch):
    def rename(source, target):
        if source.name == "new":
            raise OSError("The disk is full.")
        source.replace(target)

    write(tmp_path, ["out/part-1"])
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(OSError), replacing_folder(tmp_path / "out", marker="part-*") as draft:
        write(draft, ["part-1"])
    assert (tmp_path / "out/part-1").read_text() == "out/part-1"


def test_a_failed_file_leaves_everything_as_it_was(tmp_path):
    write(tmp_path, own := ["out.csv", "out.csv.partial"])
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out.csv") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == own


@posix
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (output := tmp_path / "out.csv").touch(0o600)
    (link := tmp_path / "latest.csv").symlink_to(output)
    with replacing(link) as draft:
        draft.write_text("new")
        assert mode(draft.parent) == 0o700
    assert (output.read_text(), mode(output), link.is_symlink()) == ("new", 0o600, True)


@posix
def test_a_private_pipeline_stays_private(tmp_path):
    save_model(pipeline("sentencizer"), model := tmp_path / "model")
    model.chmod(0o700)
    (strings := model / "vocab/strings.json").chmod(0o600)
    (model / "data").symlink_to("elsewhere")
    save_model(pipeline("sentencizer"), model)
    assert (mode(model), mode(strings)) == (0o700, 0o600)
    assert (model / "data").readlink() == Path("elsewhere")
