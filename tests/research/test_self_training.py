import spacy

from research.data.datasets import Dataset
from research.distillation.sentences import read_lessons
from research.self_training import Recipe, Student
from spacy_aste.corpus.records import Record

LINES = [
    "The soup was delicious",
    "We came at eight",
    "The towels were dirty",
    "Our waiter was rude",
]


def test_each_round_learns_new_text_and_none_that_is_held_out(root, sample, tmp_path):
    teacher = spacy.blank("en")
    teacher.add_pipe("aste_transformer")
    teacher.to_disk(tmp_path / "teacher")
    test = [Record("the towels were DIRTY!", [])]
    Dataset(sample[:4], sample[4:6], {"test": test}).write(tmp_path / "data")
    student = Student(
        recipe=Recipe(sentences=2, rounds=2, silent_share=0),
        config=root / "configs/student.cfg",
        data=tmp_path / "data",
        seed=0,
        gpu_id=-1,
    )
    text = (Record(line, []) for line in LINES)
    model = student.self_train(tmp_path / "teacher", text, tmp_path / "run")
    rounds = [read_lessons(tmp_path / f"run/round-{n}/lessons.jsonl.gz") for n in (1, 2)]
    assert [[record.text for record in lessons] for lessons in rounds] == [LINES[:1], LINES[3:]]
    assert spacy.load(model)("The soup was delicious")._.triplets
