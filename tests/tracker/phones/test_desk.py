"""What a phone's messages do to the campaign, and which of them are refused."""

import pytest

from tests.support import do
from tests.tracker.phones.table import Table
from tracker.campaign import Campaign
from tracker.language import parse_line
from tracker.phones.desk import refusal_for_a_phone
from tracker.phones.messages import (
    AnswerRoll,
    AskToAttack,
    AskToRest,
    AskToRoll,
    Decline,
    EndTurn,
    SpendPoint,
    TakeBack,
)
from tracker.phones.requests import PhoneRefused
from tracker.rules.engine import SetActivity
from tracker.rules.model import Answer, Plan
from tracker.rules.queries import rolls_owed
from tracker.rules.text import Inapplicable, Refused
from tracker.rules.wording import describe_with_dice, entry_text
from tracker.store import SaveFailed

PARTY = (
    "option dice=players",
    'add Ann rt bs=40 agility=40 toughness=40 wounds=20 fate=3 skills="Dodge, Awareness"'
    ' weapons="Boltgun (90m; S/2/4; 1d10+5 X; Clip 24), Knife (1d5 R)"',
    "add Bob rt toughness=40 wounds=20 fate=3 skills=Dodge",
    "add Cyd rt toughness=40 wounds=20 fate=3",
)
FOES = (
    'add Ork rt role=foe count=3 ws=99 wounds=12 weapons="Choppa (1d10 R)"',
    "add Lurker rt role=foe",
    "set Lurker hidden=yes",
)


@pytest.fixture
def table():
    return Table(*PARTY)


@pytest.fixture
def group(table):
    return table.gm("test Ann,Bob,Cyd toughness")


@pytest.fixture
def fight():
    """Ann has the turn, and Bob is next."""
    turns = ("initiative Ann 90", "initiative Bob 80")
    return Table(*PARTY, *FOES).gm("fight", "roll all", *turns)


def refusal(table, message, held_ids=None):
    before, requests = table.snapshot, table.desk.requests
    with pytest.raises(PhoneRefused) as refused:
        table.send(message, held_ids)
    assert (table.snapshot, table.desk.requests) == (before, requests)
    return str(refused.value)


def twice(table, line):
    table.do(Plan((parse_line(table.world, line),) * 2))
    return table


def test_a_group_answers_in_any_order_from_what_each_was_first_shown(group):
    totals = {"Cyd": "33", "Ann": "11", "Bob": "22"}
    for message in [group.write(name, "roll", AnswerRoll, it) for name, it in totals.items()]:
        group.send(message)
    assert group.world.pending is None
    assert [group.totals(name) for name in ("Ann", "Bob", "Cyd")] == [[11], [22], [33]]
    labels = [step.label for step in group.snapshot.undo[1:]]
    assert labels == ["Cyd rolls 33", "Ann rolls 11", "Bob rolls 22"]


def test_two_identical_rolls_in_a_row_need_two_tickets(table):
    message = twice(table, "test Ann toughness").write("Ann", "roll", AnswerRoll, "11")
    first = table.world.pending.roll
    assert table.send(message).world.pending.roll == first
    assert "not used" in refusal(table, message)
    assert table.phone("Ann", "roll", AnswerRoll, "12").totals("Ann") == [11, 12]


def test_an_answer_is_late_if_the_gm_typed_it_first_though_the_same_roll_is_owed_again(table):
    twice(table, "test Ann,Bob toughness")
    messages = [table.write(name, "roll", AnswerRoll, "11") for name in ("Ann", "Bob")]
    table.do(Answer(50, early=rolls_owed(table.world)[1]))
    table.gm("roll 40")
    assert all("not used" in refusal(table, each) for each in messages)
    assert (table.totals("Ann"), table.totals("Bob")) == ([40], [50])


def test_an_early_answer_is_final_for_every_phone_of_that_character(group):
    second_phone = group.write("Bob", "roll", AnswerRoll)
    group.phone("Bob", "roll", AnswerRoll)
    assert "roll" not in group.offer("Bob").tickets
    assert refusal(group, second_phone)
    group.restart()
    assert "roll" not in group.offer("Bob").tickets


