import pytest
import spacy
import torch

from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.loading import find_extractor, load_pipeline
from spacy_aste.training import rehearsal
from spacy_aste.training.blending import choose_share, merge
from spacy_aste.training.evaluation import evaluate_records
from spacy_aste.training.fine_tuning import fine_tune
from spacy_aste.training.recipes import Recipe, choose_recipe
from spacy_aste.training.rehearsal import Rehearsal, adopt_edges, plan_rehearsal
from spacy_aste.training.splitting import SMALL_GOLD, Split, split_gold
from spacy_aste.training.starting import choose_labels, prepare_pipeline
from spacy_aste.training.tuning import tune_cautiously
from spacy_aste.training.validation import FineTuning
from spacy_aste.triplet import CharTriplet

LID = CharTriplet.of((4, 7), (8, 13), "negative")
BROKE = CharTriplet.of(None, (18, 23), "negative")
TEXT = "The lid leaks. It broke."


@pytest.mark.parametrize("seed", range(3))
def test_each_text_of_small_gold_is_dev_once_and_repeats_stay_together(sample, seed):
    records = [*sample[:4], *sample[:2], *(Record(f"Fact {i}", []) for i in range(20))]
    splits = split_gold(records, seed)
    assert sorted(r.text for split in splits for r in split.dev) == sorted(r.text for r in records)
    for train, dev in splits:
        assert len(train) + len(dev) == len(records)
        assert {r.text for r in train}.isdisjoint(r.text for r in dev)
        assert any(r.triplets for r in train) and any(r.triplets for r in dev)


def test_large_gold_gives_a_fifth_to_dev():
    [split] = split_gold([Record(f"{TEXT} {i}", [LID]) for i in range(SMALL_GOLD)], 0)
    assert (len(split.train), len(split.dev)) == (800, 200)


@pytest.mark.parametrize(
    ("given", "chosen"),
    [
        (["negative"], ["negative", "positive"]),
        (["negative", "positive"], ["negative", "positive"]),
        (["negative", "request"], ["negative", "request"]),
        ([None], []),
    ],
)
def test_the_labels_are_the_golds_but_one_side_does_not_oust_the_other(given, chosen):
    gold = [Record(TEXT, [LID._replace(sentiment=label) for label in given])]
    assert choose_labels(gold, known=["negative", "neutral", "positive"]) == chosen


@pytest.mark.parametrize(
    ("labels", "rehearsed"),
    [
        (["negative", "positive"], {"negative", "positive"}),
        (["negative", "positive", "very positive"], {"negative", None}),
        (["negative", "request"], {"negative"}),
        ([], {None}),
        (["1 star", "5 stars"], set()),
    ],
)
def test_only_labels_that_keep_their_meaning_are_rehearsed(labels, rehearsed, monkeypatch):
    texts = ["The soup was delicious.", "The waiter was rude."]
    monkeypatch.setattr(rehearsal, "_own_sentences", lambda: [Record(text, []) for text in texts])
    plan = plan_rehearsal(load_pipeline("aste_transformer"), [], labels)
    assert {t.sentiment for record in plan.sentences for t in record.triplets} == rehearsed
    assert all(record.triplets for record in plan.sentences)


def test_a_label_that_the_model_already_has_is_no_heir_of_another():
    old = ["positive", "very positive"]
    assert rehearsal._rename_labels(old, [*old, "request"]) == {label: label for label in old}


def test_gold_that_names_every_aspect_does_not_teach_silence_on_the_rest(train_tiny):
    both = Record(TEXT, [LID, BROKE])
    nlp = train_tiny("trans_aste", [both], head={"unnamed_aspects": True})
    named = Record(TEXT, [LID])
    completed = plan_rehearsal(nlp, [named], ["negative"]).complete(named)
    assert [triplet.pair for triplet in completed.triplets] == [LID.pair, BROKE.pair]
    assert not plan_rehearsal(nlp, [both, named], ["negative"]).unnamed
    leaks = CharTriplet.of(None, LID.opinion, "negative")
    assert Rehearsal(unnamed={TEXT: [leaks]}).complete(named) == named


def test_one_sided_gold_keeps_the_praise_and_its_own_span_edges_win(sample):
    def complaint(thing, word):
        text, aspect = f"The {thing} was {word}", f"The {thing}"
        opinion = len(text) - len(word), len(text)
        return Record(f"{text}.", [CharTriplet.of((0, len(aspect)), opinion, "negative")])

    things = ["lid", "strap", "cable", "screen", "door", "fan", "soup", "bed", "app", "lamp"]
    gold = list(map(complaint, things, ["awful", "dirty", "bad", "poor", "useless"] * 2))
    nlp = load_pipeline("aste_transformer")
    before = evaluate_records(nlp, sample)["overlap"]["praise"]["f"]
    tuning = FineTuning(nlp, [Split(gold[4:], gold[:4])], rehearse=True, seed=0)
    tuning.teach(epochs=None, note=print)
    assert evaluate_records(nlp, sample)["overlap"]["praise"]["f"] > before - 0.1
    unseen = [complaint("carpet", "filthy"), complaint("tea", "horrible")]
    assert evaluate_records(nlp, unseen)["spans_triplets_f"] == 1


