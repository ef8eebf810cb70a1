"""The cards of what the phones ask for. The real desk is used, with no server behind it."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from tests.parties import ASH_WASTE, SALT_FLATS
from tests.support import do, play
from tests.ui.always import broken_rules
from tests.ui.phone_room import Room
from tracker.campaign import Campaign
from tracker.phones.events import PhoneState
from tracker.phones.messages import AnswerRoll, AskToAttack, AskToRest, AskToRoll, EndTurn, TakeBack
from tracker.rules.engine import MakeAttacks, apply
from ui.panels.phone_cards.words import attack_terms

PCS = ("Vance", "Strake", "Thorne", "Kappa", "Callow")
ALL_TEST = "test Lady,Dorran,Confessor,Explorator,Nives toughness"


class Table(Room):
    def __init__(self, gm, monkeypatch):
        gm.elided = []
        super().__init__(gm, monkeypatch)
        self.tray = gm.parts.players.phone_cards.tray

    def attack(self, name, weapon, target, mode=""):
        offer = self.offer(name).view.attack
        key = next(each.key for each in offer.targets if target in each.label)
        modes = next(each.modes for each in offer.weapons if each.name == weapon)
        return self.send(
            name, "ask", AskToAttack, weapon, key, mode or (modes[0].key if modes else "")
        )

    def rest(self, *names):
        for name in names:
            self.send(name, "ask", AskToRest, "resting")
        return self

    def offer(self, name):
        return self.phones._desk.offers([self.id_of(name)])[self.id_of(name)]

    def resting(self):
        return [it for it in PCS if self.gm.world.character(self.id_of(it)).activity == "resting"]


@pytest.fixture
def seat(stranger, path, monkeypatch):
    def open_with(*lines):
        with Campaign(path, create=True) as campaign, campaign.all_or_nothing(11):
            do(campaign, *lines)
        return Table(stranger.start(path).press("Esc"), monkeypatch)

    return open_with


@pytest.fixture
def camp(seat):
    return seat(*ASH_WASTE)


def raid(first):
    begin = ("option dice=auto", 'begin "Night raid"', f"initiative {first} 99")
    return (*ASH_WASTE, *begin, "option dice=players")


def checkpoint(first, *more):
    begin = ("option dice=auto initiative=each", "begin Checkpoint", f"initiative {first} 99")
    return (*SALT_FLATS, *more, *begin, "option dice=players")


def test_an_attack_says_its_range_and_chance_and_one_key_accepts_it(seat):
    table = seat(*raid("Lady"))
    gm, (card,) = table.gm, table.attack("Vance", "Plasma pistol", "Skarzag").tray.cards
    assert card.title.text().endswith("Vance asks to attack Nob Skarzag")
    assert card.detail.text().startswith("Plasma pistol · Single · normal range · ")
    assert card.detail.text().endswith("% chance to hit")
    assert card.accept.text() == "Accept (F8)"
    assert card.text() == table.tray.accessibleDescription()
    assert broken_rules(gm) == []
    gm.press("F8")
    assert gm.world.pending.roll.character_id == table.id_of("Vance")
    assert table.tray.isHidden()


@pytest.mark.parametrize(
    ("scene", "asked", "told"),
    [
        (raid("Lady"), ("Vance", "Plasma pistol", "Ork Boy", "semi"), "normal range"),
        (raid("Lady"), ("Vance", "Power sword", "Skarzag"), "chance to hit"),
        (raid("Dorran"), ("Strake", "Frag grenade", "Skarzag"), "1 target in the blast"),
        (checkpoint("Marit"), ("Marit", "Fragmentation grenade", "Dask"), "in the blast"),
        ((*checkpoint("Marit"), "actions Marit 2"), ("Marit", "Knife", "Dask"), "2 actions"),
        (checkpoint("Marit", "board Marit Patient"), ("Marit", "Laser cannon", "walker"), "range"),
    ],
)
def test_change_fills_in_the_form_with_the_attack_that_accept_would_make(seat, scene, asked, told):
    table = seat(*scene)
    gm, (card,) = table.gm, table.attack(*asked).tray.cards
    assert told in card.detail.text()
    gm.session.select([table.id_of(asked[2])])
    expected = apply(gm.world, table.phones.requests[0].order).world
    gm.click(card.change)
    assert gm.parts.panel.tabs.form.weapon.name == asked[1]
    assert f"{gm.preview.split(' to hit')[0]} chance to hit" in card.detail.text()
    assert broken_rules(gm) == []
    gm.press("Return")
    assert gm.world.pending == expected.pending
    assert not table.tray.cards


def test_the_gm_can_change_the_range_before_saying_go(seat):
    table = seat(*raid("Lady"))
    gm = table.attack("Vance", "Plasma pistol", "Skarzag").gm.click(table.tray.cards[0].change)
    gm.click(gm.parts.panel.tabs.form.by_name["range"].widget.buttons["long"]).go()
    gm.given("roll all", "turn")
    attack = gm.world.character(table.id_of("Vance")).last_attack
    assert dict(attack.arguments)["range"] == "long"


def test_change_opens_the_form_of_a_roll_and_the_fatigue_tab(camp):
    gm, trait = camp.gm, camp.offer("Strake").view.traits[3]
    camp.send("Strake", "ask", AskToRoll, trait).rest("Callow")
    gm.click(camp.tray.cards[1].change)
    assert (gm.session.selection, gm.parts.panel.tabs.bar.tab) == (
        (camp.id_of("Callow"),),
        "Fatigue",
    )
    gm.click(camp.tray.cards[0].change).press("Return")
    assert gm.world.pending.roll.character_id == camp.id_of("Strake")
    assert gm.world.pending.roll.trait == trait.lower()


def test_a_request_takes_neither_the_keyboard_nor_the_selection_and_moves_no_button(camp):
    gm = camp.rest("Strake").gm.type("1")
    buttons = (gm.parts.cards.note, gm.parts.journal.find_button, *camp.tray.cards[0].buttons[:3])

    def state():
        return gm.focus, gm.session.selection, [it.mapToGlobal(QPoint()) for it in buttons]

    before = state()
    camp.rest("Vance", "Thorne", "Kappa", "Callow")
    assert state() == before
    assert broken_rules(gm) == []


def test_requests_to_rest_are_accepted_together_as_one_step(camp):
    camp.rest("Vance", "Thorne", "Callow")
    assert camp.tray.cards[0].accept_all.text() == "Accept all 3"
    camp.gm.click(camp.tray.cards[0].accept_all)
    assert (camp.resting(), camp.tray.cards) == (["Vance", "Thorne", "Callow"], [])
    camp.gm.press("Ctrl+Z")
    assert camp.resting() == []


def test_the_key_accepts_the_oldest_and_the_keyboard_can_dismiss(camp, seconds):
    camp.rest("Thorne", "Vance", "Callow").gm.press("F8", "F8")
    assert camp.resting() == ["Vance", "Thorne"]
    for _ in range(80):
        if camp.gm.press("Tab").focus is camp.tray.cards[0].dismiss:
            break
    camp.gm.press("Space")
    assert (camp.tray.cards, camp.gm.focus) == ([], camp.gm.window.roster)
    assert camp.gm.press("F8").notice == "No request is waiting."


def test_five_requests_wait_beside_a_result_and_a_groups_roll(camp):
    gm = camp.rest(*PCS).gm.given("hit Armsman 5", ALL_TEST)
    assert broken_rules(gm) == []
    assert all("After the roll" in each.text() for each in camp.tray.cards)
    assert not any(each.accept.isEnabled() for each in camp.tray.cards)
    assert camp.tray.more.isVisible()
    assert gm.window.height() == 748
    gm.press("F8")
    assert (camp.resting(), gm.notice) == ([], "A request can be accepted once the roll is in.")


def test_a_roll_that_comes_up_moves_no_button_of_a_request(camp):
    buttons = [it for card in camp.rest("Vance", "Thorne").tray.cards for it in card.buttons[:3]]
    before = [each.mapToGlobal(QPoint()) for each in buttons]
    assert broken_rules(camp.gm.given("test Dorran toughness")) == []
    assert [each.mapToGlobal(QPoint()) for each in buttons] == before


def test_a_request_that_does_not_fit_is_reached_through_the_link(camp):
    gm = camp.rest(*PCS).gm.given(ALL_TEST, "roll all")
    camp.settle()
    gm.click(camp.tray.more)
    menu = QApplication.activePopupWidget()
    choices = {each.text(): each for each in menu.findChildren(QMenu)[-1].actions()}
    choices["Accept"].trigger()
    menu.close()
    assert camp.resting() == ["Callow"]


def test_a_key_or_click_for_a_request_that_was_taken_back_accepts_no_other(camp, seconds):
    camp.rest("Vance", "Thorne")
    seconds[0] += 5
    camp.send("Vance", "request", TakeBack)
    camp.gm.press("F8").click(camp.tray.cards[0].accept)
    assert camp.resting() == []
    assert "just changed" in camp.gm.notice
    seconds[0] += 5
    camp.gm.click(camp.tray.cards[0].accept)
    assert camp.resting() == ["Thorne"]


def test_no_card_moves_up_while_the_pointer_is_on_the_requests(camp):
    camp.rest("Vance", "Thorne")
    card, top = camp.tray.cards[1], camp.tray.cards[1].y()
    camp.tray.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    camp.send("Vance", "request", TakeBack)
    assert (camp.tray.cards, card.y()) == ([card], top)
    QApplication.sendEvent(camp.tray, QEvent(QEvent.Type.Leave))
    assert card.y() == 0


def test_space_for_a_button_that_has_gone_passes_no_turn(seat, seconds):
    table = seat(*raid("Lady"))
    table.attack("Vance", "Plasma pistol", "Skarzag").tray.cards[0].accept.setFocus()
    before = table.send("Vance", "request", TakeBack).gm.world
    assert table.gm.press("Space").world is before


def test_a_phone_asks_for_a_seat_on_a_card_unless_the_players_page_shows(camp):
    camp.attend(PhoneState(90, "K7Q", (), camp.id_of("Callow"), True), without="Callow")
    gm, (card,) = camp.gm, camp.tray.cards
    assert card.text() == "A phone asks to play Nives Callow\nCode K7Q"
    gm.press("F8").click(card.accept).click(card.dismiss)
    assert camp.decisions == [("admit", 90), ("turn away", 90)]
    gm.click(gm.parts.toolbar.buttons["players"])
    assert not camp.tray.cards
    gm.press("Esc")
    assert len(camp.tray.cards) == 1


def test_the_roll_card_shows_which_rolls_are_on_phones_and_fills_in_their_answers(camp):
    gm, marks = camp.gm.given(ALL_TEST), camp.gm.parts.players.phone_cards.marks
    camp.attend(cut_off="Strake", without="Thorne")
    assert marks.meanings[:3] == ["On their phone", "Their phone is cut off", ""]
    camp.send("Kappa", "roll", AnswerRoll, "23")
    assert gm.parts.cards.roll.entries[3].text() == "23"
    assert broken_rules(gm) == []
    camp.phones.stop()
    assert not any(marks.meanings)


def test_the_gm_is_told_what_a_phone_sent_for_the_roll_being_typed(camp, seconds):
    gm = camp.gm.given("test Dorran toughness").type("2")
    camp.send("Strake", "roll", AnswerRoll, "23")
    assert gm.notice == "Dorran Strake rolls 23, on their phone."
    before = gm.world
    assert gm.type("3").press("Return").world is before


def test_space_skips_nobody_after_a_phone_ends_its_turn(seat, seconds):
    table = seat(*raid("Lady"))
    before = table.send("Vance", "turn", EndTurn).gm.world
    assert table.gm.press("Space").world is before


def test_a_gm_without_phones_imports_none_of_the_cards():
    script = "import sys, ui.window; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "ui.workspace" in imported
    assert not any(each in imported for each in ("phone_cards", "same_moment"))


def test_accept_uses_the_range_that_the_gm_has_set_in_the_form(seat):
    table = seat(*raid("Lady"))
    gm, (card,) = table.gm, table.attack("Vance", "Plasma pistol", "Skarzag").tray.cards
    gm.parts.control.selection.choose([table.id_of("Vance")])
    gm.parts.panel.tabs.bar.open("Attack")
    form = gm.parts.panel.tabs.form
    form.weapons.clicked.emit("Plasma pistol")
    gm.click(form.by_name["range"].widget.buttons["short"])
    table.settle()
    assert " · short range · " in card.detail.text()
    gm.parts.control.selection.choose([table.id_of("Strake")])
    gm.press("F8")
    assert "short" in [each.detail for each in gm.world.pending.roll.terms]


@pytest.mark.parametrize(("stun", "said"), [("no", []), ("yes", ["set on stun"])])
def test_stun_is_named_only_when_it_is_set(stun, said):
    world = play('add Ana d6 weapons="blaster (4D)"', "add Foe d6 role=foe")
    terms = attack_terms(world, MakeAttacks((1,), (2,), {"with": "blaster", "stun": stun}))
    assert [each for each in terms if "stun" in each] == said