@pytest.mark.parametrize(
    "lines",
    [("roll 5", "undo"), ("undo", "redo"), ("undo", "test Ann,Bob,Cyd toughness")],
    ids=" then ".join,
)
def test_no_ticket_outlives_an_undo_or_a_redo(group, lines):
    message = group.write("Bob", "roll", AnswerRoll, "22")
    assert refusal(group.gm(*lines), message)
    assert group.phone("Bob", "roll", AnswerRoll, "22").totals("Bob") == [22]


def test_a_ticket_from_between_an_undo_and_its_redo_dies_but_outlives_a_new_step(group):
    message = group.gm("roll 5", "undo").write("Cyd", "roll", AnswerRoll, "33")
    assert refusal(group.gm("redo"), message)
    message = group.gm("undo").write("Cyd", "roll", AnswerRoll, "33")
    assert group.gm("roll 6").send(message).totals("Cyd") == [33]


def test_no_ticket_outlives_a_restart(group):
    message = group.write("Ann", "roll", AnswerRoll, "11")
    group.restart()
    assert refusal(group, message)


def test_an_adjustment_cancels_the_ticket_of_that_roll_alone(group):
    ann, bob = (group.write(name, "roll", AnswerRoll, "11") for name in ("Ann", "Bob"))
    assert refusal(group.gm("adjust +10"), ann)
    assert group.send(bob).totals("Bob") == [11]


@pytest.mark.parametrize("by_phone", [True, False])
def test_answers_outlive_a_point_or_an_amendment_on_another_players_roll(group, by_phone):
    group.phone("Ann", "roll", AnswerRoll, "99").phone("Cyd", "roll", AnswerRoll, "33")
    message = group.write("Bob", "roll", AnswerRoll, "22")
    group.phone("Ann", "spend", SpendPoint, "11") if by_phone else group.gm("amend Ann 11")
    assert "roll" not in group.offer("Cyd").tickets
    assert group.send(message).world.pending is None
    assert [group.totals(name) for name in ("Ann", "Bob", "Cyd")] == [[11], [22], [33]]


def test_an_answer_outlives_another_kind_of_roll_that_comes_between(table):
    table.gm("option dice=table", 'test Ann,Bob toughness fail="hit 1d10"')
    message = table.write("Bob", "roll", AnswerRoll, "22")
    table.phone("Ann", "roll", AnswerRoll, "99")
    assert table.offer("Bob").view.roll is None
    assert table.send(message).gm("roll 3").world.pending is None
    assert table.totals("Bob") == [22]


@pytest.mark.parametrize(
    "total", ["all", "+4", "-2", "+1D", "1d100", "", " ", "0", "101", "5; kill Bob", "5\nundo"]
)
def test_a_total_can_only_be_a_total_and_a_refusal_keeps_the_ticket(group, total):
    good = group.write("Ann", "roll", AnswerRoll, "00")
    assert refusal(group, group.write("Ann", "roll", AnswerRoll, total))
    group.send(good)
    point = group.write("Ann", "spend", SpendPoint, "9+4")
    assert refusal(group, group.write("Ann", "spend", SpendPoint, total))
    assert group.send(point).totals("Ann") == [13]


def test_a_refusal_names_the_dice_unless_they_are_secret():
    table = Table("option dice=players", "add Dax d6 strength=3D", "option wild-die=off")
    table.gm("check Dax strength")
    assert "3D" in refusal(table, table.write("Dax", "roll", AnswerRoll, "99"))
    table.gm("undo", "afflict Dax curse mod=-1D secret=yes", "check Dax strength")
    said = refusal(table, table.write("Dax", "roll", AnswerRoll, "99"))
    assert not any(map(str.isdigit, said))


def test_only_the_desks_own_refusals_are_passed_on():
    for kind in (Refused, Inapplicable, SaveFailed):
        assert "Lurker" not in refusal_for_a_phone(kind("Lurker is in the way."))
    assert "could not save" in refusal_for_a_phone(SaveFailed("The disk is full."))
    assert refusal_for_a_phone(PhoneRefused("Too late.")) == "Too late."


