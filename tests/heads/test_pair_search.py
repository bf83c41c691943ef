import math

import pytest
import torch

from spacy_aste.heads.base import WordBatch, WordTriplet
from spacy_aste.heads.losses import focal_loss, sentiment_loss
from spacy_aste.heads.pair_search import PairSearchSettings, build_pair_search_head
from spacy_aste.heads.pair_search import tagger as tags
from spacy_aste.heads.pair_search.classifier import PairClassifier
from spacy_aste.heads.pair_search.context import PairContext
from spacy_aste.heads.pair_search.losses import contrastive_loss, dice_loss
from spacy_aste.heads.pair_search.overlap import drop_overlapping
from spacy_aste.heads.pair_search.pairs import Edges, group_pairs
from spacy_aste.heads.pair_search.ranked import best_spans
from spacy_aste.heads.pair_search.search import select_pairs
from spacy_aste.heads.pair_search.spans import SpanEncoder, enumerate_spans


def random_batch(lengths, width=8):
    mask = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    return WordBatch(torch.randn(*mask.shape, width), torch.randn(len(mask), width), mask, mask)


@pytest.mark.parametrize("seed", range(10))
def test_viterbi_agrees_with_the_library(seed):
    torch.manual_seed(seed)
    tagger, lengths = tags.Tagger(8), torch.randint(1, 12, (6,)).tolist()
    for parameter in tagger.crf.parameters():
        torch.nn.init.normal_(parameter)
    batch = random_batch(lengths)
    emissions = tagger(batch)
    ours = [
        row[:n]
        for row, n in zip(tagger.viterbi(emissions, batch.mask).tolist(), lengths, strict=True)
    ]
    assert ours == tagger.crf.decode(emissions, batch.mask)


def test_tagged_aspects_are_widened_by_a_word_but_not_onto_punctuation():
    batch = random_batch([5, 5])
    batch.is_content = torch.tensor([[1, 1, 1, 1, 1], [0, 1, 1, 1, 1]]).bool()
    row = [tags.OUTSIDE, tags.BEGIN_ASPECT, tags.IN_ASPECT, tags.OUTSIDE, tags.BEGIN_OPINION]
    emissions = 50 * torch.nn.functional.one_hot(torch.tensor([row, row]), 5).float()
    spans = tags.Tagger(8).propose_aspects(batch, emissions, spare=0)
    found = torch.stack([spans.starts, spans.ends], 2)
    assert found[0][spans.mask[0]].tolist() == [[0, 3], [0, 4], [1, 3], [1, 4]]
    assert found[1][spans.mask[1]].tolist() == [[1, 3], [1, 4]]


def test_a_span_is_the_maximum_of_its_words():
    batch = random_batch([6, 3])
    spans = enumerate_spans(batch.is_content, 4)
    [vectors] = SpanEncoder(input_width=8, width=8, boundaries=False)(batch, spans, widest=4)
    assert spans.mask.sum(1).tolist() == [6 + 5 + 4 + 3, 3 + 2 + 1]
    for i, j in spans.mask.nonzero():
        assert vectors[i, j].equal(batch.vectors[i, spans.starts[i, j] : spans.ends[i, j]].amax(0))


def test_the_search_keeps_the_nearest_possible_pairs_above_tau():
    similarity = torch.tensor([[[0.9, 0.8, 0.7, 0.6], [0.1, 0.6, 0.4, 0.2]]])
    possible = torch.tensor([[[0, 1, 1, 1], [1, 1, 1, 1]]]).bool()
    chosen = select_pairs(similarity, possible, tau=0.5, per_aspect=2)
    assert chosen.int().tolist() == [[[0, 1, 1, 0], [0, 1, 0, 0]]]


@pytest.mark.parametrize("layers", [0, 2])
def test_pairs_see_their_own_sentence_in_any_order_and_only_through_the_transformer(layers):
    torch.manual_seed(0)
    classifier = PairClassifier(
        span_width=8,
        summary_width=8,
        distance_width=4,
        context_width=8,
        width=8,
        layers=layers,
        heads=2,
        n_labels=3,
        dropout=0,
    ).eval()
    vectors = torch.randn(9, 8)

    def run(*sentences):
        rows = torch.tensor(sentences)
        picked = vectors[rows]
        return classifier(
            aspects=picked,
            opinions=picked,
            summary=torch.ones(len(rows), 1, 8),
            distance=rows,
            context=picked,
            mask=rows >= 0,
        )[0]

    together = run([0, 1, 2, -1], [3, 4, 5, 6], [-1] * 4)
    torch.testing.assert_close(run([2, 0, 1]), together[[2, 0, 1]])
    assert torch.allclose(run([0]), together[:1], atol=1e-5) == (layers == 0)


@pytest.mark.parametrize("seed", range(5))
def test_groups_hold_each_chosen_pair_once(seed):
    torch.manual_seed(seed)
    chosen = torch.rand(9, 5, 6) < torch.rand(9, 1, 1) ** 3
    cells = torch.arange(chosen.numel()).view_as(chosen)
    found = torch.cat([pairs.pick(cells)[pairs.mask] for pairs in group_pairs(chosen)])
    assert found.sort().values.equal(cells[chosen])


