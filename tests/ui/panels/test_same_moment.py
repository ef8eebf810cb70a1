"""The GM and a phone act at the same moment."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tracker.amending import Spend
from tracker.rules.engine import NextTurn
from tracker.rules.model import Answer
from tracker.rules.queries import early_result, rolls_owed

WEAPON = 'weapons="Laspistol (30m; S/-/-; 1d10+2 E)"'


@pytest.fixture
def table(gm, seconds):
    assert gm.parts.players.same_moment
    names = ("Ana", "Bo", "Cy")
    return gm.given(*(f"add {it} rt wounds=20 {WEAPON}" for it in names), "option dice=players")


@pytest.fixture
def group(table):
    return table.given("test party toughness")


@pytest.fixture
def fight(table):
    lines = (f"initiative {name} {total}" for name, total in (("Ana", 9), ("Bo", 8), ("Cy", 7)))
    return table.given("option dice=auto", "fight", *lines, "option dice=players")


def id_of(gm, name):
    return next(each.id for each in gm.world.characters if each.name == name)


def from_a_phone(gm, name, request):
    with gm.session.for_a_player(id_of(gm, name)):
        assert gm.session.attempt(request, quiet=True)


def phone_sends(gm, name, total):
    first, *later = rolls_owed(gm.world)
    early = next((each for each in later if each.character_id == id_of(gm, name)), None)
    assert early or first.character_id == id_of(gm, name)
    from_a_phone(gm, name, Answer(total, early=early))
    gm.parts.players.same_moment.tell((id_of(gm, name), f"{name} rolls {total}"))


def awaited(gm):
    return gm.world.pending and gm.world.character(gm.world.pending.roll.character_id).name


def has_the_turn(gm):
    return gm.world.character(gm.world.fight.turn).name


def texts(gm):
    return [each.text() for each in gm.parts.cards.roll.entries]


def test_the_rest_of_a_total_does_not_go_to_the_next_roll(group):
    group.type("4")
    phone_sends(group, "Ana", 42)
    assert group.notice == "Ana rolls 42, on their phone."
    group.type("2").press("Return")
    assert (awaited(group), texts(group)) == ("Bo", ["", ""])
    assert group.notice.startswith("Ana rolls 42, on their phone. That came first")
    group.type("17").press("Return")
    assert awaited(group) == "Cy"


def test_a_slow_enter_does_not_have_the_next_roll_rolled(group, seconds):
    group.type("42")
    phone_sends(group, "Ana", 42)
    seconds[0] += 5
    group.press("Return")
    assert awaited(group) == "Bo"


def test_a_total_that_is_begun_a_little_later_is_taken(group, seconds):
    group.type("42")
    phone_sends(group, "Ana", 42)
    seconds[0] += 3
    group.type("17").press("Return")
    assert awaited(group) == "Cy"


@pytest.mark.parametrize("pause", [0, 5])
def test_a_total_for_the_last_roll_wounds_nobody(table, seconds, pause):
    table.given("test Ana toughness")
    phone_sends(table, "Ana", 12)
    before = table.world
    seconds[0] += pause
    table.type("12").press("Return")
    assert table.world is before
    assert table.focus is table.window.roster


def test_a_click_on_its_way_does_not_answer_the_next_roll(group, seconds):
    phone_sends(group, "Ana", 42)
    group.click(group.parts.cards.roll.roll)
    assert awaited(group) == "Bo"
    assert "did nothing" in group.notice
    seconds[0] += 2
    group.click(group.parts.cards.roll.roll)
    assert not awaited(group)


def test_a_button_that_was_held_down_does_not_answer_the_next_roll(group, seconds):
    button = group.parts.cards.roll.roll
    QTest.mousePress(button, Qt.MouseButton.LeftButton)
    phone_sends(group, "Ana", 42)
    seconds[0] += 5
    QTest.mouseRelease(button, Qt.MouseButton.LeftButton)
    assert awaited(group) == "Bo"


def test_n_for_a_dodge_that_a_phone_declined_does_nothing(table):
    table.given(f"add Ork rt role=foe bs=100 {WEAPON}", "option dice=table", "attack Ork Ana")
    table.given("roll 5")
    assert table.world.pending.roll.optional
    from_a_phone(table, "Ana", Answer(decline=True))
    before = table.world
    table.press("n")
    assert table.world is before
    assert "did nothing" in table.notice


def test_another_answer_of_the_group_is_filled_in_and_disturbs_nothing(group):
    group.type("4")
    phone_sends(group, "Cy", 77)
    group.type("2")
    assert (texts(group), group.notice) == (["42", "", "77"], "")


def test_a_half_typed_total_follows_its_roll_as_the_card_is_rebuilt(group):
    group.click(group.parts.cards.roll.entries[2]).type("1")
    phone_sends(group, "Ana", 42)
    assert texts(group) == ["", "1"]
    assert early_result(group.world, rolls_owed(group.world)[1]) is None
    phone_sends(group, "Bo", 43)
    group.type("7")
    assert (awaited(group), texts(group)) == ("Cy", ["17"])
    group.press("Return")
    assert not awaited(group)


def test_digits_do_not_change_the_answer_that_a_phone_put_in_that_box(group):
    group.click(group.parts.cards.roll.entries[2]).type("1")
    phone_sends(group, "Cy", 77)
    group.type("7").press("Return")
    assert (awaited(group), texts(group)) == ("Ana", ["", "", "77"])


@pytest.mark.parametrize(("key", "typed"), [("j", "Rain"), ("Ctrl+K", "wait"), ("Ctrl+K", "")])
def test_a_note_or_a_command_keeps_the_keyboard_and_its_keys(fight, key, typed):
    fight.press(key).type(typed)
    box = fight.focus
    from_a_phone(fight, "Ana", NextTurn())
    fight.type(" 12")
    assert fight.focus is box
    assert box.text() == f"{typed} 12"


@pytest.mark.parametrize("key", ["j", "Ctrl+K"])
def test_the_next_roll_does_not_take_the_keyboard_from_a_note_or_a_command(group, key):
    box = group.press(key).type("r").focus
    phone_sends(group, "Ana", 42)
    group.type("2")
    assert (group.focus, box.text(), texts(group)) == (box, "r2", ["", ""])


def test_a_number_for_an_empty_box_does_not_go_to_a_roll_that_has_just_come_up(group):
    group.press("Ctrl+K")
    phone_sends(group, "Ana", 42)
    group.type("7").press("Return")
    assert (awaited(group), texts(group)) == ("Bo", ["", ""])


def test_a_half_typed_total_comes_back_after_a_roll_that_came_between(gm, seconds):
    assert gm.parts.players.same_moment
    gm.given("add Ana rt", "add Bo rt", "option dice=table")
    gm.given('test party toughness fail="hit 1d10"')
    gm.click(gm.parts.cards.roll.entries[1]).type("1")
    phone_sends(gm, "Ana", 99)
    assert (awaited(gm), texts(gm)) == ("Ana", [""])
    seconds[0] += 3
    gm.type("2").press("Return")
    assert (awaited(gm), texts(gm)) == ("Bo", ["1"])


def test_a_form_keeps_its_character_and_the_keyboard_as_the_turn_passes(fight):
    fight.session.select([id_of(fight, "Cy")])
    fight.type("1")
    box = fight.focus
    from_a_phone(fight, "Ana", NextTurn())
    fight.type("2")
    assert (fight.selected, fight.focus, box.text()) == (["Cy"], box, "12")


def test_space_just_after_a_player_ended_their_turn_skips_nobody(fight, seconds):
    from_a_phone(fight, "Ana", NextTurn())
    fight.press("Space").click(fight.parts.toolbar.buttons["turn"])
    assert (has_the_turn(fight), fight.selected) == ("Bo", ["Bo"])
    seconds[0] += 3
    fight.press("Space")
    assert has_the_turn(fight) == "Cy"


def test_damage_for_one_row_does_not_go_to_whoever_is_given_the_turn(fight):
    from_a_phone(fight, "Ana", NextTurn())
    before = fight.world
    fight.type("9").press("Return")
    assert fight.world is before


def test_a_point_that_leaves_the_awaited_roll_alone_does_not_drop_a_click(table, seconds):
    table.given("set Ana fate=1", "test party toughness", "roll 99")
    from_a_phone(table, "Ana", Spend(id_of(table, "Ana"), "5", from_phone=True))
    table.click(table.parts.cards.roll.roll)
    assert not awaited(table)
