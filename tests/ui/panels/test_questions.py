"""The cards that ask for rolls and answers, and the keys that come just after them."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from tests.ui.always import broken_rules
from ui.actions.late_keys import DIGIT_SECONDS


@pytest.fixture
def table(gm):
    return gm.given(
        "option dice=players", *(f"add {it} rt wounds=12" for it in ("Ana", "Bo", "Cy"))
    )


@pytest.fixture
def volley(gm):
    troopers = 'add Trooper d6 role=foe count=3 weapons="Blaster (4D)"'
    party = (f"add {it} d6 dexterity=5D" for it in ("Ana", "Bo", "Cy"))
    return gm.given("option dice=players", *party, troopers, "attack Trooper party")


def blue(card):
    buttons = card.findChildren(QAbstractButton)
    return [it.text() for it in buttons if it.isVisible() and it.property("look") == "primary"]


def totals(gm):
    return [each.total for entry in gm.session.journal for each in entry.rolls if each.was_made]


def test_the_card_says_who_rolls_what_and_the_blue_button_is_what_enter_does(table):
    card = table.given("set Ana willpower=39 temporary=1", "test Ana willpower").parts.cards.roll
    assert (card.title.text(), card.need.text()) == ("Ana · Willpower test", "29 or less")
    assert card.sum.text() == "Willpower 39 · −10 fatigued · 29% chance of success"
    assert (table.focus, blue(card)) == (card.total, ["Roll for me"])
    assert blue(table.type("24").parts.cards.roll) == ["Use 24"]
    assert totals(table.click(card.use)) == [24]


def test_a_screen_reader_gets_each_question_as_plain_text(table):
    table.given('add "<b>Di" rt', 'test "<b>Di" willpower')
    assert table.parts.cards.roll.accessibleDescription().startswith("<b>Di · Willpower test\n")
    question = table.choose("note").parts.cards.question
    assert (
        question.accessibleDescription()
        == "Write a note\nThe players may read it, unless it is a secret."
    )


def test_a_total_typed_out_of_turn_is_there_after_a_restart(table, path):
    boxes = table.given("test party willpower").parts.cards.roll.entries
    table.click(boxes[2]).type("77").click(boxes[1]).type("55").press("Return")
    assert table.focus is boxes[0]
    assert [it.text() for it in table.start(path).parts.cards.roll.entries] == ["", "55", "77"]
    assert [it.text() for it in table.press("Ctrl+Z").parts.cards.roll.entries] == ["", "", "77"]
    assert totals(table.type("1").press("Return", "2", "Return")) == [1, 2, 77]


def test_saving_a_later_total_keeps_what_is_typed_for_the_first(table):
    table.given("test party willpower").type("11").press("Tab").type("22").press("Tab")
    assert totals(table.type("33").press("Return")) == [11, 22, 33]


def test_an_impossible_total_out_of_turn_is_refused_on_the_card(table):
    card = table.given("test party willpower").parts.cards.roll
    table.click(card.entries[1]).type("101").press("Return")
    assert "cannot show 101" in card.fault.text()
    assert (table.focus, table.world.pending.kept) == (card.entries[1], ())


def test_the_dodges_against_a_volley_share_a_card_and_each_may_be_declined(volley):
    card = volley.parts.cards.roll
    assert [each.name.text() for each in card.group.rows] == ["Ana", "Bo", "Cy"]
    volley.click(card.entries[2]).press("n").click(card.group.rows[1].decline)
    assert [each.placeholderText() for each in card.entries] == ["", "No", "No"]
    volley.click(card.entries[0]).type("40").press("Return", "Ctrl+Return")
    rolls = [it for entry in volley.session.journal for it in entry.rolls if it.roll.optional]
    assert [it.total for it in rolls if it.was_made] == [40]


def test_a_second_enter_does_not_roll_the_next_players_dice(table):
    table.given("test party willpower").type("11").press("Return", "Return")
    assert (totals(table), table.world.roller) == ([11], "Bo")


def test_enter_alone_has_one_roll_after_another_rolled(table):
    assert table.given("test party willpower").press(*["Return"] * 3).world.pending is None


@pytest.mark.parametrize("question", ["roll", "note"])
def test_a_number_typed_just_after_a_question_wounds_nobody(table, question):
    table.given("test Ana willpower") if question == "roll" else table.choose("note")
    world = table.type("24").press("Return").world
    assert table.type("17").press("Return").world is world
    assert "that number did nothing" in table.notice


@pytest.mark.parametrize("line", ["stim Ana", "draw Luck for=Ana"])
def test_a_number_typed_for_dice_that_were_rolled_for_the_gm_wounds_nobody(table, line):
    table.given('table Luck 1d10 "1-10 Nothing happens."').click_row(0)
    world = table.given(line).world
    assert table.type("15").press("Return").world is world
    assert "that number did nothing" in table.notice


@pytest.mark.parametrize("way", ["click", "arrow", "escape", "time"])
def test_a_number_deals_damage_again_once_the_gm_has_moved_on(table, way, seconds):
    table.given("test Ana willpower").type("24").press("Return")
    if way == "time":
        seconds[0] += DIGIT_SECONDS
    elif way == "click":
        table.click_row(0)
    else:
        table.press("Down" if way == "arrow" else "Esc")
    assert table.press("9", "Return").session.selected[0].damage > 0


def test_long_names_lose_their_first_words(table):
    table.given('add "Lady-Commodore Perpetua Vance" rt', "attack Ana Lady")
    assert table.parts.cards.roll.title.text() == "Ana · Attack on Perpetua Vance"


def test_a_long_result_gives_up_room_to_a_groups_roll(table):
    table.window.resize(1366, 768)
    table.elided = []
    table.given("add Di rt count=2", "add Guard rt role=npc count=10 toughness=5")
    table.given("travel all 9d climate=heat", *["roll 90"] * 5)
    assert "of 15 fail" in table.cards
    assert broken_rules(table) == []
    assert table.parts.cards.roll.group.verticalScrollBar().maximum() == 0


def test_a_damage_roll_says_which_hit_it_is_and_how_tearing_works(table):
    table.given('set Ana bs=50 weapons="Bolter (90m; S/2/4; 1d10+5 X; Tearing)"')
    table.given("add Ork rt role=foe reacts=no", "attack Ana Ork mode=full", "roll 5")
    card = table.parts.cards.roll
    assert card.title.text() == "Ana · Damage against Ork, hit 1 of 4"
    assert card.sum.text() == "Tearing: roll 2d10, drop the lowest"


def test_plain_dice_are_said_once(gm):
    gm.given("option dice=players", "add Vera aif", "add Odo aif", "fight")
    assert [(it.need.text(), it.sum.text()) for it in gm.parts.cards.roll.group.rows] == [
        ("2D", "")
    ] * 2


def test_a_point_spent_in_a_groups_test_leaves_it_one_line_of_the_journal(table):
    table.given("set Bo fate=2", "add Di rt", "test party willpower", "roll 5", "roll 99")
    table.given("spend Bo 5", "roll 5", "roll 99", "note Later")
    model = table.parts.journal.model
    lines = [model.text(row) for row in range(model.rowCount())]
    assert [each for each in lines if "Willpower" in each] == ["Test of Willpower: 1 of 4 fails."]


def test_a_result_folds_its_table_away_to_leave_room_for_five_boxes(table):
    table.given("add Di rt", "add Ed rt", "afflict party heat", "wait 1d")
    result, roll = table.parts.cards.result, table.parts.cards.roll
    table.press("9", "9").click(roll.roll)
    assert (len(roll.entries), result.isVisible(), result.body.contents.rows) == (5, True, ())
    assert len(table.take("Everyone ›").parts.cards.result.body.contents.rows) == 5
