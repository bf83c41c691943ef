import json
import random

import pytest
import spacy
import torch
from research.distillation.merging import merge_triplets

from research.data.memd import read_memd
from research.distillation import sentences
from research.distillation.gathering import swap_phrases
from research.distillation.noise import Typist
from research.distillation.sentences import Sentence, from_line
from research.distillation.shrinking import shrink_encoder
from research.distillation.verdicts import Verdicts
from spacy_aste.corpus.files import write_records
from spacy_aste.corpus.records import Record
from spacy_aste.encoders.encoder import Encoder
from spacy_aste.heads.base import WordTriplet
from spacy_aste.training.calibration import calibrate, score_outcomes

WORDS = from_line("The soup was really good and the laptop is very light")


def test_both_teachers_vote_and_the_narrow_one_cuts():
    narrow = [WordTriplet((1, 2), (4, 5), 2, 0.875)]
    wide = [WordTriplet((1, 2), (3, 5), 2, 0.75), WordTriplet((1, 2), (2, 5), 2, 0.25)]
    assert merge_triplets(WORDS, [narrow], [wide], 0.5) == [WordTriplet((1, 2), (4, 5), 2, 0.9375)]


def test_a_wide_teachers_own_triplet_loses_its_lead_in():
    wide = [WordTriplet((7, 8), (8, 11), 2, 1.0)]
    assert merge_triplets(WORDS, [[]], [wide], 0.7) == [WordTriplet((7, 8), (10, 11), 2, 0.75)]


def test_an_owner_is_no_aspect():
    both = [WordTriplet((0, 1), (4, 5), 0), WordTriplet((2, 3), (4, 5), 0)]
    assert merge_triplets(from_line("phone 's case is flimsy"), [both], [both], 0.5) == both[1:]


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


def test_swapped_phrases_keep_their_role():
    records = [
        Record(f"The {a} was {o}", [((4, 8), (13, 17), "x")])
        for a, o in (("soup", "good"), ("room", "cold"))
    ]
    records = [Record.from_doc(record.to_doc(spacy.blank("en"))) for record in records]
    assert set(swap_phrases(records, 30, random.Random(0))) == {
        f"The {a} was {o}" for a in ("soup", "room") for o in ("good", "cold")
    }


def test_memd_keeps_only_named_aspects_and_opinions(tmp_path):
    def quadruple(start, term):
        aspect = {"from": start, "to": start + 1, "term": [term]}
        return {"aspect": aspect, "opinion": {"from": 3, "to": 4}, "sentiment": "POS"}

    quadruples = [quadruple(-1, "NULL"), quadruple(0, "It"), quadruple(4, "legs")]
    data = [{"raw_words": "It 's got nice legs", "quadruples": quadruples}]
    (path := tmp_path / "Train.json").write_text(json.dumps(data))
    assert read_memd([path]) == [Record("It's got nice legs", [((14, 18), (9, 13), "positive")])]


def test_a_shrunk_encoder_has_whole_words_and_no_closing_piece(tiny_encoder, tmp_path):
    shrink_encoder(tiny_encoder, ["the zesty soup"] * 30, tmp_path / "small", layers=1, neurons=16)
    encoder = Encoder.from_pretrained(str(tmp_path / "small"), {})
    assert encoder.module.encoder.layer[0].intermediate.dense.out_features == 16
    assert len(ids := encoder.tokenizer.encode_word("Zesty")) == 1 and not encoder.tokenizer.suffix
    assert torch.isfinite(encoder.backend(int8=True)([[*encoder.tokenizer.prefix, *ids]])).all()


def test_a_student_learns_what_a_teacher_labels(research, root, tiny_encoder, sample, tmp_path):
    lines = ["The soup was delicious", "Our waiter was rude", "We came at eight"]
    sentences.write_rows(
        tmp_path / "text/part-00.jsonl.gz", [["semeval", line, None] for line in lines]
    )
    teacher = spacy.blank("en")
    teacher.add_pipe("aste_transformer")
    teacher.to_disk(tmp_path / "teacher")
    found, labels = tmp_path / "found", tmp_path / "labels.jsonl.gz"
    research("distil", "label", tmp_path / "teacher", tmp_path / "text", found)
    research("distil", "merge", tmp_path / "text", labels, "--narrow", found, "--wide", found)
    write_records(tmp_path / "train.spacy", sample)
    write_records(tmp_path / "dev.spacy", [Record.from_doc(teacher(line)) for line in lines])
    config = (root / "configs/student.cfg").read_text().replace("6e-4", "3e-3")
    (tmp_path / "student.cfg").write_text(config)
    options = ["--encoder", tiny_encoder, "--steps", 120]
    research(
        "distil", "teach", tmp_path / "student.cfg", labels, tmp_path, tmp_path / "run", *options
    )
    assert spacy.load(tmp_path / "run/model-best").meta["performance"]["spans_triplets_f"] == 1


def test_calibrated_scores_match_the_share_that_is_right(factory, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory)
    right = Record.from_doc(nlp("The pasta was delicious"))
    records = [right] * 90 + [Record(right.text, [])] * 210
    calibrate(nlp, records)
    nlp.to_disk(tmp_path)
    scores = [score for score, _ in score_outcomes(spacy.load(tmp_path), records)]
    assert max(scores) == pytest.approx(0.3, abs=0.06)
