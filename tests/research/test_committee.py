import shutil

from hypothesis import given
from hypothesis import strategies as st

from research import experiments
from research.committee import vote
from research.data.datasets import Dataset
from research.distillation.sentences import read_lessons
from research.experiments import Lab, Run
from research.self_training import Recipe
from spacy_aste.corpus.records import Record
from spacy_aste.encoders.encoder import Encoder
from spacy_aste.heads.base import overlaps
from spacy_aste.triplet import CharTriplet


def triplet(opinion, sentiment, score):
    return CharTriplet.of((0, 4), opinion, sentiment, score)


def test_a_score_is_the_mean_over_all_teachers():
    readings = [
        [triplet((5, 9), "positive", 0.9), triplet((20, 24), "negative", 0.6)],
        [triplet((5, 9), "positive", 0.6)],
        [],
    ]
    assert vote(readings) == [triplet((5, 9), "positive", 0.5)]


def test_two_teachers_outvote_a_surer_one_on_edges_and_on_sentiment():
    common = [triplet((5, 9), "positive", 0.6)]
    for rival in (triplet((5, 14), "positive", 0.9), triplet((5, 9), "neutral", 0.9)):
        assert vote([[rival], common, common]) == [triplet((5, 9), "positive", 0.4)]


opinions = st.builds(
    lambda start, width: (start, start + width), st.integers(5, 9), st.integers(1, 3)
)
reading = st.lists(
    st.builds(triplet, opinions, st.sampled_from(["positive", "negative"]), st.floats(0.1, 1)),
    unique_by=lambda t: t.pair,
)


@given(st.lists(reading, min_size=1, max_size=3))
def test_the_vote_gives_one_reading_that_teachers_gave(readings):
    voted = vote(readings)
    assert {t[:3] for t in voted} <= {t[:3] for reading in readings for t in reading}
    assert all(0 < t.score <= 1 for t in voted)
    assert not any(overlaps(a.opinion, b.opinion) for i, a in enumerate(voted) for b in voted[:i])


def test_teachers_learn_one_sets_gold_and_label_no_held_out_text(
    root, sample, tiny_encoder, tmp_path, monkeypatch
):
    lines = ["The soup was delicious", "The towels were dirty", "Our waiter was rude"]
    monkeypatch.setattr(experiments, "domain_text", lambda *_: (Record(t, []) for t in lines))
    monkeypatch.setattr(Encoder, "_export", lambda _: b"")  # It takes seconds.
    monkeypatch.setattr(experiments, "DISTILLING", Recipe(sentences=3, silent_share=1))
    shutil.copytree(root / "configs", tmp_path / "configs")
    test = [Record("the towels were DIRTY!", [])]
    Dataset(sample[:4], sample[4:6], {"15res": test}).write(tmp_path / "corpus/15res")
    lab = Lab(
        project=tmp_path, work=tmp_path / "work", results=tmp_path, encoder=tiny_encoder, epochs=1
    )
    run = Run("small", "aste_transformer", "distilled", "15res", 0)
    assert list(lab.score(run)["test"]) == ["15res"]
    assert {teacher.dataset for teacher in run.committee} == {"15res"}
    files = list(tmp_path.glob("work/large-*/labels-*"))
    assert [[r.text for r in read_lessons(path)] for path in files] == [lines[::2]] * 3