def test_a_ticket_works_only_for_its_own_seat_character_and_purpose(group):
    ann, bob = group.id_of("Ann"), group.id_of("Bob")
    tickets = group.offer("Ann").tickets
    assert "not yours" in refusal(group, AnswerRoll(ann, tickets["roll"], "5"), [bob])
    assert refusal(group, AnswerRoll(bob, tickets["roll"], "5"), [ann, bob])
    assert refusal(group, AnswerRoll(ann, tickets["ask"], "5"))
    assert refusal(group, EndTurn(ann, ""))
    assert "not yours" in refusal(group, AnswerRoll(99, tickets["roll"], "5"))


def test_only_a_reaction_can_be_declined(fight):
    fight.gm("test Ann toughness")
    assert "cannot be declined" in refusal(fight, fight.write("Ann", "roll", Decline))
    fight.gm("undo", 'attack "Ork 1" Bob').phone("Bob", "roll", Decline)
    assert fight.snapshot.undo[-1].label == "Bob does not dodge"
    assert fight.world.character(fight.id_of("Bob")).damage


def test_a_point_is_spent_once_and_not_on_a_later_roll_that_is_just_like_it(table):
    table.gm("test Ann toughness", "roll 99")
    message = table.write("Ann", "spend", SpendPoint, "98")
    assert refusal(table.gm("test Ann toughness", "roll 99"), message)
    message = table.write("Ann", "spend", SpendPoint, "98")
    assert refusal(table.send(message), message)
    assert table.totals("Ann") == [99, 98]


def test_a_player_types_the_total_for_a_point_even_if_winded_made_the_first_roll(table):
    table.gm("option dice=auto", "test Ann toughness -30", "amend Ann 99")
    result = table.phone("Ann", "spend", SpendPoint, "1").records[-1].result
    assert (result.total, result.points) == (1, 1)


def test_a_player_ends_their_own_turn_once(fight):
    assert "turn" not in fight.offer("Bob").tickets
    message = fight.write("Ann", "turn", EndTurn)
    assert refusal(fight.send(message), message)
    assert fight.world.fight.turn == fight.id_of("Bob")


def test_a_turns_ticket_does_not_end_their_next_turn():
    table = Table(*PARTY).gm("fight Ann", "roll all")
    message = table.write("Ann", "turn", EndTurn)
    assert table.gm("turn").offer("Ann").view.has_the_turn
    assert refusal(table, message)


def test_a_turn_cannot_be_ended_while_a_roll_is_awaited(fight):
    message = fight.write("Ann", "turn", EndTurn)
    assert "waiting" in refusal(fight.gm("test Bob toughness"), message)
    assert fight.gm("roll 5").send(message).world.fight.turn == fight.id_of("Bob")


def test_a_turn_cannot_be_ended_while_the_clock_is_halted(fight):
    fight.gm("timer Bomb 2s", "wait 4s")
    assert fight.world.halted
    assert "waiting" in refusal(fight, fight.write("Ann", "turn", EndTurn))


def test_one_of_a_squad_cannot_end_the_turn_of_the_others():
    table = Table("add Guard rt role=npc count=2").gm("fight")
    message = table.write("Guard 1", "turn", EndTurn)
    assert "share" in refusal(table, message)
    assert table.send(message, [1, 2]).world.fight.round == 2


def test_a_request_to_attack_waits_for_the_gm_and_changes_nothing(fight):
    before = fight.snapshot
    (request,) = fight.phone("Ann", "ask", AskToAttack, "Boltgun", "Ork", "semi").desk.requests
    assert fight.snapshot is before
    assert request.title == "Ann asks to attack Ork"
    assert request.order == parse_line(
        fight.world, 'attack Ann "Ork 1" with=Boltgun mode=semi range=normal'
    )
    assert fight.offer("Ann").request.startswith("Attack Ork · Boltgun")
    fight.do(request.order)
    assert (fight.desk.requests, fight.offer("Ann").notice) == ((), "")


@pytest.mark.parametrize(
    ("message", "values"),
    [
        (AskToAttack, ("Choppa", "Ork", "")),
        (AskToAttack, ("Boltgun", "Lurker", "semi")),
        (AskToAttack, ("Boltgun", "Bob", "semi")),
        (AskToAttack, ("Boltgun", "Ork 2", "semi")),
        (AskToAttack, ("Boltgun", "Ork", "semi mod=+60")),
        (AskToAttack, ("Knife", "Ork", "full")),
        (AskToRoll, ("toughness +60",)),
        (AskToRest, ("resting",)),
    ],
)
def test_a_player_can_ask_only_for_what_was_offered(fight, message, values):
    assert "Lurker" not in refusal(fight, fight.write("Ann", "ask", message, *values))


