"""The story on a phone: the cards of the last few actions."""

from collections import deque
from dataclasses import replace

import pytest

from tests.random_play import wild_game
from tests.support import do
from tracker.players_card import players_card, players_cards


@pytest.fixture
def camp(campaign):
    return do(
        campaign,
        "option dice=table",
        'add Kael rt ws=45 wounds=30 skills=Dodge weapons="Sword (1d10+2 R)"',
        "add Ilse rt toughness=41",
        'add Ork rt role=foe ws=63 wounds=58 weapons="Choppa (1d10+7 R)"',
    )


def headlines(campaign):
    return [each.headline.text for each in players_cards(campaign.snapshot)]


def test_the_last_eight_come_newest_first_without_secrets(camp):
    for number in range(10):
        do(camp, f"note News {number}", "secret Hush")
    assert headlines(camp) == [f"News {number}" for number in range(9, 1, -1)]


@pytest.mark.parametrize(
    "lines",
    [
        ("test Kael,Ilse toughness", "roll 12", "roll 95"),
        ("attack Ork Kael", "roll 10", "roll 99", "roll 12"),
    ],
)
def test_the_answers_to_an_actions_rolls_make_no_second_card(camp, lines):
    do(camp, "note Before")
    for line in lines:
        assert headlines(do(camp, line)).index("Before") <= 1
    assert not camp.world.pending
    card = players_card(camp.snapshot)
    assert players_cards(camp.snapshot)[0] == card and card.rows
    assert players_cards(do(camp, "note After").snapshot)[1] == card


def test_a_note_in_the_middle_of_an_attack_does_not_split_it(camp):
    do(camp, "attack Ork Kael", "roll 10", "note Duck", "roll 99", "roll 12")
    assert [each.kind for each in players_cards(camp.snapshot)].count("attack") == 1


def test_a_trip_shows_its_latest_test_and_at_its_end_has_one_card(camp):
    do(camp, "remove Ork", "option halts=no", "afflict all heat", "note Before", "travel all 1d")
    while camp.world.pending:
        first, second, *_ = players_cards(camp.snapshot)
        assert first == players_card(camp.snapshot) and second.headline.text == "Before"
        do(camp, "roll")
    first, second, *_ = players_cards(camp.snapshot)
    assert first.kind == "trip" and second.headline.text == "Before"


def test_an_undo_takes_its_card_away(camp):
    assert headlines(do(camp, "note One", "note Two", "undo")) == ["One"]


def test_an_amended_roll_changes_its_card_and_adds_none(camp):
    do(camp, "test Ilse toughness", "roll 95")
    (failed,) = headlines(camp)
    (passed,) = headlines(do(camp, "amend Ilse 12"))
    assert "fails" in failed and "passes" in passed


def test_the_actions_after_an_amended_roll_keep_their_own_cards(camp):
    before = headlines(do(camp, "test Ilse toughness", "roll 95", "hit Kael 9", "tire Kael"))
    after = headlines(do(camp, "amend Ilse 12"))
    assert len(after) == 3 and after[:2] == before[:2] and after[2] != before[2]


def test_an_action_that_began_before_the_oldest_undo_step_has_a_card(camp):
    snapshot = do(camp, "test Kael,Ilse toughness", "roll 12", "roll 95").snapshot
    assert players_cards(replace(snapshot, undo=snapshot.undo[-1:]))


def test_whoever_is_hidden_leaves_the_story(camp):
    assert "Ilse" in str(headlines(do(camp, "hit Ilse 9")))
    assert "Ilse" not in str(headlines(do(camp, "set Ilse hidden=yes")))


@pytest.mark.parametrize("seed", range(8))
def test_remembered_cards_always_equal_fresh_ones(seed, monkeypatch):
    for line, snapshot in wild_game(seed, 50):
        remembered = players_cards(snapshot)
        with monkeypatch.context() as patch:
            patch.setattr("tracker.players_card._remembered", deque(maxlen=0))
            assert remembered == players_cards(snapshot), line
