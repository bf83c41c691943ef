"""The readers of public sets, our own labels, and what keeps measuring text out of training."""

import json
import subprocess

import pytest

from research.data.assets import fetch_assets
from research.data.held_out import every_sentence
from research.data.memd import read_memd
from research.data.oats import read_oats
from research.data.opener import read_opener
from research.data.own import LABELS_FOLDER, read_own, text_print
from research.data.quadruples import read_quadruples
from research.data.sources import SOURCES
from research.distillation.gathering import clear_sentences
from spacy_aste.corpus.records import Record
from spacy_aste.errors import AsteError


def described(record):
    cut = [
        (t.aspect.cut(record.text), t.opinion.cut(record.text), t.sentiment)
        for t in record.triplets
    ]
    return record.text, cut


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_no_measuring_sentence_is_learnt_however_it_is_typed():
    excluded = every_sentence(["The lid does n't close at all . Useless .", "Nice view"])
    texts = ["Fine pot. THE LID DOESN'T CLOSE AT ALL!", "useless!!", "Nice view, bad bed. Fine pot"]
    kept = clear_sentences((Record(text, []) for text in texts), excluded)
    assert [sentence.text for sentence in kept] == ["Fine pot.", "Nice view, bad bed."]


def test_a_pronoun_is_no_aspect_in_memd(tmp_path):
    def quadruple(start, term, opinion=3):
        aspect = {"from": start, "to": start + 1, "term": [term]}
        return {"aspect": aspect, "opinion": {"from": opinion, "to": 4}, "sentiment": "POS"}

    worded = [quadruple(-1, "NULL"), quadruple(0, "It"), quadruple(4, "legs")]
    data = [
        {"raw_words": "It 's got nice legs", "quadruples": quadruples}
        for quadruples in (worded, [quadruple(4, "legs", opinion=-1)])
    ]
    [record] = read_memd([write(tmp_path / "Train.json", json.dumps(data))], worded_only=True)
    assert described(record) == (
        "It's got nice legs",
        [("", "nice", "positive"), ("legs", "nice", "positive")],
    )


def test_oats_phrases_grow_to_whole_words(tmp_path):
    xml = """<Reviews><sentence><text>The soup is n't hot .</text><Opinions>
    <Opinion polarity="Negative" target="sou" target_from="4" target_to="7"
      opinion_phrase="n't hot" opinion_phrase_from="12" opinion_phrase_to="19"/>
    </Opinions></sentence></Reviews>"""
    [record] = read_oats([write(tmp_path / "food.xml", xml)])
    assert described(record) == ("The soup isn't hot.", [("soup", "n't hot", "negative")])


def test_a_quadruple_takes_its_nearest_phrases(tmp_path):
    line = "good fit , good laces .####"
    line += "[['laces', 'x', 'positive', 'good'], ['NULL', 'x', 'neutral', 'fit']]"
    [record] = read_quadruples([write(tmp_path / "train.txt", line)])
    assert [t.opinion.start for t in record.triplets] == [10, 5]
    assert described(record)[1] == [("laces", "good", "positive"), ("", "fit", "neutral")]


def test_each_kaf_review_is_in_one_part(tmp_path):
    kaf = """<KAF><text><wf wid="w1" sent="1">Bett</wf><wf wid="w2" sent="1">hart</wf></text>
    <term tid="t1"><span><target id="w1"/></span></term>
    <term tid="t2"><span><target id="w2"/></span></term>
    <opinion><opinion_target><span><target id="t1"/></span></opinion_target>
    <opinion_expression polarity="StrongNegative"><span><target id="t2"/></span>
    </opinion_expression></opinion></KAF>"""
    for number in range(30):
        write(tmp_path / f"opener/de/hotel/{number}.kaf", kaf)
    parts = [read_opener(tmp_path, "de", part) for part in ("train", "dev", "test")]
    assert sum(map(len, parts)) == 30 and all(parts)
    assert described(parts[2][0]) == ("Bett hart", [("Bett", "hart", "negative")])


def test_our_labels_find_their_text_by_its_fingerprint(tmp_path):
    text = "Hello. Keeps crashing"
    write(tmp_path / "reviews/app_complaints.txt", f"Other\n{text}\n")
    line = {"source": "app-complaints", "print": text_print(text), "start": 7, "end": 21}
    line |= {"part": "dev", "triplets": [[0, 0, 0, 14, "negative"]]}
    write(tmp_path / "labels/en-1.jsonl", json.dumps(line))
    [found] = read_own(tmp_path, tmp_path / "labels")
    assert (found.part, *described(found.record)) == (
        "dev",
        "Keeps crashing",
        [("", "Keeps crashing", "negative")],
    )
    write(tmp_path / "labels/en-1.jsonl", json.dumps(line | {"print": "0"}))
    with pytest.raises(AsteError, match="does not hold"):
        list(read_own(tmp_path, tmp_path / "labels"))


def test_committed_labels_name_a_source_and_hold_none_of_its_text():
    for path in LABELS_FOLDER.glob("??-*.jsonl"):
        for line in map(json.loads, path.read_bytes().splitlines()):
            assert set(line) == {"source", "print", "start", "end", "part", "triplets"}
            assert line["source"] in SOURCES


def test_a_git_asset_is_one_folder_at_one_commit(tmp_path):
    def git(*words):
        user = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(["git", *user, *words], cwd=tmp_path / "repo", text=True)

    write(tmp_path / "repo/kaf/a.txt", "first")
    for command in ("init -q", "add .", "commit -qm first"):
        git(*command.split())
    source = {
        "repo": str(tmp_path / "repo"),
        "branch": git("rev-parse", "HEAD").strip(),
        "path": "kaf",
    }
    write(tmp_path / "repo/kaf/a.txt", "second")
    git("commit", "-qam", "second")
    assets = {"assets": [{"dest": "assets/de", "git": source}]}
    fetch_assets(write(tmp_path / "project.yml", json.dumps(assets)), extra=False)
    assert (tmp_path / "assets/de/a.txt").read_text() == "first"