@pytest.mark.parametrize("seed", range(10))
def test_ranked_spans_never_overlap_and_hold_the_best(seed):
    torch.manual_seed(seed)
    fits = torch.arange(11)[:, None] + torch.arange(4) < 11
    scores = (-3 * torch.rand(1, 2, 11, 4)).masked_fill(~fits, -1e4)
    starts, ends, mask = (part[0, 1] for part in best_spans(scores, torch.tensor([11]), floor=0.01))
    words = [
        w for start, end in zip(starts[mask], ends[mask], strict=True) for w in range(start, end)
    ]
    assert len(words) == len(set(words))
    assert scores[0, 1, starts[0], ends[0] - starts[0] - 1] == scores[0, 1].max()


@pytest.mark.parametrize("ranked", [False, True])
def test_a_head_learns_unnamed_aspects_and_ignores_padding(ranked):
    torch.manual_seed(0)
    settings = PairSearchSettings(ranked_spans=ranked, unnamed_aspects=True, dropout=0, tau=0.3)
    head = build_pair_search_head(settings, input_width=32, n_labels=2)
    batch = random_batch([1, 9, 5], width=32)
    gold = [
        [WordTriplet((0, 0), (0, 1), 0)],
        [WordTriplet((0, 2), (3, 4), 1), WordTriplet((5, 5), (5, 9), 0)],
        [],
    ]
    optimizer = torch.optim.Adam(head.parameters(), 5e-3)
    for _ in range(70):
        optimizer.zero_grad()
        head.loss(batch, gold).backward()
        optimizer.step()
    found = head.eval().decode(batch, 0.5)
    assert [sorted(t._replace(score=1.0) for t in triplets) for triplets in found] == gold
    mask = batch.mask[:1, :1]
    alone = WordBatch(batch.vectors[:1, :1], batch.summary[:1], mask, mask)
    assert head.decode(alone, 0.5) == found[:1]


def test_dice_loss_follows_its_formula_and_always_points_the_right_way():
    weighted = 0.5**0.7 * 0.5
    expected = 1 - (2 * weighted + 1) / (weighted + 2)
    assert dice_loss(torch.zeros(1), torch.ones(1)).item() == pytest.approx(expected)
    logits = torch.tensor([4.0, -4.0, 4.0, -4.0], requires_grad=True)
    dice_loss(logits, torch.tensor([1.0, 1, 0, 0])).backward()
    assert logits.grad.sign().tolist() == [-1, -1, 1, 1]


def test_the_sentiment_loss_ignores_validity_and_pairs_without_a_label():
    logits = torch.tensor([[9.0, 0, 0, 0], [1, 2, 3, 4], [4, 3, 2, 1]])
    loss = sentiment_loss(logits, torch.tensor([2, 0, -1]), torch.ones(3))
    assert loss.item() == pytest.approx(math.log(3))


def test_focal_loss_follows_its_formula():
    loss = focal_loss(torch.zeros(1, 4), torch.tensor([2]), torch.ones(1))
    assert loss.item() == pytest.approx(-(0.75**2) * math.log(0.25))


def test_a_teachers_score_is_the_probability_with_the_least_loss():
    logits = torch.tensor([[0.7, 1e-9, 0.3, 1e-9]]).log().requires_grad_()
    focal_loss(logits, torch.tensor([2]), torch.tensor([0.3]), gamma=0).backward()
    assert logits.grad.abs().max() < 1e-6


@pytest.mark.parametrize("row", [[0, 2, 5, 6], [5, 6, 0, 2]])
def test_a_pairs_context_is_the_words_between_its_phrases(row):
    torch.manual_seed(0)
    batch, phrase = random_batch([7]), torch.zeros(1, 1, 8)
    batch.vectors.requires_grad_()
    context = PairContext(input_width=8, span_width=8, width=64)
    context(
        batch.vectors, Edges(*torch.tensor(row)[:, None, None]), phrase, phrase
    ).sum().backward()
    assert batch.vectors.grad[0].any(1).nonzero()[:, 0].tolist() == [2, 3, 4]


def test_the_contrastive_loss_mines_four_negatives_and_pushes_invalid_phrases():
    similarity = torch.linspace(0.9, 0.3, 7).repeat(1, 2, 1).requires_grad_()
    gold = torch.zeros(1, 2, 7, dtype=torch.bool)
    gold[0, 0, 1] = True
    contrastive_loss(
        similarity, torch.ones_like(gold), gold, anchor=0.7, temperature=0.5, negatives=4
    ).backward()
    assert similarity.grad.sign()[0].tolist() == [[1, -1, 1, 1, 1, 0, 0], [1, 1, 1, 1, 0, 0, 0]]


def test_an_opinion_has_named_aspects_or_none():
    named, unnamed = WordTriplet((0, 2), (3, 4), 0, 0.6), WordTriplet((3, 3), (3, 4), 0, 0.4)
    assert drop_overlapping([unnamed, named]) == [named]


def test_the_overlap_filter_keeps_the_likelier_cut_and_shared_phrases():
    best = WordTriplet((0, 2), (3, 4), 0, 0.9)
    second_opinion = WordTriplet((0, 2), (5, 6), 0, 0.6)
    assert drop_overlapping([WordTriplet((1, 2), (3, 4), 0, 0.8), second_opinion, best]) == [
        best,
        second_opinion,
    ]
