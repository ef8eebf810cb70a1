"""A fight, and second thoughts, by keyboard and by mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tracker.rules.wording import entry_text
from ui.models.roster import RosterColumn


@pytest.fixture
def fight(gm):
    gm.given(
        "add Ork rt role=foe count=2", "add Kael rt fate=2 wounds=20", "add Ilse rt medicae=50"
    )
    gm.given("option dice=table initiative=each").press("v")
    for total in ("9", "5", "12", "7"):
        gm.type(total).press("Return")
    return gm


def test_one_key_each_starts_passes_and_ends_it(fight):
    assert fight.rows == ["Kael", "Ork 1", "Ilse", "Ork 2"]
    assert (fight.parts.toolbar.clock.text(), fight.selected) == ("Round 1", ["Kael"])
    assert fight.press(" ").selected == ["Ork 1"]
    fight.press(" ", " ", " ")
    assert (fight.parts.toolbar.clock.text(), fight.selected) == ("Round 2", ["Kael"])
    assert fight.press("Shift+V").rows == ["Ork 1", "Ork 2", "Kael", "Ilse"]
    assert fight.press(" ").world.elapsed == 65


def test_next_turn_selects_whoever_acts_and_not_the_last_target(fight):
    assert fight.click_row(3).press(" ").selected == ["Ork 1"]


def test_a_row_tells_a_screen_reader_its_initiative_and_turn(fight):
    model = fight.press(" ").window.roster.model()
    spoken = (model.index(row, 0).data(Qt.ItemDataRole.AccessibleTextRole) for row in range(3))
    assert [each.partition(", Fatigue")[0] for each in spoken] == [
        "Kael, initiative 12, has acted",
        "Ork 1, initiative 9, has the turn",
        "Ilse, initiative 7",
    ]


def test_initiative_is_asked_for_in_plain_words(fight):
    fight.click_row(2).choose("initiative")
    assert fight.cards.endswith("What is the initiative total for Ilse?")
    assert fight.type("14").press("Return").rows[0] == "Ilse"


@pytest.mark.parametrize("key", ["h", "s", "Shift+W", "Shift+S"])
def test_one_key_only_offers_to_move_the_clock_by_hours(fight, key):
    assert "would end the fight" in fight.given("option dice=auto").press(key).notice
    assert fight.world.elapsed == 0
    assert fight.take("Move the clock").world.elapsed >= 3600


def test_only_what_can_happen_in_the_fight_is_coming_up_and_the_deadly_is_first(fight):
    fight.given("stores water=9", "timer Rescue 9d", "timer Door 1r", "afflict Ilse blood-loss")
    fight.given('afflict "Ork 1" knocked-out lasts=2r', "set Kael food=no")
    assert fight.coming_up == [
        ("This round", "Ilse could die: blood loss test"),
        ("This round", "Door"),
    ]
    assert fight.cell(0, RosterColumn.CONDITIONS) == ""


def test_a_row_is_dragged_or_keyed_to_its_place(fight):
    roster = fight.window.roster
    start, end = (roster.visualRect(roster.model().index(row, 0)) for row in (3, 1))
    QTest.mousePress(roster.viewport(), Qt.MouseButton.LeftButton, pos=start.center())
    QTest.mouseMove(roster.viewport(), end.topLeft())
    QTest.mouseRelease(roster.viewport(), Qt.MouseButton.LeftButton, pos=end.topLeft())
    assert fight.rows == ["Kael", "Ork 2", "Ork 1", "Ilse"]
    assert fight.press("Alt+Down", "Alt+Down").rows == ["Kael", "Ork 1", "Ilse", "Ork 2"]


def test_the_panel_says_what_may_not_be_done_on_this_turn(fight):
    fight.given("afflict Ilse nausea", "afflict Ilse on-fire").click_row(3).press(" ", " ")
    assert fight.parts.panel.subtitle.text() == (
        "Their turn · on fire: acting takes a Willpower test · half actions only · −10 to all tests"
    )


def test_ending_it_offers_to_remove_every_fallen_foe(fight):
    fight.given('kill "Ork 2",Ilse', 'afflict "Ork 1" knocked-out').click(
        fight.parts.toolbar.buttons["peace"]
    )
    assert fight.take(0).rows == ["Kael", "Ilse"]


def test_the_players_see_the_order_but_no_foes_numbers(fight):
    screen = fight.press("F5").parts.players.screen
    fight.back().given("turn")
    assert [(each.name, each.state) for each in screen.order] == [
        *(("Kael", "done"), ("Ork 1", "acting"), ("Ilse", "waiting"), ("Ork 2", "waiting"))
    ]
    assert screen.heading == "Round 1 · Ork 1's turn"
    assert not screen.grab().isNull()
    assert [each.name for each in screen.party.values()] == ["Kael", "Ilse"]


def test_tab_reaches_the_place_and_the_preview_follows(fight):
    fight.given("set Kael armour=5 armour-head=0").type("9").press("Tab", "Tab", "Tab").type("10")
    assert "9 damage → 6 wounds" in fight.preview
    assert fight.press("Return")["Kael"]["wounds"] == 14


def test_the_roll_bar_says_whose_dice_and_gives_odds_for_resistance(gm):
    gm.given("add Rrowlaa d6", "option dice=table", "hit Rrowlaa 5D")
    assert "Damage against Rrowlaa" in gm.cards
    words = gm.press("Return").cards
    assert "%" in words
    assert "includes a Wild Die of" not in words


def test_a_click_rolls_a_characteristic_with_its_penalties(fight):
    traits = fight.given("tire Kael").open_form("Sheet").parts.panel.sheet.traits
    fight.click(traits, traits.place_of("ws").center().toPoint())
    assert (fight.world.pending.roll.trait, fight.world.pending.roll.target) == ("ws", 20)


def test_a_click_on_a_vehicles_piloting_has_its_pilot_roll(gm):
    gm.given("add Skiff d6 kind=vehicle maneuverability=1D", "add Ana d6", "board Ana Skiff")
    gm.given("option dice=table", 'set Ana skills="repulsorlift operation 5D"').click_row(0)
    traits = gm.open_form("Sheet").parts.panel.sheet.traits
    assert traits.text() == "Piloting 6D"
    roll = gm.click(traits, traits.place_of("piloting").center().toPoint()).world.pending.roll
    assert (roll.character_id, str(roll.dice)) == (gm.world.characters[1].id, "6D")


def test_first_aid_is_for_the_selected_patient_and_the_best_medic_gives_it(fight):
    fight.given("hit Kael 6", "set Kael medicae=20").click_row(0).open_form("Heal", "treat")
    assert fight.parts.panel.tabs.form.helper.currentText() == "Ilse"
    fight.go().type("50").press("Return")
    assert fight["Kael"]["wounds"] == 20


def test_a_result_is_shown_beside_the_remark_on_who_was_left_out(fight):
    fight.given("hit Kael 6", "option dice=auto", "treat Kael,Ilse for=Kael")
    assert "Left out" in fight.cards and "Ilse's first aid" in fight.cards


def test_a_number_typed_after_a_click_on_heal_heals(fight):
    fight.given("hit Kael 9").click_row(0).open_form("Heal").type("5").press("Return")
    assert fight["Kael"]["wounds"] == 19


def test_fate_is_spent_on_the_last_result(fight):
    result = fight.given("exert Kael").type("81").press("Return").parts.cards.result
    assert "81, needed 30 or less" in fight.cards
    fight.take("Kael: Fate Point (2 left)").type("12").press("Return")
    assert (fight["Kael"]["temporary"], result.offers.buttons) == (0, {})


def test_fate_is_spent_from_the_journal_while_the_next_roll_is_awaited(fight):
    fight.given("exert party").type("81").press("Return")
    fight.click(fight.parts.cards.result.close_button)
    fight.click_line(fight.parts.journal.view, -1).take("Spend a point on it")
    fight.type("12").press("Return")
    assert (fight["Kael"]["temporary"], fight.world.roller) == (0, "Ilse")
    assert fight.focus is fight.parts.cards.roll.total


def test_the_card_shows_a_foes_roll_too_until_something_else_happens(fight):
    assert "Ork 1 fails a test of Agility" in fight.given('test "Ork 1" agility', "roll 99").cards
    assert [each.text() for each in fight.parts.cards.result.body.boxes] == ["99"]
    assert "Agility" not in fight.given("wait 1m").cards
    assert fight.click(fight.parts.cards.result.close_button).cards == ""


def test_a_roll_in_the_journal_shows_what_changing_it_would_do(fight):
    fight.given("exert Kael", "roll 81", "tire Ilse")
    journal = fight.parts.journal
    fight.click_line(journal.view, -1).take("Change…").type("18")
    assert ("Kael: Fatigue 1 → 0." in fight.cards, fight["Kael"]["temporary"]) == (True, 1)
    fight.press("Return")
    assert "withstands" in journal.model.text(journal.model.rowCount() - 2)


def test_the_box_for_changing_a_roll_takes_a_sign_and_keeps_an_added_die_unseen(fight):
    fight.given("exert Kael", "roll 81", "tire Ilse")
    journal = fight.parts.journal
    fight.click_line(journal.view, -1).take("Change…").type("-1D-60")
    assert "Rolls 1D for you, and takes it from 21." in fight.cards
    assert fight.press("Return")["Kael"]["temporary"] == 0


def test_the_journal_rewinds_to_a_line(party):
    party.given("tire Kael", "note Camp", "tire Kael", "tire Porter")
    party.click_line(party.parts.journal.view, -2).take("Rewind to here")
    assert (party["Kael"]["temporary"], party.last_entry) == (3, "Camp")
    party.take("Go forward again")
    assert (party["Kael"]["temporary"], party["Porter"]["temporary"]) == (4, 2)


@pytest.mark.parametrize("pause", ["exert Kael", "wait 2h"])
def test_a_note_leaves_an_awaited_roll_or_a_halt_standing(party, pause):
    world = party.given("option dice=table", "timer Bell 1h", pause).world
    party.press("j").type("Rain").press("Return")
    assert (party.world, entry_text(list(party.session.journal)[-1])) == (world, "Rain")


def test_first_aid_is_offered_under_the_gauges_only_while_it_can_help(fight):
    link = fight.parts.panel.first_aid
    assert not link.isVisible()
    fight.given("hit Kael 6", "set Kael medicae=20").click(link).go().type("50").press("Return")
    assert (fight["Kael"]["wounds"], link.isVisible()) == (20, False)


def test_a_medic_whose_turn_is_over_is_not_suggested_but_can_be_chosen(fight):
    fight.given("add Bo rt medicae=30", "fight Bo", "roll all", "initiative Bo 1", "hit Kael 6")
    fight.given("turn", "turn", "turn").click_row(0)
    helper = fight.click(fight.parts.panel.first_aid).parts.panel.tabs.form.helper
    assert helper.currentText() == "Bo"
    assert helper.findText("Ilse (turn is over)") > 0
