import gzip
import random

import pytest
import spacy
import torch

from research.distillation import bundling, sentences
from research.distillation.noise import Typist
from research.distillation.sentences import Sentence, from_line, keep_negation, write_lessons
from research.distillation.shrinking import shrink_encoder
from research.distillation.verdicts import Verdicts
from spacy_aste.corpus.files import write_records
from spacy_aste.corpus.records import Record
from spacy_aste.encoders.encoder import Encoder
from spacy_aste.errors import AsteError
from spacy_aste.heads.base import WordTriplet
from spacy_aste.text.cutters import LATEST_CUTTER
from spacy_aste.training.calibration import calibrate, score_outcomes


@pytest.mark.parametrize(
    ("line", "opinion"), [("fish wasn't very fresh", (1, 4)), ("fish was very fresh", (3, 4))]
)
def test_a_lessons_opinion_keeps_its_negation(line, opinion):
    named, unnamed = WordTriplet((0, 1), (3, 4), 0), WordTriplet((3, 3), (3, 4), 0)
    assert keep_negation(named, from_line(line), [named]) == ((0, 1), opinion, 0, 1)
    assert keep_negation(unnamed, from_line(line), [unnamed]).aspect == (opinion[0], opinion[0])


@pytest.mark.parametrize("seed", range(3))
def test_labels_follow_their_words_through_the_noise(seed):
    clean = [
        Sentence(from_line(line), [WordTriplet((1, 2), (2, 3), 0)])
        for line in ("the A1 O1 !", "my A2 O2 every single morning , honestly")
    ]
    typist = Typist(clean * 40, random.Random(seed))
    typed = typist.type_up(clean * 300)
    assert 50 < sum(sentence not in clean for sentence in typed) < 300
    for words, triplets in typed:
        pairs = [words[t.aspect[0]].text + words[t.opinion[0]].text for t in triplets]
        assert set(pairs) <= {"A1O1", "A2O2"}
        assert len(pairs) == sum(word.text in ("O1", "O2") for word in words)


def test_terse_text_keeps_each_statements_sentiment():
    plain = [
        Sentence(from_line(f"our bed was very {opinion}"), [WordTriplet((1, 2), (4, 5), label)])
        for opinion, label in (("hard", 0), ("clean", 2))
    ]
    verdicts = Verdicts(plain, random.Random(0))
    made = [make() for make in (verdicts.item, verdicts.contrast) for _ in range(50)]
    assert {"hard bed", "the bed was very hard but clean"} <= {
        sentences.to_line(s.words) for s in made
    }
    assert {
        (s.words[t.aspect[0]].text, s.words[t.opinion[0]].text, t.label)
        for s in made
        for t in s.triplets
    } == {("bed", "hard", 0), ("bed", "clean", 2)}


def test_a_shrunk_encoder_has_whole_words_and_no_closing_piece(tiny_encoder, tmp_path):
    lines = ["the zesty soup"] * 30
    shrink_encoder(tiny_encoder, lines, tmp_path / "small", neurons=16, whole_words=True)
    encoder = Encoder.from_pretrained(str(tmp_path / "small"), {}, cutter=LATEST_CUTTER)
    assert encoder.module.encoder.layer[0].intermediate.dense.out_features == 16
    assert len(ids := encoder.tokenizer.encode_word("Zesty")) == 1 and not encoder.tokenizer.suffix
    assert torch.isfinite(encoder.backend(int8=True)([[*encoder.tokenizer.prefix, *ids]])).all()


def test_a_student_learns_what_a_teacher_labels(research, root, tiny_encoder, tmp_path):
    lines = ["The soup was delicious", "Our waiter was rude", "We came at eight"]
    write_lessons(tmp_path / "text/part-00.jsonl.gz", [Record(line, []) for line in lines])
    teacher = spacy.blank("en")
    teacher.add_pipe("aste_transformer")
    teacher.to_disk(tmp_path / "teacher")
    research("distil", "label", tmp_path / "teacher", tmp_path / "text", tmp_path / "found")
    assert b"positive" in gzip.decompress((tmp_path / "found/part-00.jsonl.gz").read_bytes())
    write_records(tmp_path / "dev.spacy", [Record.from_doc(teacher(line)) for line in lines])
    options = ["--encoder", tiny_encoder, "--steps", 100, "--dev", tmp_path / "dev.spacy"]
    options += ["--change", "training.optimizer.learn_rate.initial_rate=3e-3"]
    config, lessons = root / "configs/student.cfg", f"{tmp_path / 'found'}=4"
    research("distil", "teach", config, tmp_path / "run", lessons, *options)
    assert spacy.load(tmp_path / "run/model-best").meta["performance"]["spans_triplets_f"] == 1


def test_a_bundle_is_replaced_only_once_the_new_one_is_whole(train_tiny, sample, tmp_path):
    (folder := tmp_path / "en").mkdir()
    (folder / "manifest.json").write_text("{}")
    (folder / "encoder.safetensors").write_text("old")
    models = [tmp_path / "aste_transformer", tmp_path / "trans_aste"]
    for path in models:
        train_tiny(path.name, sample[:4], steps=1).to_disk(path)
    with pytest.raises(AsteError, match="another encoder"):
        bundling.bundle(models, folder, dev=sample[:2], gold=[])
    assert (folder / "encoder.safetensors").read_text() == "old"
    bundling.bundle(models[:1], folder, dev=sample[:2], gold=[])
    assert (folder / "pair_search.safetensors").exists()
    assert (folder / "manifest.json").read_text() == "{}"


def test_calibrated_scores_match_the_share_that_is_right(factory, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory)
    right = Record.from_doc(nlp("The pasta was delicious"))
    records = [right] * 90 + [Record(right.text, [])] * 210
    calibrate(nlp, records)
    nlp.to_disk(tmp_path)
    scores = [score for score, _ in score_outcomes(spacy.load(tmp_path), records)]
    assert max(scores) == pytest.approx(0.3, abs=0.06)
