"""What the roster's rows show, how they fold, and the supplies under them."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.parties import ASH_WASTE, SALT_FLATS
from tracker.results import shorter_names
from tracker.rules.queries import summarize_group
from ui.kit import text_width
from ui.models.roster import RosterColumn
from ui.panels.roster.line import fit_line, line_width
from ui.panels.roster.wording import StateWords, gauge_labels


def places_of(gm, row):
    roster, index = gm.window.roster, gm.row_indexes[row]
    return roster.delegate.places(index, roster.visualRect(index))


def text_of(gm, row):
    roster = gm.window.roster
    return roster.delegate.text_of(roster.model().rows[row], places_of(gm, row))


def line_of(gm, row):
    return " ".join(each.text for each in text_of(gm, row).pieces)


def links(gm):
    return [each.text().strip() for each in gm.parts.supplies.links if each.isVisible()]


@pytest.fixture
def squad(gm):
    return gm.given("add Kell rt", "add Guard rt role=npc count=6 wounds=10 toughness=30")


def test_the_line_counts_down_a_rest_and_else_says_what_is_unusual(party):
    party.given("rest Boric", "wait 4m")
    assert line_of(party, 1) == "Resting 6 min to a check"
    assert line_of(party, 0).endswith("Medium scale")


def test_what_has_no_room_in_the_line_is_counted_and_shown_on_pointing(gm):
    names = "bewildered", "disenchanted", "overburdened", "thunderstruck"
    gm.given("add Ana rt", *(f"afflict Ana {each} mod=-1" for each in names))
    *shown, count = line_of(gm, 0).split(" · ")
    assert count == f"{len(names) - len(shown)} more"
    tip = gm.window.roster.tip_at(QPointF(gm.place_in_row(0, "name"))).casefold()
    assert all(each in tip for each in names)


@pytest.mark.parametrize(
    ("damage", "expected", "label"),
    [(3, None, "7 left"), (13, None, "3 critical"), (0, 6, "10 left, would be 6")],
)
def test_a_pool_says_what_is_left(gm, damage, expected, label):
    gm.given(f"add Ana rt wounds=10 damage={damage}")
    gauge = gm.session.summary(gm.session.selection[0]).gauge(of_fatigue=False)
    assert gauge_labels(gauge, expected)[0] == label
    assert "critical" not in line_of(gm, 0)


def test_a_name_loses_its_first_words_only_while_it_stays_unique():
    name = "Lord Captain Isolde Varn"
    assert list(shorter_names(name, [name, "Old Varn"]))[-1] == "Isolde Varn"
    assert list(shorter_names("Sand Trooper 3", []))[-1] == "Trooper 3"


def test_a_name_that_cannot_be_shortened_wraps_and_its_row_grows(gm):
    name = "Wolfeschlegelsteinhausenbergerdorff🐺" * 2
    gm.given(f'add "{name}" rt', "add Ana rt")
    text, row = text_of(gm, 0), gm.window.roster.visualRect(gm.row_indexes[0])
    assert ("".join(text.name_lines), len(text.name_lines) > 1) == (name, True)
    assert row.contains(text.name.toRect())


@pytest.mark.parametrize("extras", [0, 10])
@pytest.mark.parametrize("lines", [SALT_FLATS, ASH_WASTE], ids=["d6", "rt"])
def test_nothing_in_a_real_partys_rows_runs_into_the_gauges(gm, lines, extras):
    gm.given(*lines, *(f"add Hand{each} rt" for each in range(extras)))
    gm.given("afflict party thunderstruck lasts=3h", "rest party")
    for at, row in enumerate(gm.window.roster.model().rows):
        text, places = text_of(gm, at), places_of(gm, at)
        edge = places.odds.left() if row.kind == "encounter" else places.fatigue.left()
        assert all(text.name.left() + text_width(it, text.font) < edge for it in text.name_lines)
        assert text.line.left() + line_width(text.pieces) <= edge
        assert text.pieces or row.ids[0] not in {it.id for it in gm.world.characters if it.effects}


def test_rows_take_a_single_line_when_there_are_more_than_eleven(gm):
    assert not places_of(gm.given("add Porter rt count=11"), 0).is_single_line
    assert not gm.window.roster.verticalScrollBar().isVisible()
    assert places_of(gm.given("add Cook rt"), 0).is_single_line


def test_a_squad_has_a_dot_for_each_member_and_counts_those_who_are_not_up(squad):
    squad.given('hit "Guard 2" 5', 'kill "Guard 3"', 'tire "Guard 4" 4 permanent')
    squad.given('sleep "Guard 5"', 'set "Guard 6" hidden=yes')
    group = summarize_group(squad.world, squad.world.characters[1:])
    assert group.states == ["well", "hurt", "dead", "out", "well", "well"]
    assert squad.cell(1, RosterColumn.CONDITIONS) == "1 hidden, 1 in a coma, 1 dead, 1 asleep"


def test_a_squad_opens_by_its_arrow_and_stays_open_as_rows_change(squad):
    squad.click(squad.window.roster.viewport(), text_of(squad, 1).arrow.center().toPoint())
    assert (squad.rows[1:3], squad.selected) == (["Guard × 6", "Guard 1"], ["Kell"])
    squad.click_row(3).given("add Voss rt")
    assert (len(squad.rows), squad.selected) == (9, ["Guard 2"])
    assert squad.window.roster.isExpanded(squad.row_indexes[1])


def test_the_arrow_keys_open_a_squad_and_close_it_from_a_member(squad):
    assert squad.press("Down", "Right", "Down", "Down").selected == ["Guard 2"]
    assert squad.press("Left").rows == ["Kell", "Guard × 6"]
    assert [each.name for each in squad.session.selected] == ["Guard 2"]


def test_an_encounter_begins_from_its_row(squad):
    squad.given("add Ork rt role=foe count=2", "prepare Raid Ork")
    assert line_of(squad, 2) == "2 foes, waiting"
    squad.click(squad.window.roster.viewport(), squad.place_in_row(2, "begin"))
    assert len(squad.world.fight.ids) == 9


def test_a_click_on_an_enemy_targets_it_and_a_click_on_its_token_selects_it(gm):
    gm.given('add Kell rt weapons="Knife (melee; 1d5 R)"', "add Ork rt role=foe", "fight")
    gm.given("initiative Kell 99", "initiative Ork 1")
    if gm.world.fight.turn != gm.world.characters[0].id:
        gm.press("Space")
    ork = gm.world.characters[1].id
    assert (gm.click_row(1).selected, gm.parts.control.aiming.target_ids) == (["Kell"], (ork,))
    assert line_of(gm, 1) == "Target"
    assert gm.click_token(1).selected == ["Ork"]


def test_a_double_click_on_a_name_opens_the_editor(party):
    viewport, place = party.click_row(1).window.roster.viewport(), party.place_in_row(1, "name")
    QTest.mouseDClick(viewport, Qt.MouseButton.LeftButton, pos=place)
    assert "Boric" in party.dialog().windowTitle()


def test_after_a_restart_whoever_has_the_turn_is_selected(party, path):
    party.given("fight").press("Space", "Space")
    name = party.world.character(party.world.fight.turn).name
    assert party.rows[0] != name
    assert party.start(path).selected == [name]


def test_the_links_say_how_long_supplies_last_and_a_short_one_is_never_left_out(squad):
    squad.given("stores food=42 water=7", "party-counter Thrones 1500")
    assert links(squad) == ["Food for 6 days", "Water for 1 day", "Thrones 1,500"]
    assert links(squad.given("party-counter Stims 2")) == [
        "Water for 1 day",
        "Food for 6 days",
        "2 more",
    ]


def test_the_links_follow_a_change_in_who_eats(gm):
    gm.given("add Kael rt", "add Isa rt", "stores food=8")
    assert links(gm) == ["Food for 4 days"]
    assert links(gm.given("kill Isa")) == ["Food for 8 days"]


def test_everyone_eats_and_drinks_in_two_clicks(party):
    supplies = party.given("add Ork rt role=foe").parts.supplies
    written = len(party.session.journal)
    party.click(supplies.links[0]).click(supplies.details.meal)
    assert {each.subject.name for each in party.session.journal.since(written) if each.subject} == {
        "Kael",
        "Porter",
    }
    party.press("Esc")
    assert not supplies.details.isVisible()


def test_the_stores_are_shown_as_a_table(gm):
    supplies = gm.given("add Vale rt", "add Ames rt", "stores food=9 water=1").parts.supplies
    table = gm.click(supplies.links[0]).parts.supplies.details.amounts
    assert sorted([table.item(row, at).text() for at in range(4)] for row in range(2)) == [
        ["Food", "9", "2", "4 days"],
        ["Water", "1", "2", "Under a day"],
    ]


@pytest.mark.parametrize(("who", "shown"), [("all", "−10"), ('"Guard 1"', "varies")])
def test_a_squad_shows_the_penalty_that_its_members_share(gm, monkeypatch, who, shown):
    gm.given("add Guard rt role=npc count=6", f"afflict {who} nausea")
    painted = []
    monkeypatch.setattr("ui.panels.roster.cells.paint_text", lambda *it: painted.append(it[2]))
    assert gm.rows == ["Guard × 6"]
    gm.window.roster.grab()
    assert {shown, "6 of 6 left"} <= set(painted)


def test_a_click_on_a_stores_amount_opens_the_stores(gm):
    supplies = gm.given("add Vale rt", "stores food=9 water=1").parts.supplies
    table = gm.click(supplies.links[0]).parts.supplies.details.amounts
    amount = table.visualItemRect(table.item(1, 1)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=amount)
    assert [each.text for each in gm.dialog().editors] == ["9", "1"]
    assert [each.widget.selectedText() for each in gm.dialog().editors] == ["", "1"]


def test_in_a_fight_what_stops_someone_acting_comes_first(gm):
    gm.given("add Ana rt", "tire Ana 1", "rest Ana", "option dice=auto", "add Bo rt", "fight")
    gm.given("afflict Ana bewildered mod=-1", "afflict Ana stunned")
    row = next(at for at in (0, 1) if line_of(gm, at))
    assert line_of(gm, row).startswith("Stunned")


def test_one_who_is_knocked_out_is_counted_once(gm):
    gm.given("add Sentry aif role=foe count=3", 'afflict "Sentry 1" knocked-out out=yes')
    badges = summarize_group(gm.world, gm.world.characters).badges
    assert [each.text for each in badges] == ["1 knocked out"]


@pytest.mark.parametrize("name", ["Lord-Captain Isolde Varn", "Bartholomew-Maximilian"])
def test_the_gravest_trouble_shows_beside_a_long_name(gm, name):
    gm.window.resize(1366, 768)
    gm.given(
        f'add "{name}" rt toughness=28 permanent=3 water-ration=half',
        *(f"add N{n} rt" for n in range(12)),
    )
    gm.given(f'tire "{name}" permanent')
    assert places_of(gm, 0).is_single_line
    assert line_of(gm, 0).startswith("Coma")


def test_the_penalty_column_waits_for_a_penalty(gm):
    model = gm.given(
        "define Knack switch=yes mod=+2", "add Vera aif abilities=Knack"
    ).window.roster.model()
    assert RosterColumn.PENALTY not in model.headings
    gm.given("afflict Vera dazed mod=-1")
    assert RosterColumn.PENALTY in model.headings


def test_the_conditions_that_do_not_fit_never_read_as_a_bonus(gm):
    phrases = [StateWords(each, "warn") for each in ("Force point", "Stunned", "Prone")]
    lines = {" ".join(it.text for it in fit_line(None, phrases, width)) for width in range(400)}
    assert {"Force point · 2 more", "Force point …"} <= lines
    assert not any("+" in each for each in lines)
