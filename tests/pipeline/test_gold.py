"""What the examples teach, and what they do not."""

import pytest
import spacy
import torch
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.training.augment import make_lowercase_variant

from spacy_aste import AsteError
from spacy_aste.architectures import storage
from spacy_aste.corpus.records import Record
from spacy_aste.pipeline import component
from spacy_aste.pipeline.bundles import Bundle

PLAIN = "We came by tram."


def without_triplets(nlp, example):
    classified = Example.from_dict(nlp.make_doc(example.text), {"cats": {"food": 1.0}})
    return [classified, make_lowercase_variant(nlp, example)]


def test_missing_annotation_teaches_nothing(factory, train_tiny, sample, make_examples):
    nlp = train_tiny(factory, sample[:2], steps=2)
    network = nlp.get_pipe(factory).network
    before = network.copy_weights()
    examples = without_triplets(nlp, *make_examples(nlp, sample[:1]))
    examples.append(Example(nlp.make_doc(PLAIN), nlp.make_doc(PLAIN)))
    assert nlp.update(examples) == {factory: 0}
    assert all(torch.equal(before[name], now) for name, now in network.copy_weights().items())


def test_a_docbin_of_version_1_still_teaches_where_there_is_no_triplet(train_tiny, sample, root):
    nlp = train_tiny("aste_transformer", sample[:2], steps=0)
    stored = DocBin().from_disk(root / "tests/stored/v1/docs.spacy")
    stored.add(nlp.make_doc(PLAIN))
    gold, plain = (Example(nlp.make_doc(doc.text), doc) for doc in stored.get_docs(nlp.vocab))
    nlp.initialize(lambda: [plain, gold])
    assert nlp.update([plain])["aste_transformer"] > 0
    assert nlp.update(without_triplets(nlp, gold))["aste_transformer"] == 0


def test_gold_with_two_labels_gives_only_those(factory, bundled, sample, make_examples, phrases):
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe(factory)
    records = [Record(r.text, [t for t in r.triplets if t.sentiment != "neutral"]) for r in sample]
    nlp.initialize(lambda: make_examples(nlp, records))
    assert pipe.labels == ("negative", "positive")
    assert "neutral" not in {s for *_, s in phrases(nlp("The food was okay. It was average."))}
    text = "The pasta was delicious but our waiter was rude."
    assert phrases(nlp(text)) == phrases(bundled(text))


def test_version_1_of_an_architecture_is_told_what_the_bundled_head_needs(
    factory, bundled, tmp_path, monkeypatch
):
    stem = bundled.config["components"][factory]["model"]["@architectures"].rpartition(".")[0]

    def pipeline(version):
        nlp = spacy.blank("en")
        model = {"@architectures": f"{stem}.{version}", "encoder": {}, "head": {}}
        nlp.add_pipe(factory, config={"model": model})
        return nlp

    newer = pipeline("v2").get_pipe(factory)._network
    newer.assemble(bundled.get_pipe(factory).network.encoder, ["negative", "neutral", "positive"])
    newer.adopt_labels(["negative", "positive"])
    storage.write_folder(tmp_path, storage.to_files(newer))
    monkeypatch.setattr(component, "find_bundle", lambda lang: Bundle(tmp_path, ("en",)))
    assert pipeline("v2").get_pipe(factory).network.labels == ("negative", "positive")
    with pytest.raises(AsteError, match=f"{stem}.v2"):
        pipeline("v1")(PLAIN)
