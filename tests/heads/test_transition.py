from itertools import combinations, pairwise

import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste.heads.base import WordBatch
from spacy_aste.heads.transition import TransitionHead, TransitionSettings
from spacy_aste.heads.transition.forcing import Route, force_routes
from spacy_aste.heads.transition.oracle import compatible_pairs, oracle_action, oracle_actions
from spacy_aste.heads.transition.parse import Sentence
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
    state.apply(random.choice([action for action in Action if state.legal()[action]]))


def test_the_example_of_the_paper():
    actions = oracle_actions([True] * 4, [((0, 2), (3, 4))])  # Gourmet food is delicious
    names = "SHIFT SHIFT MERGE SHIFT RIGHT_REMOVE SHIFT RIGHT_RELATION STOP"
    assert [Action(action).name for action in actions] == names.split()


@given(reachable_gold(), st.sets(st.integers(0, 13)))
def test_replaying_the_oracle_gives_back_the_gold(case, skipped):
    length, pairs = case
    skipped = {w for w in skipped if w < length} - {
        w for pair in pairs for p in pair for w in range(*p)
    }
    actions = oracle_actions([True] * length, pairs, skipped)
    assert set(replay([True] * length, actions, skipped)[-1].pairs) == pairs
    assert actions.count(Action.SHIFT) == length - len(skipped)


@given(st.lists(st.booleans(), max_size=25), st.randoms(use_true_random=False))
def test_any_run_of_legal_actions_ends_in_linear_time(is_content, random):
    state = State(is_content)
    for _ in range(4 * len(is_content) + 1):
        if not state.stopped:
            take_random_action(state, random)
    assert state.stopped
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
        assert state.legal()[action]
        state.apply(action)
    assert ahead <= set(state.pairs) - before <= pairs


def test_the_pair_that_crosses_most_is_given_up():
    kept = [((0, 1), (2, 3)), ((3, 4), (5, 6))]
    assert compatible_pairs([*kept, ((1, 2), (4, 5))]) == kept


def test_teacher_forcing_sees_the_states_that_decoding_sees():
    torch.manual_seed(0)
    head = TransitionHead(
        TransitionSettings(unnamed_aspects=True), input_width=8, n_labels=3
    ).eval()
    mask = torch.arange(9) < torch.tensor([[9], [4], [7]])
    words = head.words(WordBatch(torch.randn(3, 9, 8), torch.randn(3, 8), mask, mask))
    sentences, decoded = [Sentence([True] * n) for n in (9, 4, 7)], []
    hook = head.actions.classify.register_forward_hook(lambda _, __, logits: decoded.append(logits))
    parses = [result.parse for result in head.parse_sentences(words, sentences, sample=True)]
    routes = [Route(i, sentences[i], [], parse.actions) for i, parse in enumerate(parses)]
    force_routes(head.actions, head.words, words, routes)
    hook.remove()
    forced = decoded.pop()
    steps = [step for route in routes for step in range(len(route.actions))]
    torch.testing.assert_close(forced[torch.tensor(steps).argsort(stable=True)], torch.cat(decoded))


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