def test_rehearsed_triplets_take_the_golds_edges_and_keep_their_labels(train_tiny):
    wide = Record(TEXT, [CharTriplet.of((0, 7), LID.opinion, "positive")])
    [record] = adopt_edges(train_tiny("trans_aste", [wide]), [Record(TEXT, [LID, BROKE])])
    assert record.triplets == [CharTriplet.of((0, 7), LID.opinion, "negative"), BROKE]


def test_ranked_spans_get_room_for_long_aspects_too(tiny_encoder):
    nlp = spacy.blank("en")
    model = {"@architectures": "spacy-aste.PairSearch.v2", "encoder": {"name": tiny_encoder}}
    model["head"] = {"ranked_spans": True, "max_opinion_words": 3}
    nlp.add_pipe("aste_transformer", config={"model": model})
    record = Record("a b c d e good", [CharTriplet.of((0, 9), (10, 14), "positive")])
    prepare_pipeline(nlp, [record], labels=["positive"], seed=0)
    assert find_extractor(nlp).network.head.max_opinion_words == 5


@pytest.mark.parametrize(("copies", "kept"), [(1, 21), (50, 20)])
def test_the_threshold_moves_only_on_enough_evidence(copies, kept):
    nlp = load_pipeline("aste_transformer")
    (extractor := find_extractor(nlp)).threshold = 0.3
    found = [[LID._replace(score=0.9)]] * 20 + [[LID._replace(score=0.6)]]
    gold = [[LID]] * 20 + [[]]
    assert sum(map(len, tune_cautiously(nlp, found * copies, gold * copies))) == kept * copies
    assert nlp.config["components"]["aste_transformer"]["threshold"] == extractor.threshold


@pytest.mark.parametrize(
    ("texts", "more_right", "share"), [(20, 1, 0.25), (20, 9, 1), (2000, 100, 1)]
)
def test_more_of_the_change_is_kept_only_on_enough_evidence(texts, more_right, share):
    def found(right):
        return [[LID]] * right + [[LID._replace(sentiment="positive")]] * (texts - right)

    by_share = {0.25: found(texts // 2), 1: found(texts // 2 + more_right)}
    assert choose_share(by_share, [[LID]] * texts, threshold=0.3) == share


def test_the_threshold_goes_by_exact_spans_and_stays_where_nothing_is_found():
    nlp = load_pipeline("aste_transformer")
    before = find_extractor(nlp).threshold
    assert tune_cautiously(nlp, [[]] * 500, [[LID]] * 500) == [[]] * 500
    assert find_extractor(nlp).threshold == before
    wide = CharTriplet.of((0, 7), LID.opinion, "negative", 0.5)
    kept = tune_cautiously(nlp, [[LID._replace(score=0.9)], [wide]] * 500, [[LID]] * 1000)
    assert kept[0] and not kept[1]


@pytest.mark.parametrize(("triplets", "merged"), [(1, 3.0), (10_000, 3.4)])
def test_runs_count_alike_and_their_mean_is_stretched_only_on_enough_gold(triplets, merged):
    start, *runs = ({"w": torch.tensor(w), "ids": torch.tensor(7)} for w in (1.0, 2.0, 1.0, 6.0))
    weights = merge(start, runs, [[LID]] * triplets)
    assert weights["w"].item() == pytest.approx(merged, abs=0.01) and weights["ids"] == 7


def test_the_rate_is_lower_for_less_gold_and_for_the_larger_bundled_encoder():
    def rate(lang, triplets):
        network = find_extractor(load_pipeline("aste_transformer", lang=lang)).network
        return choose_recipe(network, [[LID]] * triplets, has_learnt=True).encoder_rate

    # Above this, the multilingual model forgets German from thirty German sentences.
    assert rate("de", 40) < 2.5e-4
    assert rate("de", 400) < rate("en", 40) < rate("en", 400)


def test_pieces_are_hidden_only_while_the_model_learns(train_tiny):
    gold = [Record(TEXT, [LID])]
    nlp = train_tiny("trans_aste", gold)
    encoder, read = find_extractor(nlp).network.encoder, []
    embeddings, tokenizer = encoder.module.get_input_embeddings(), encoder.tokenizer
    recipe = Recipe(1e-4, epochs=1, least_steps=0, hidden_share=1.0)
    with embeddings.register_forward_hook(lambda _, ids, __: read.append(ids[0][0].tolist())):
        fine_tune(nlp, gold, rehearsal=Rehearsal(), recipe=recipe, seed=0)
        embeddings.train()(torch.tensor([tokenizer.encode_word("lid")]))
    assert set(read[0]) == {*tokenizer.prefix, tokenizer.unknown_id, *tokenizer.suffix}
    assert read[-1] == list(tokenizer.encode_word("lid")) != [tokenizer.unknown_id]
