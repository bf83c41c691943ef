"""All other entries, each as a blend of the English entries that it means."""

import numpy
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_aste.encoders.phrases import Floats, Phrases, unit

from .gathering import PARALLEL_LANGUAGES, Material
from .neighbours import borrow, ramp
from .vocabulary import Vocabulary

_KEYS = 9000  # Rarer English words attract more wrong entries than right ones.
_ROUNDS = 6
# Common in reviews both as English and with another meaning. These take some of each.
_SHARED_WORDS = {" camera ": " room "}
# The teacher's guess counts for this many sentences of parallel text.
_TEACHER_WEIGHT = 1.5
_ENGLISH_WEIGHT = 0.1  # The English text is far longer than any other language's.


def fit_others(
    vocabulary: Vocabulary, material: Material, english: Phrases, teacher: Floats
) -> Phrases:
    """A row for each entry. `teacher` has the multilingual encoder's vector for each."""
    names = list(vocabulary.entries.scores)
    row_of = {entry: row for row, entry in enumerate(names)}
    english_rows = numpy.array([row_of[entry] for entry in vocabulary.english])
    # Blending vectors at their length lets a word of substance outweigh a filler.
    # The last three columns are substance, polarity and wholeness.
    known = numpy.column_stack([english.vectors * english.substance[:, None], *english[1:]])
    glossed_rows = numpy.array([row_of[entry] for entry in vocabulary.glossed])
    meanings = numpy.array([row_of[meaning] for meaning in vocabulary.glossed.values()])
    teacher = unit(teacher - teacher.mean(0))

    rows = _guess(vocabulary, teacher, teacher[english_rows], known)
    rows[english_rows] = known
    alignments = (_align(vocabulary, material, teacher, code) for code in PARALLEL_LANGUAGES)
    links = sum(alignments, csr_array((len(names), len(names))))
    times_linked = links.sum(1)[:, None]
    aligned = (links @ rows + _TEACHER_WEIGHT * rows) / (times_linked + _TEACHER_WEIGHT)
    # Other languages spell some rare English words too, and may use them more.
    counts = [[material.word_counts["en"].get(entry.strip(), 0)] for entry in vocabulary.english]
    own = _ENGLISH_WEIGHT * numpy.array(counts).clip(1)
    share = own / (own + times_linked[english_rows])
    share[: vocabulary.listed] = 1
    aligned[english_rows] = share * known + (1 - share) * aligned[english_rows]
    aligned[glossed_rows] = aligned[meanings]
    for word, meaning in _SHARED_WORDS.items():
        aligned[row_of[word], :-3] = unit(
            aligned[row_of[word], :-3] + 0.6 * aligned[row_of[meaning], :-3]
        )
    aligned[[0, row_of[" "]]] = 0
    aligned = aligned.astype(numpy.float32)
    vectors, (polarity, wholeness) = aligned[:, :-3], aligned[:, -2:].T
    # Where an entry's meanings scatter, its vector is short, and it should count for less.
    substance = numpy.sqrt(aligned[:, -3] * numpy.linalg.norm(vectors, axis=1))
    return Phrases(unit(vectors), substance, polarity, wholeness)


def _guess(vocabulary: Vocabulary, teacher: Floats, keys: Floats, known: Floats) -> Floats:
    """From the teacher alone: its nearest English entries or, if none is near, a linear map."""
    borrowed, nearest = borrow(teacher, keys[:_KEYS], known[:_KEYS])
    linear = numpy.linalg.solve(keys.T @ keys + numpy.eye(keys.shape[1]), keys.T @ known[:, :-3])
    mapped = numpy.zeros_like(borrowed)
    mapped[:, :-3], mapped[:, -3] = unit(teacher @ linear.astype(numpy.float32)), 1
    trust = ramp(nearest, 0.45, 0.8)[:, None]
    rows = trust * borrowed + (1 - trust) * mapped
    # The commonest pieces are endings and particles.
    scores = numpy.array(list(vocabulary.entries.scores.values()), numpy.float32)
    is_piece = numpy.array([not entry.endswith(" ") for entry in vocabulary.entries.scores])
    rows[is_piece] *= 0.05 + 0.95 * ramp(-scores[is_piece], 8, 12.5)[:, None]
    return rows


def _align(vocabulary: Vocabulary, material: Material, teacher: Floats, language: str) -> csr_array:
    """How often each entry translates each English one, by IBM Model 1 in both directions."""
    size, space = len(teacher), list(vocabulary.entries.scores).index(" ")
    sides = [
        [[i for i in row if i not in (0, space)] for row in vocabulary.entries.cut(lines)]
        for lines in (material.parallel[language], material.parallel["en"])
    ]
    foreign, english = (numpy.array([i for row in side for i in row]) for side in sides)
    foreign_at, english_at = _every_pair(*(numpy.array(list(map(len, side))) for side in sides))
    pairs, pair_of = numpy.unique(
        foreign[foreign_at] * size + english[english_at], return_inverse=True
    )
    sources, targets = pairs // size, pairs % size
    batches = numpy.array_split(numpy.arange(len(pairs)), 200)
    cosines = [numpy.einsum("pd,pd->p", teacher[sources[b]], teacher[targets[b]]) for b in batches]
    prior = numpy.exp(4 * numpy.concatenate(cosines))
    counts = prior
    for _ in range(_ROUNDS):
        forward, backward = (
            _shares((_shares(counts, given) * prior**0.5)[pair_of], place)
            for given, place in ((targets, foreign_at), (sources, english_at))
        )
        counts = numpy.bincount(pair_of, numpy.sqrt(forward * backward)) + 1e-9
    # A link counts as far as both directions agree on it.
    agreed = numpy.bincount(pair_of, forward * backward)
    return csr_array((agreed, (sources, targets)), (size, size))


def _every_pair(first: NDArray, second: NDArray) -> tuple[NDArray, NDArray]:
    """The places of all pairs of entries within a sentence, given each side's lengths."""
    sizes = first * second
    sentence = numpy.repeat(numpy.arange(len(sizes)), sizes)
    within = numpy.arange(sizes.sum()) - (sizes.cumsum() - sizes)[sentence]
    row, column = numpy.divmod(within, second[sentence])
    return (first.cumsum() - first)[sentence] + row, (second.cumsum() - second)[sentence] + column


def _shares(values: NDArray, groups: NDArray) -> NDArray:
    return values / numpy.bincount(groups, values)[groups]
