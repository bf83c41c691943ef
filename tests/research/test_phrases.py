from itertools import permutations

import numpy

from research.phrases.gathering import Material
from research.phrases.translating import _align
from research.phrases.vocabulary import Vocabulary
from research.phrases.word_lists import read_glossary, read_groups
from spacy_aste.encoders.phrases import Entries, cosines, unit
from spacy_aste.pipeline.phrase_table import load_phrase_table


def test_the_lists_speak_only_of_listed_english():
    groups = read_groups("synonyms") + read_groups("roles")
    listed = {phrase for group in groups for phrase in group.phrases}
    assert "" not in listed
    assert {english for _, english, _ in read_glossary()} <= listed


def test_the_bundled_table_keeps_opposites_apart():
    for pair in read_groups("opposites"):
        vectors = unit(load_phrase_table()(pair.phrases).vectors)
        assert cosines(vectors, vectors)[0, 1] < 0.4, pair.phrases


def test_alignment_finds_each_word_s_translation_without_a_teacher():
    spanish = {"room": "cuarto", "dirty": "sucio", "bed": "cama", "hard": "dura"}
    words = [*spanish, *spanish.values()]
    entries = Entries({"<unknown>": -20.0, " ": -1.0} | {f" {word} ": -5.0 for word in words})
    parallel = {
        "en": [f"{a} {b}" for a, b in permutations(spanish, 2)],
        "es": [f"{spanish[b]} {spanish[a]}" for a, b in permutations(spanish, 2)],
    }
    vocabulary, material = Vocabulary(entries, [], 0, {}), Material({}, [], parallel)
    links = _align(vocabulary, material, numpy.zeros((10, 4)), "es").toarray()
    assert links[6:].argmax(1).tolist() == [2, 3, 4, 5]
