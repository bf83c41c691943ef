from fractions import Fraction

import catalogue
import numpy
from spacy.tokens import Doc
from srsly.msgpack import msgpack_decoders, msgpack_encoders


def copy(doc):
    return Doc(doc.vocab).from_bytes(doc.to_bytes())


def test_copying_a_doc_searches_no_entry_points(bundled, phrases, monkeypatch):
    doc = bundled("The pasta was delicious.")
    doc.user_data["counts"] = numpy.arange(3)
    copy(doc)
    monkeypatch.delattr(catalogue, "AVAILABLE_ENTRY_POINTS")
    assert phrases(copy(doc)) == [("pasta", "delicious", "positive")]
    assert copy(doc).user_data["counts"].tolist() == [0, 1, 2]


def test_a_hook_that_is_registered_later_is_used(bundled, monkeypatch):
    monkeypatch.setattr(catalogue, "REGISTRY", catalogue.REGISTRY.copy())
    doc = copy(bundled("The pasta was delicious."))
    doc.user_data["share"] = Fraction(1, 3)

    @msgpack_encoders.register("fraction")
    def encode(value, chain=None):
        return {"fraction": str(value)} if isinstance(value, Fraction) else chain(value)

    @msgpack_decoders.register("fraction")
    def decode(value, chain=None):
        return Fraction(value["fraction"]) if "fraction" in value else chain(value)

    assert copy(doc).user_data["share"] == Fraction(1, 3)
