"""What only trans_aste has: the graph input, and parses to show."""

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_aste import AsteError, show_parse
from spacy_aste.architectures.arcs import read_graph, read_lexicon
from spacy_aste.encoders.batches import read_passages


def parsed(nlp):
    words, deps = ["Our", "table", "was", "sticky"], ["poss", "nsubj", "ROOT", "acomp"]
    doc = Doc(nlp.vocab, words=words, heads=[1, 2, 2, 2], deps=deps)
    doc._.triplets = [(doc[1:2], doc[3:4], "negative")]
    return doc


@pytest.mark.traces
def test_the_graph_trains_is_saved_and_needs_a_parse(tiny_encoder, tmp_path, phrases):
    (lexicon := tmp_path / "lexicon.tsv").write_text("sticky\t-0.5\n")
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    model = {"encoder": {"name": tiny_encoder}, "head": {"graph": True}}
    pipe = nlp.add_pipe("trans_aste", config={"model": model})
    examples = [Example(parsed(nlp), parsed(nlp))]
    with pytest.raises(AsteError, match="lexicon"):
        pipe.initialize(lambda: examples)
    pipe.initialize(lambda: examples, lexicon=str(lexicon))
    before = pipe.network.head.words.mix.weight.clone()
    for _ in range(40):
        nlp.update(examples)
    assert (pipe.network.head.words.mix.weight - before).abs().max() > 1e-3
    nlp.to_disk(tmp_path / "model")
    lexicon.unlink()

    nlp = spacy.load(tmp_path / "model")
    network, doc = nlp.get_pipe("trans_aste").network, nlp(parsed(nlp))
    assert phrases(doc) == [("table", "sticky", "negative")]
    [graph] = read_graph(
        [doc], read_passages([doc.text], network.encoder.tokenizer), network.lexicon
    )
    assert graph[2].tolist() == pytest.approx([0, 1 / 3, 1 / 3, 0.5 / 3])
    with pytest.raises(AsteError, match="dependency parse"):
        nlp("Our table was sticky")


@pytest.mark.parametrize(
    "content",
    [
        "good\t2\ntoo big\t-1\n",
        "word;score\r\nGood;1,0\r\n\r\ntoo big;-0,5",
        "good,1\ntoo big,-0.5",
    ],
)
def test_lexicons_as_people_save_them(tmp_path, content):
    (path := tmp_path / "lexicon.csv").write_text(content)
    assert read_lexicon(path) == {"good": 1, "too big": -0.5}


def test_the_oracle_and_the_model_show_their_steps():
    nlp = spacy.blank("en")
    nlp.add_pipe("trans_aste")
    doc = nlp("Delicious pasta")
    assert show_parse(doc) == show_parse(doc, nlp)
    assert show_parse(doc).splitlines() == [
        "Action         Stack              Buffer  Pairs",
        "SHIFT          Delicious          pasta",
        "SHIFT          Delicious | pasta",
        "LEFT_RELATION  Delicious | pasta          pasta → Delicious",
        "STOP           Delicious | pasta          pasta → Delicious",
    ]


def test_programs_that_were_stored_for_earlier_stages_are_not_used(monkeypatch, phrases):
    nlp = spacy.blank("en")
    network = nlp.add_pipe("trans_aste").network
    with monkeypatch.context() as earlier:
        earlier.setattr(network.head, "stages_version", 1)
        network.traced.adopt(network.traced.signature, {"begin": b"This would not open."})
    assert phrases(nlp("Delicious pasta")) == [("pasta", "Delicious", "positive")]
