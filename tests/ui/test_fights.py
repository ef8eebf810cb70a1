"""A fight, and second thoughts, by keyboard and by mouse."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.rules.wording.entries import entry_text


@pytest.fixture
def fight(gm):
    gm.given(
        "add Ork rt role=foe count=2", "add Kael rt fate=2 wounds=20", "add Ilse rt medicae=50"
    )
    gm.given("option dice=table").press("v")
    for total in ("9", "5", "12", "7"):
        gm.type(total).press("Return")
    return gm


def test_one_key_each_starts_passes_and_ends_it(fight):
    assert fight.rows == ["Kael", "Ork 1", "Ilse", "Ork 2"]
    assert fight.parts.clock_bar.round.text() == "Round 1 · Kael's turn"
    assert fight.press(" ").selected == ["Ork 1"]
    fight.press(" ", " ", " ")
    assert fight.parts.clock_bar.round.text() == "Round 2 · Kael's turn"
    assert fight.press("Shift+V").rows == ["Ork 1", "Ork 2", "Kael", "Ilse"]
    assert fight.press(" ").world.elapsed == 65


def test_the_marker_leaves_a_chosen_target_selected(fight):
    assert fight.click_row(3).press(" ", " ").selected == ["Ork 2"]
    assert fight.window.roster.cells.turn == 4


def test_a_row_is_dragged_or_keyed_to_its_place(fight):
    roster = fight.window.roster
    start, end = (roster.visualRect(roster.model().index(row, 0)) for row in (3, 1))
    QTest.mousePress(roster.viewport(), Qt.MouseButton.LeftButton, pos=start.center())
    QTest.mouseMove(roster.viewport(), end.topLeft())
    QTest.mouseRelease(roster.viewport(), Qt.MouseButton.LeftButton, pos=end.topLeft())
    assert fight.rows == ["Kael", "Ork 2", "Ork 1", "Ilse"]
    assert fight.press("Alt+Down", "Alt+Down").rows == ["Kael", "Ork 1", "Ilse", "Ork 2"]


def test_the_inspector_says_what_may_not_be_done_on_this_turn(fight):
    fight.given("afflict Ilse nausea", "afflict Ilse on-fire").click_row(3).press(" ", " ")
    assert fight.parts.inspector.turn.text() == (
        "Ilse's turn: on fire: acting takes a Willpower test; half actions only; −10 to all tests"
    )


def test_ending_it_offers_to_clear_away_dead_foes(fight):
    fight.given('kill "Ork 2",Ilse').click(fight.parts.clock_bar.buttons["peace"])
    assert fight.click(fight.parts.notice.choices[0]).rows == ["Ork 1", "Kael", "Ilse"]


def test_the_players_see_the_order_but_no_foes_numbers(fight):
    screen = fight.press("F5").parts.player_screen
    assert screen.order == ["Round 1 · Kael's turn", "Ork 1", "Ilse", "Ork 2"]
    assert [each.name for each in screen.party] == ["Kael", "Ilse"]


def test_tab_reaches_the_place_and_the_preview_follows(fight):
    fight.given("set Kael armour=5 armour-head=0").type("9").press("Tab").type("10")
    assert "9 to the head − armour 0 − TB 3 = 6" in fight.parts.inspector.preview.text()
    assert fight.press("Return")["Kael"]["wounds"] == 14


def test_the_roll_bar_says_whose_dice_and_gives_odds_for_resistance(gm):
    gm.given("add Rrowlaa d6", "option dice=table", "hit Rrowlaa 5D")
    assert "Damage against Rrowlaa" in gm.parts.roll_bar.words.text()
    words = gm.press("Return").parts.roll_bar.words.text()
    assert "%" in words
    assert "Wild Die on damage" in words


def test_a_click_rolls_a_characteristic_with_its_penalties(fight):
    fight.given("tire Kael").click(fight.parts.inspector.traits, QPoint(18, 22))
    assert (fight.world.pending.roll.trait, fight.world.pending.roll.target) == ("ws", 20)


def test_first_aid_by_mouse(fight):
    fight.given("hit Kael 6").click_row(2).click(fight.parts.inspector.buttons["treat"])
    form = fight.parts.inspector.form("treat")
    form.editors[0].widget.show_offers().actions()[1].trigger()
    QApplication.activePopupWidget().close()
    fight.back().click(form.go).type("50").press("Return")
    assert fight["Kael"]["wounds"] == 20


def test_fate_is_spent_while_the_next_roll_is_awaited(fight):
    bar = fight.given("exert party").type("81").press("Return").parts.last_roll
    assert "rolled 81, needed 30 or less: failed" in bar.words.text()
    assert bar.spend.text() == "Spend Fate (2)"
    fight.click(bar.spend).dialog()
    fight.type("12").press("Return").back()
    assert (fight["Kael"]["temporary"], fight.world.roller) == (0, "Ilse")
    assert not bar.spend.isVisible()


def test_a_roll_in_the_journal_shows_what_changing_it_would_do(fight):
    fight.given("exert Kael", "roll 81", "tire Ilse")
    journal = fight.parts.journal
    journal.view.selectRow(journal.model.rowCount() - 2)
    dialog = fight.click(journal.change_roll).dialog()
    fight.type("18")
    assert (dialog.outlook.text(), fight["Kael"]["temporary"]) == (
        "Kael: Fatigue 1 → 0.",
        1,
    )
    fight.press("Return")
    assert "withstands" in journal.model.text(journal.model.rowCount() - 3)


def test_the_history_can_be_jumped_through(party):
    steps = party.given("tire Kael", "tire Kael", "tire Porter").press("y").dialog().steps
    steps.setCurrentRow(4)
    assert (party["Kael"]["temporary"], len(party.session.snapshot.redo)) == (2, 3)
    steps.setCurrentRow(6)
    assert (party["Kael"]["temporary"], party["Porter"]["temporary"]) == (4, 1)


@pytest.mark.parametrize("pause", ["exert Kael", "wait 2h"])
def test_a_note_leaves_an_awaited_roll_or_a_halt_standing(party, pause):
    world = party.given("option dice=table", "timer Bell 1h", pause).world
    party.press("j").type("Rain").press("Return")
    assert (party.world, entry_text(list(party.session.journal)[-1])) == (world, "Rain")
