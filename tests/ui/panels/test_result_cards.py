"""The cards under the journal."""

import pytest
from PySide6.QtCore import QPoint, QRect

from tests.parties import ASH_WASTE
from tracker.results import CardCell, CardRow
from ui.panels.journal.drawing import Drawing

VOLLEY = 'attack "Ork Boy" Armsman mode=full mod=40'


def place_of(gm, widget):
    return QRect(widget.mapTo(gm.window, QPoint()), widget.size())


@pytest.fixture
def pair(gm):
    return gm.given(
        "add Kell rt wounds=5 reacts=no",
        "add Voss rt wounds=5 reacts=no",
        'add Ork rt role=foe count=2 bs=40 weapons="Shoota (60m; S/3/10; 1d10+4 I)"',
        "option dice=table",
    )


def test_each_victim_of_a_critical_hit_in_a_volley_gets_its_effects(pair):
    pair.given("attack Ork Kell,Voss", "roll 11", "roll 10", "roll 11", "roll 10")
    pair.take("Kell: Critical effect…").take("Blood loss")
    pair.take("Voss: Critical effect…").take("On fire")
    assert (pair["Kell"]["conditions"], pair["Voss"]["conditions"]) == (["blood-loss"], ["on-fire"])


def test_a_boxed_number_shows_its_dice_and_a_click_changes_it(pair):
    body = pair.given('attack "Ork 1" Kell', "roll 11", "roll 6").parts.cards.result.body
    assert "Damage 6 (1d10+4)" in body.boxes[1].toolTip()
    assert pair.click(body.boxes[1]).type("7").press("Return")["Kell"]["wounds"] == 1


def test_the_foot_has_three_things_at_most_and_a_menu_for_the_rest(gm):
    gm.given("add Ana rt count=4 fate=2", "option dice=table", "test all agility", *["roll 99"] * 4)
    assert len(gm.parts.cards.result.offers.buttons) == 3
    gm.take("More…").take("Ana 1: Fate Point (2 left)").type("1").press("Return")
    assert gm.cards.startswith("Test of Agility: 3 of 4 fail")


def test_the_alarm_for_a_dying_pc_says_what_saves_them_and_leads_to_first_aid(gm):
    gm.given("add Doc aif medic=2", "add Gro aif base=10", "option dice=table")
    gm.given("hit Gro 25", "roll 11").session.select([1])
    assert "Gro has 10 minutes left to live, unless they regain 5 stamina." in gm.cards
    assert gm.take("Gro: First aid…").selected == ["Gro"]
    assert "It takes 5 stamina to save them." in gm.preview
    assert gm.parts.panel.tabs.form.order().character_ids == (1,)


def test_a_blast_folds_the_foes_whom_it_did_not_harm(gm):
    gm.given('add Rhea d6 weapons="grenade (4D/3D)"', "add Trooper d6 role=foe count=4")
    gm.given("option dice=table", "attack Rhea Trooper zone=1,1,1,1")
    gm.given(*(f"roll {total}" for total in (12, 9, 4, 11, 11, 11)))
    assert "Trooper 1" in gm.cards
    assert "Trooper 4" not in gm.cards
    assert "Trooper 4" in gm.take("3 others: no harm ›").cards


def test_those_to_whom_nothing_happened_are_folded_until_a_click(gm):
    gm.given("add Ana rt count=5", "option dice=table", "test all agility")
    assert "Ana 1" not in gm.given(*["roll 1"] * 4, "roll 99").cards
    assert "Ana 1: Passes" in gm.take("4 others passed ›").cards


def test_a_long_card_scrolls_and_leaves_the_question_in_the_window(gm):
    gm.given(*ASH_WASTE, "option dice=auto", 'begin "Night raid"', VOLLEY).take("Details")
    cards = gm.press("j").parts.cards
    gm.qtbot.wait(10)
    assert cards.result.body.verticalScrollBar().isVisible()
    assert gm.window.rect().contains(place_of(gm, cards.question))
    assert place_of(gm, cards.result).bottom() < place_of(gm, cards.question).top()
    assert cards.question.height() >= cards.question.minimumSizeHint().height()


def test_a_death_in_the_party_is_an_alarm_and_an_evenings_pause_is_not(pair):
    cards = pair.given("option dice=auto", "travel party 3d pause=evening").parts.cards
    assert (cards.halt.isVisible(), cards.result.card.is_alarm) == (True, False)
    pair.given("stop", "kill Kell")
    assert (cards.result.property("look"), cards.message.isVisible()) == ("alarm-card", False)


def test_a_refusal_leaves_the_result_standing(pair):
    pair.given("hit Kell 4").session.complain("That <b>cannot</b> be done.")
    assert pair.cards.splitlines()[::2] == ["Kell is hurt", "That <b>cannot</b> be done."]


def test_until_fresh_ends_with_the_state_that_was_reached(gm):
    gm.given("add Boric d6 stamina=4D fatigue=heavy", "option dice=table", "recover Boric")
    assert gm.given("roll all").cards.startswith("Boric is fresh after")


def test_a_note_is_begun_at_the_bottom_unless_a_question_is_open(pair):
    note = pair.parts.cards.note
    pair.click(note).type("Rain")
    assert note.isHidden()
    assert (pair.press("Return").last_entry, note.isVisible()) == ("Rain", True)


def test_a_screen_reader_is_told_of_each_new_card_once_and_plainly(pair, monkeypatch):
    told = []
    monkeypatch.setattr("ui.panels.journal.cards.announce", lambda card, text: told.append(text))
    pair.given("hit Kell 4").click_row(1)
    assert told == ["Kell is hurt\nKell: Wounds 5 → 4, Damage 4"]


def test_each_hits_damage_stays_level_with_its_resistance_in_a_narrow_card(gm):
    damage, resist = ([CardCell(text, is_typed=True) for text in it] for it in ("12", "34"))
    row = CardRow("Dax", (tuple(damage), tuple(resist)), (CardCell("Mortally wounded"),))
    for width in range(200, 400, 8):
        drawing = Drawing(width)
        drawing.add_table(("Much damage", "R"), (row,))
        tops = [place.top() for place, _ in drawing.boxes]
        assert tops[:2] == tops[2:], width
