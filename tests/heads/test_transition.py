from itertools import combinations, pairwise

import numpy
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste.heads.base import WordBatch, WordTriplet
from spacy_aste.heads.transition import TransitionHead, TransitionSettings
from spacy_aste.heads.transition.decoding import run_parser
from spacy_aste.heads.transition.forcing import Route, force_routes
from spacy_aste.heads.transition.oracle import compatible_pairs, oracle_action, oracle_actions
from spacy_aste.heads.transition.system import Action, State, replay, unnamed


@st.composite
def reachable_gold(draw):
    """A sentence's length, and pairs that neither cross nor overlap. Some have no aspect."""
    length = draw(st.integers(2, 14))
    cuts = sorted(draw(st.sets(st.integers(0, length), min_size=3)))
    arcs, pairs = [], set()
    for left, right in draw(
        st.lists(st.sampled_from(list(combinations(pairwise(cuts), 2))), unique=True)
    ):
        if not any(a < left < b < right or left < a < right < b for a, b in arcs):
            arcs.append((left, right))
            pairs.add((left, right) if draw(st.booleans()) else (right, left))
    free = set(pairwise(cuts)) - {phrase for pair in pairs for phrase in pair}
    return length, pairs | {unnamed(phrase) for phrase in sorted(free) if draw(st.booleans())}


def take_random_action(state, random):
    state.apply(random.choice([action for action in Action if state.allows(action)]))


def test_the_example_of_the_paper():
    actions = oracle_actions([True] * 4, [((0, 2), (3, 4))])  # Gourmet food is delicious
    names = "SHIFT SHIFT MERGE SHIFT RIGHT_REMOVE SHIFT RIGHT_RELATION STOP"
    assert [Action(action).name for action in actions] == names.split()


@given(reachable_gold(), st.sets(st.integers(0, 13)))
def test_replaying_the_oracle_gives_back_the_gold(case, skipped):
    length, pairs = case
    skipped -= {word for pair in pairs for phrase in pair for word in range(*phrase)}
    is_kept = [word not in skipped for word in range(length)]
    actions = oracle_actions([True] * length, pairs, is_kept)
    assert sorted(replay([True] * length, actions, is_kept)[-1].pairs) == sorted(pairs)
    assert actions.count(Action.SHIFT) == sum(is_kept)


@given(st.lists(st.booleans(), max_size=25), st.randoms(use_true_random=False))
def test_any_run_of_legal_actions_ends_in_linear_time(is_content, random):
    state = State(is_content)
    for _ in range(4 * len(is_content) + 1):
        if not state.stopped:
            take_random_action(state, random)
    assert state.stopped
    assert len(set(map(frozenset, state.pairs))) == len(state.pairs)
    phrases = [phrase for pair in state.pairs for phrase in pair if phrase[0] < phrase[1]]
    assert all(is_content[start] and is_content[end - 1] for start, end in phrases)
    alone = [opinion for aspect, opinion in state.pairs if aspect[0] == aspect[1]]
    assert all(phrases.count(opinion) == 1 for opinion in alone)


@given(reachable_gold(), st.integers(0, 12), st.randoms(use_true_random=False))
def test_after_mistakes_the_oracle_stays_legal_and_finds_every_pair_still_ahead(
    case, mistakes, random
):
    length, pairs = case
    state = State([True] * length)
    for _ in range(mistakes):
        if not state.stopped:
            take_random_action(state, random)
    before, ahead = set(state.pairs), {pair for pair in pairs if min(pair)[0] >= state.next_word}
    while not state.stopped:
        action = oracle_action(state, sorted(pairs))
        assert state.allows(action)
        state.apply(action)
    assert ahead <= set(state.pairs) - before <= pairs


def test_the_pair_that_crosses_most_is_given_up():
    kept = [((0, 1), (2, 3)), ((3, 4), (5, 6))]
    assert compatible_pairs([*kept, ((1, 2), (4, 5))]) == kept


@pytest.fixture
def head():
    torch.manual_seed(0)
    settings = TransitionSettings(unnamed_aspects=True, word_floor=0.4)
    return TransitionHead(settings, input_width=8, n_labels=3).eval()


@pytest.fixture
def batch(head):
    mask = torch.arange(14) < torch.tensor([[14], [4], [11], [1]])
    return WordBatch(torch.randn(4, 14, 8), torch.randn(4, 8), mask, mask)


def test_teacher_forcing_sees_the_states_that_decoding_sees(head, batch):
    sentences, words = head._read(head.begin(batch, head.cutoff))
    assert 15 < len(words.as_buffer) < batch.mask.sum()
    decoded = []

    def run(stage, *inputs):
        outputs = head.run_stage(stage, *inputs)
        decoded.extend(outputs[0] if stage == "step" else [])
        return outputs

    parses = run_parser(head.actions, run, words, sentences, sample=True)
    routes = [Route(s, [], parse.actions) for s, parse in zip(sentences, parses, strict=True)]
    logits, _ = force_routes(head.actions, head.words, words, routes)
    steps = torch.tensor([step for route in routes for step in range(len(route.actions))])
    forced = logits.softmax(1)[steps.argsort(stable=True)]
    torch.testing.assert_close(forced, torch.from_numpy(numpy.stack(decoded)))


def test_the_host_is_given_vectors_for_the_kept_words_alone(head, batch):
    *_, is_kept, _ = begun = head.begin(batch, head.cutoff)
    assert head.narrow(begun)[1].shape == (3, 1 + is_kept.sum(), head.settings.width)


def test_with_no_word_kept_nothing_is_found_and_gold_is_still_learnt(head, batch):
    head.settings.word_floor = 1.0
    assert head.decode(batch, 0.0) == [[], [], [], []]
    head.loss(batch, [[], [], [], []]).backward()
    head.loss(batch, [[], [WordTriplet((0, 2), (3, 4), 1)], [], []]).backward()
    assert head.actions.stack.weight_ih.grad.abs().sum() > 0


def test_the_contrastive_term_is_equation_9_and_reaches_the_classifier():
    classifier = TransitionHead(TransitionSettings(), input_width=8, n_labels=3).actions
    logits, gold = torch.randn(10, 7, requires_grad=True), torch.randint(7, (10,))
    table = classifier.actions.weight[:7]
    cosines = torch.cosine_similarity(
        (logits.softmax(1) @ table)[:, None], table[gold][None], dim=2
    )
    loss = classifier.contrastive_loss(logits, gold)
    torch.testing.assert_close(loss, -cosines.log_softmax(1).diagonal().mean())
    loss.backward()
    assert logits.grad.abs().sum() > 0
