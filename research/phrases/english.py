"""The English entries: the teachers' vectors, drawn together by the word lists."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy
import torch
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

from spacy_aste.encoders.phrases import SIGNS, Entries, Floats, Phrases, unit

from .gathering import Material
from .neighbours import borrow, ramp
from .vocabulary import Vocabulary
from .word_lists import Group, read_groups

Subjects = dict[tuple[str, ...], Floats]

DIMENSIONS = 160
# Each role's substance and wholeness. "Any" is for words that can stand for any product.
_ROLES = {
    "filler": (0.02, 0.0),
    "verdict": (0.12, 0.0),
    "any": (0.2, 1.0),
    "weak": (0.35, 0.0),
    "whole": (0.55, 1.0),
}
_PART, _UNLISTED = (1.0, -1.0), (1.0, 0.0)
# A listed phrase's vector is its line's, with these shares of its subject's and of its own.
_SUBJECT, _OWN = 0.5, 0.3
# The greatest cosine between two lines of the list, and between opposites.
_APART, _OPPOSED = 0.46, 0.1
_GUESSED = 0.7  # The subject's share in an entry that is on no line.


def fit_english(vocabulary: Vocabulary, material: Material, teachers: Sequence[Floats]) -> Phrases:
    """A row for each of `vocabulary.english`. So has each teacher's array."""
    row_of = {entry: row for row, entry in enumerate(vocabulary.english)}
    full = unit(numpy.hstack([unit(vectors - vectors.mean(0)) for vectors in teachers]))
    taught, groups = _reduce(full), read_groups("synonyms")
    subjects = _subjects(groups, row_of, taught)
    vectors = taught.copy()
    traits: dict[int, tuple[float, float]] = {}
    for role in read_groups("roles"):
        name, rows = role.heading[0].strip(), [row_of[phrase] for phrase in role.phrases]
        traits |= dict.fromkeys(rows, _ROLES[name])
        if name not in ("filler", "weak"):
            vectors[rows] = unit(unit(taught[rows].mean(0)) + 2 * _OWN * taught[rows])
    for row, vector in _listed_vectors(groups, subjects, row_of, taught).items():
        vectors[row] = vector
        traits.setdefault(row, _PART)

    # A word that is not listed follows the listed ones that it is close to, and its subject.
    listed = list(traits)
    known = numpy.hstack([vectors[listed], numpy.array(list(traits.values()), numpy.float32)])
    borrowed, nearest = borrow(taught, taught[listed], known)
    pull = ramp(nearest, 0.4, 0.85)[:, None]
    guessed = _guess_subjects(groups, subjects, row_of, full, listed)
    own = numpy.hstack([taught + _GUESSED * guessed, numpy.tile(_UNLISTED, (len(taught), 1))])
    rows = ((1 - pull) * own + pull * borrowed).astype(numpy.float32)
    rows[listed] = known
    polarity = _fit_polarity(vocabulary, material)
    return Phrases(unit(rows[:, :-2]), rows[:, -2], polarity, rows[:, -1])


def _reduce(vectors: Floats) -> Floats:
    """The main components, half whitened, so that the commonest contrasts do not drown the rest."""
    variances, axes = numpy.linalg.eigh(vectors.T @ vectors)
    return unit(vectors @ axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** 0.25)


def _subjects(groups: list[Group], row_of: dict[str, int], taught: Floats) -> Subjects:
    def mean(phrases: Iterable[str]) -> Floats:
        return unit(taught[[row_of[phrase] for phrase in phrases]].mean(0))

    lines = defaultdict(list)
    for group in groups:
        lines[group.heading].append(mean(group.phrases))
    return {names: unit(mean(names) + unit(numpy.sum(means, 0))) for names, means in lines.items()}


def _listed_vectors(
    groups: list[Group], subjects: Subjects, row_of: dict[str, int], taught: Floats
) -> dict[int, Floats]:
    vectors: dict[int, Floats] = {}
    for group in groups:
        rows, subject = [row_of[phrase] for phrase in group.phrases], subjects[group.heading]
        vectors |= {row_of[name]: subject + _OWN * taught[row_of[name]] for name in group.heading}
        if group.is_loose:
            vectors |= {row: taught[row] + _GUESSED * subject for row in rows}
    lines = [([row_of[p] for p in g.phrases], g.heading) for g in groups if not g.is_loose]
    centres = [unit(taught[rows].mean(0)) + _SUBJECT * subjects[names] for rows, names in lines]
    line_of = {row: line for line, (rows, _) in enumerate(lines) for row in rows}
    limits = torch.full((len(lines), len(lines)), _APART)
    for pair in read_groups("opposites"):
        first, second = sorted(line_of[row_of[phrase]] for phrase in pair.phrases)
        limits[first, second] = _OPPOSED
    for (rows, names), centre in zip(lines, _spread(numpy.stack(centres), limits), strict=True):
        vectors |= {row: centre + _OWN * taught[row] for row in rows}
        # "Food" heads a subject and a line, and should reach both.
        for row in {row_of[name] for name in names}.intersection(rows):
            vectors[row] = vectors[row] + _SUBJECT * subjects[names]
    return {row: unit(vector) for row, vector in vectors.items()}


def _guess_subjects(
    groups: list[Group], subjects: Subjects, row_of: dict[str, int], full: Floats, listed: list[int]
) -> Floats:
    """For each entry, its likely subjects' vectors, by ridge regression on the listed entries."""
    names = list(subjects)
    targets = numpy.zeros((len(full), len(names)), numpy.float32)
    for group in groups:
        targets[[row_of[phrase] for phrase in group.phrases], names.index(group.heading)] = 1
    known = full[listed]
    ridge = known.T @ known + numpy.eye(full.shape[1], dtype=numpy.float32)
    likelihood = full @ numpy.linalg.solve(ridge, known.T @ targets[listed])
    return ramp(likelihood, 0.12, 0.5) @ numpy.stack(list(subjects.values()))


def _spread(centres: Floats, limits: torch.Tensor) -> Floats:
    """Part the lines that the teachers confuse, such as "small" and "big"."""
    start = torch.from_numpy(unit(centres))
    moved = start.clone().requires_grad_()
    optimiser = torch.optim.Adam([moved], lr=0.003)
    for _ in range(200):
        directions = torch.nn.functional.normalize(moved)
        crowding = (directions @ directions.T - limits).triu(1).relu().square().sum()
        optimiser.zero_grad()
        (20 * crowding + (directions - start).square().sum()).backward()
        optimiser.step()
    return unit(moved.detach().numpy())


def _fit_polarity(vocabulary: Vocabulary, material: Material) -> Floats:
    """Ridge regression from an opinion's entries to its sign. An expression shares its words'."""
    scores = vocabulary.entries.scores
    english = Entries({"<unknown>": -20.0} | {entry: scores[entry] for entry in vocabulary.english})
    row_of = {entry: row for row, entry in enumerate(english.scores)}
    links = [
        (row, row_of[part])
        for entry, row in row_of.items()
        for part in {entry, *(f" {word} " for word in entry.split())}
        if row and part in row_of
    ]
    parts = csr_array((numpy.ones(len(links)), numpy.array(sorted(links)).T), (len(row_of),) * 2)
    opinions = [opinion for _, opinion, _ in material.opinions]
    signs = numpy.array([SIGNS.get(sentiment, 0.0) for *_, sentiment in material.opinions])
    weights = lsqr(english.count(opinions) @ parts, signs, damp=1.0)[0]
    return (parts @ weights)[1:].astype(numpy.float32)
