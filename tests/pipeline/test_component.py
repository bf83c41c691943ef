"""The bundled model as a spaCy component, for both factories."""

import pickle
import subprocess
import sys

import numpy
import pytest
import spacy
import torch
from spacy.tokens import Doc

from spacy_aste import AsteError

TEXT = "The pasta was delicious but our waiter was rude."
EXPECTED = [("pasta", "delicious", "positive"), ("waiter", "rude", "negative")]


@pytest.fixture(scope="module")
def texts(sample):
    return [record.text for record in sample] + ["", " ".join(record.text for record in sample)]


def test_it_works_without_an_import_or_a_model_hub_and_in_forked_workers(factory, tmp_path):
    script = f"""
import os, sys, spacy, torch
torch.set_num_threads(2)
os.environ["HF_HUB_OFFLINE"], os.environ["HF_HOME"] = "1", {str(tmp_path)!r}
nlp = spacy.blank("en")
assert "onnxruntime" not in sys.modules
nlp.add_pipe({factory!r})
for doc in [nlp({TEXT!r}), *nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1)]:
    print([(aspect.text, opinion.text, sentiment) for aspect, opinion, sentiment in doc._.triplets])
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120
    )
    assert result.stdout.splitlines() == [str(EXPECTED)] * 5, result.stderr


def test_a_text_gives_the_same_triplets_in_any_batch(bundled, texts, records_of):
    alone = records_of(map(bundled, texts))
    assert records_of(bundled.pipe(texts)) == alone
    assert records_of(bundled.pipe(texts[::-1], batch_size=7))[::-1] == alone


def test_int8_agrees_with_float32(factory, bundled, texts, phrases):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config={"model": {"encoder": {"precision": "float32"}}})
    fast, exact = ({t for doc in p.pipe(texts) for t in phrases(doc)} for p in (bundled, nlp))
    assert len(fast & exact) / len(fast | exact) > 0.95


def test_prediction_ignores_and_replaces_gold(bundled, phrases):
    doc = bundled.make_doc(TEXT)
    doc._.triplets = [(doc[0:1], doc[4:5], "neutral")]
    assert phrases(bundled(doc)) == EXPECTED


def test_the_threshold_is_the_least_score_kept(factory, bundled, texts):
    scores = sorted(t.score for doc in bundled.pipe(texts) for t in doc._.triplets)
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config={"threshold": (middle := scores[len(scores) // 2])})
    kept = sorted(t.score for doc in nlp.pipe(texts) for t in doc._.triplets)
    assert kept == [score for score in scores if score >= middle]


def test_a_saved_pipeline_gives_the_same_triplets(factory, bundled, texts, records_of, tmp_path):
    expected = records_of(bundled.pipe(texts))
    unused = spacy.blank("en")
    unused.add_pipe(factory)
    unused.to_disk(tmp_path)
    copies = [
        spacy.load(tmp_path),
        unused.from_bytes(bundled.to_bytes()),
        pickle.loads(pickle.dumps(bundled)),
    ]
    for nlp in copies:
        assert records_of(nlp.pipe(texts)) == expected


@pytest.mark.parametrize("name", ["encoder.safetensors", "encoder.onnx", "tokenizer.json"])
def test_a_damaged_file_is_named(factory, bundled, tmp_path, name):
    bundled.to_disk(tmp_path)
    path = tmp_path / factory / name
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(AsteError, match=name):
        spacy.load(tmp_path)


def test_the_host_pipeline_is_left_as_it_was(factory, tmp_path, phrases):
    nlp = spacy.blank("en")
    nlp.vocab.set_vector("pasta", numpy.ones(4, "float32"))
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "FOOD", "pattern": "pasta"}])
    text = f"Loved the soup!!!{TEXT} Yes."
    before = nlp(text)
    nlp.add_pipe(factory)
    nlp.to_disk(tmp_path)
    for doc in (nlp(text), spacy.load(tmp_path)(text)):
        assert doc.to_json() == before.to_json()
        assert doc.vocab["pasta"].vector.tolist() == [1, 1, 1, 1]
        assert phrases(next(iter(doc.sents)))[-2:] == EXPECTED


def test_tokens_made_by_hand_give_the_same_triplets(bundled, phrases):
    doc = Doc(bundled.vocab, words=["The pasta", "was delicious but", "our waiter was rude."])
    assert phrases(bundled(doc)) == EXPECTED


def test_initialize_without_examples_keeps_the_bundled_model(factory, phrases):
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe(factory)
    nlp.initialize()
    assert pipe.labels == ("negative", "neutral", "positive")
    assert phrases(nlp(TEXT)) == EXPECTED


def test_another_language_is_told_how_to_train(factory):
    nlp = spacy.blank("grc")
    nlp.add_pipe(factory)
    with pytest.raises(AsteError, match=r"no bundled model.*'grc'.*train"):
        nlp("Καλὸς ὁ ζωμός.")


def test_the_triplets_do_not_depend_on_the_number_of_threads(bundled, texts, records_of):
    before, results = torch.get_num_threads(), []
    try:
        for threads in (1, 3):
            torch.set_num_threads(threads)
            results.append(records_of([bundled(TEXT), *bundled.pipe(texts)]))
    finally:
        torch.set_num_threads(before)
    assert results[0] == results[1]


def test_a_model_saved_over_another_does_not_take_its_languages(factory, bundled, tmp_path):
    spacy.blank("xx").add_pipe(factory).to_disk(tmp_path / factory)
    bundled.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe(factory).languages is None