def test_nobody_asks_to_attack_out_of_turn_or_from_an_earlier_turn(fight):
    assert refusal(fight, fight.write("Bob", "ask", AskToAttack, "Unarmed", "Ork"))
    message = fight.write("Ann", "ask", AskToAttack, "Boltgun", "Ork", "semi")
    while fight.gm("turn").world.fight.turn != message.character:
        pass
    assert refusal(fight, message)


@pytest.mark.parametrize(
    ("line", "is_told"),
    [
        ("turn", False),
        ("set Ork hidden=yes", True),
        ("kill Ork", True),
        ("peace", False),
        ("remove Ann", 0),
    ],
)
def test_a_request_goes_when_the_turn_passes_or_it_can_no_longer_be_done(fight, line, is_told):
    fight.phone("Ann", "ask", AskToAttack, "Boltgun", "Ork", "semi").gm(line)
    assert fight.desk.requests == ()
    assert any(each.notice for each in fight.desk.offers([1]).values()) == bool(is_told)


def test_a_request_outlasts_other_rolls_and_moves_on_to_the_next_of_a_squad(fight):
    fight.phone("Ann", "ask", AskToAttack, "Boltgun", "Ork", "semi")
    (request,) = fight.gm("test Bob toughness", "roll 5", "hit Ann 1", 'kill "Ork 1"').desk.requests
    assert request.order.target_ids == (fight.id_of("Ork 2"),)


def test_each_character_has_one_request_which_they_can_replace_or_take_back(table):
    message = table.write("Ann", "ask", AskToRoll, table.offer("Ann").view.traits[0])
    assert refusal(table.send(message), message)
    earlier = table.write("Ann", "request", TakeBack)
    table.phone("Bob", "ask", AskToRest, "sleeping").phone("Ann", "ask", AskToRest, "resting")
    orders = [each.order for each in table.desk.requests]
    assert orders == [SetActivity((2,), "sleeping"), SetActivity((1,), "resting")]
    assert refusal(table, earlier)
    assert len(table.phone("Ann", "request", TakeBack).desk.requests) == 1


@pytest.mark.parametrize("game", ["rt", "d6"])
def test_every_trait_that_is_offered_can_be_asked_for_and_rolled(game):
    skills = {"rt": "Dodge, Tech-Use (Int) +10", "d6": "blaster 4D, starship gunnery 5D"}[game]
    table = Table(f'add Ann {game} skills="{skills}"')
    for trait in table.offer("Ann").view.traits:
        table.do(table.phone("Ann", "ask", AskToRoll, trait).desk.requests[0].order)
        assert table.desk.requests == ()
    assert len(table.records) == len(table.offer("Ann").view.traits) > 6


def test_the_journal_says_which_rolls_came_from_a_phone_until_the_gm_amends_them(group):
    group.phone("Cyd", "roll", AnswerRoll).phone("Ann", "roll", AnswerRoll, "99").gm("roll 92")
    assert [each.result.from_phone for each in group.records] == [True, False, True]
    assert describe_with_dice(group.records[0]).endswith(", from a phone")
    assert "rolled 99 on a phone" in " ".join(map(entry_text, group.snapshot.journal))
    group.gm("amend Ann 98").phone("Bob", "spend", SpendPoint, "21")
    assert [each.result.from_phone for each in group.records] == [False, True, True]


def test_a_phones_mark_outlasts_a_restart(campaign, path):
    do(campaign, *PARTY, "test Ann toughness").do(Answer(11, from_phone=True))
    campaign.close()
    with Campaign(path) as opened:
        assert "rolled 11 on a phone" in entry_text(list(opened.snapshot.journal)[-1])


def test_word_of_a_dismissed_request_outlasts_a_tick_of_the_clock_but_not_an_hour(table):
    table.desk.close(*table.phone("Ann", "ask", AskToRest, "resting").desk.requests, "No.")
    assert table.gm("wait 5s").offer("Ann").notice == "No."
    assert table.gm("wait 1h").offer("Ann").notice == ""
