"""What the phones are shown of the party, and of each player's own character."""

import json
import pkgutil
from base64 import b64decode

import pytest
from msgspec.structs import replace

from tests.parties import ASH_WASTE, SALT_FLATS
from tests.random_play import random_game, wild_game
from tests.support import do, play
from tests.tracker.phones.table import Table
from tracker.phones.board import BoardMaker, SeatOffer, recap_text
from tracker.phones.cards import card_of
from tracker.phones.screens import Line, Turn
from tracker.players_card import players_cards
from tracker.recap import everything, tell_recap
from tracker.results.reading import name_of_test
from tracker.rules.spec import token_colour
from tracker.store import add_picture
from tracker.views.gm import gm_view
from tracker.views.players import players_view
from tracker.views.seat_content import SeatView

ISOLDE = (
    'add Isolde rt toughness=40 wounds=13 fate=3 skills=Dodge weapons="Pistol (1d10 E; Clip 10)"'
)


def board_of(world, cards=(), maker=None, traits=()):
    """Return the board, with a seat offered for everyone."""
    seats = {each.id: SeatOffer(SeatView(traits=traits), {}) for each in world.characters}
    return (maker or BoardMaker()).board(players_view(world), cards, seats)


def sheet_of(world, name, traits=()):
    sheets = (each.sheet for each in board_of(world, traits=traits).seats.values())
    return next(each for each in sheets if each.standing.face.name == name)


def section(sheet, title):
    return next(each.lines for each in sheet.sections if each.title == title)


def cards_of(campaign):
    return board_of(campaign.world, players_cards(campaign.snapshot)).party.cards


def test_the_gauges_read_as_in_the_window_with_wounds_first():
    sheet = sheet_of(play(ISOLDE, "hit Isolde 6 direct", "tire Isolde", "tire Isolde"), "Isolde")
    wounds, fatigue = sheet.standing.gauges
    assert (wounds.label, wounds.text, wounds.value, wounds.top) == ("Wounds", "7 left", 7, 13)
    assert wounds.note.startswith("of 13") and wounds.is_pool
    assert (fatigue.label, fatigue.text, fatigue.is_pool) == ("Fatigue", "2 of 4", False)
    assert (sheet.standing.penalty, sheet.penalty_sum) == ("−10", "−10 fatigued")


def test_the_dead_have_no_gauges():
    standing = sheet_of(play(ISOLDE, "kill Isolde"), "Isolde").standing
    assert (standing.state, standing.gauges, standing.penalty) == ("Dead", (), "")


def test_a_rest_counts_down():
    world = play(ISOLDE, "tire Isolde")
    assert sheet_of(world, "Isolde").countdown is None
    due = sheet_of(play("rest Isolde", "wait 15m", world=world), "Isolde").countdown
    assert (due.activity, due.label, due.left, due.progress) == (
        "resting",
        "Resting",
        "45 min",
        0.25,
    )


def test_a_condition_says_what_it_does_and_a_secret_one_is_left_out():
    world = play(ISOLDE, "afflict Isolde chill mod=-10", "afflict Isolde curse mod=-5 secret=yes")
    (condition,) = sheet_of(world, "Isolde").conditions
    assert condition.label == "Chill" and "−10" in condition.detail


def test_the_counters_have_points_and_shots_left():
    lines = ("counter Isolde XP 5200", "counter Isolde Pistol 8 max=10")
    sheet = sheet_of(play(ISOLDE, *lines, "counter Isolde Doom 3 secret=yes"), "Isolde")
    assert sheet.counters == (
        Line("Fate Points", "3 of 3"),
        Line("XP", "5,200"),
        Line("Pistol", "8 left"),
    )


def test_only_what_can_be_asked_for_has_a_trait():
    sheet = sheet_of(play(ISOLDE), "Isolde", traits=("dodge", "toughness"))
    assert [it.label for it in sheet.attributes if it.trait] == ["T"]
    assert [(it.label, it.trait) for it in section(sheet, "Skills")] == [
        ("Dodge", "dodge"),
        ("Survival", ""),
    ]


def test_a_droid_and_a_ship_have_their_own_token_and_gauge():
    world = play(*filter(None, SALT_FLATS), 'board "Marit Okonne" "Patient Heron"')
    droid, ship = sheet_of(world, "R7-K Needle"), sheet_of(world, "Patient Heron")
    assert (droid.standing.face.icon, ship.standing.face.icon) == ("bot", "rocket")
    assert [each.text for each in droid.standing.gauges] == ["Undamaged"]
    assert [each.label for each in section(ship, "Crew")] == ["Marit Okonne"]
    assert Line("Hull", "4D") in section(ship, "Numbers")


def test_an_aif_character_has_their_stamina():
    world = play("add Groten aif stamina=45", "hit Groten 11")
    (gauge,) = sheet_of(world, "Groten").standing.gauges
    assert (gauge.label, gauge.text) == ("Stamina", "34 left")


def test_a_squad_is_one_line_after_the_pcs():
    world = play("add Guard rt role=npc count=4", ISOLDE, 'kill "Guard 2"', 'tire "Guard 1"')
    isolde, squad = board_of(world).party.members
    assert (isolde.face.name, squad.face.name) == ("Isolde", "Guard × 4")
    assert (squad.gauges[0].text, squad.state) == ("3 of 4 left", "1 dead · 1 fatigued")


def test_the_party_is_the_same_whoever_has_a_phone():
    world = play(*filter(None, ASH_WASTE), "tire party")
    assert BoardMaker().board(players_view(world), (), {}).party == board_of(world).party


def test_foes_and_the_hidden_have_no_line_and_no_seat():
    board = board_of(play(ISOLDE, "add Ork rt role=foe", "add Spy rt hidden=yes"))
    assert [each.name for each in board.pcs] == ["Isolde"]
    assert len(board.party.members) == len(board.seats) == 1


def test_the_party_has_the_supplies_and_the_public_timers():
    lines = ("stores food=90 water=1", "party-counter Credits 1500", "timer Dawn 2h")
    party = board_of(play(ISOLDE, *lines, "timer Ambush 1h secret=yes")).party
    assert party.supplies == (
        Line("Food", "90", "90 days"),
        Line("Water", "1", "1 day", "bad"),
        Line("Credits", "1,500"),
    )
    assert party.timers == (Line("Dawn", "2 h"),)


def test_the_turn_order_marks_who_acts():
    lines = ("option dice=table", "add Ork rt role=foe", "fight", "roll 13", "roll 4")
    party = board_of(play(ISOLDE, *lines)).party
    assert party.turn_heading == "Round 1 · Isolde's turn"
    assert party.turns == (Turn("Isolde", False, "acting"), Turn("Ork", True, "waiting"))


def test_a_face_has_only_the_key_of_its_picture():
    world, key = play(ISOLDE), add_picture(b"a picture")
    board = board_of(replace(world, characters=(replace(world.characters[0], portrait=key),)))
    assert board.party.members[0].face.portrait == key
    assert b64decode(board.portraits[key].partition(",")[2]) == b"a picture"


def test_every_colour_of_token_is_used_and_no_other():
    colours = json.loads(pkgutil.get_data("resources", "themes/tokens.json"))
    assert {token_colour(f"Hero {it}") for it in range(200)} == set(range(len(colours)))


def test_a_row_of_a_card_has_a_name_its_numbers_and_an_outcome(campaign):
    do(campaign, ISOLDE, "add Kael rt toughness=30", "option dice=table", "test all toughness")
    card = cards_of(do(campaign, "roll 12", "roll 95"))[0]
    assert card.columns == ("Roll", "Needed")
    assert [[it.text for it in row[:3]] for row in card.rows] == [
        ["Kael", "95", "30 or less"],
        ["Isolde", "12", "40 or less"],
    ]
    assert all(len(row) == 4 and row[3].text for row in card.rows)


def test_a_long_card_counts_the_rows_that_it_leaves_out(campaign):
    card = cards_of(do(campaign, "add Guard rt count=20 wounds=30", "hit all 9"))[0]
    assert len(card.rows) == 12 and card.notes[-1] == "and 8 more"
    assert card.rows[0][-1].is_harm


def test_a_board_is_never_made_from_the_gms_view():
    with pytest.raises(ValueError, match="players' view"):
        BoardMaker().board(gm_view(play(ISOLDE)), (), {})


def test_the_recap_is_plain_paragraphs_and_never_the_gms(campaign):
    snapshot = do(campaign, ISOLDE, "note The gate <b>falls</b>", "secret It was a trap").snapshot
    text = recap_text(tell_recap("Dust", snapshot, everything(snapshot), for_players=True))
    assert any("The gate <b>falls</b>" in each for each in text.paragraphs)
    assert "trap" not in str(text)
    with pytest.raises(ValueError, match="secrets"):
        recap_text(tell_recap("Dust", snapshot, everything(snapshot), for_players=False))


def test_a_hit_makes_only_its_targets_sheet_again():
    world, maker = play(*filter(None, ASH_WASTE)), BoardMaker()
    before = board_of(world, maker=maker).seats
    after = board_of(play('hit "Dorran Strake" 3 direct', world=world), maker=maker).seats
    changed = [it.sheet for key, it in after.items() if it.sheet is not before[key].sheet]
    assert [each.standing.face.name for each in changed] == ["Dorran Strake"]


def test_a_ships_crew_loses_whoever_is_hidden():
    world = play(*filter(None, SALT_FLATS), 'board "Marit Okonne" "Patient Heron"')
    assert "Marit" in str(board_of(world))
    assert "Marit" not in str(board_of(play('set "Marit Okonne" hidden=yes', world=world)))


def test_an_ability_that_is_made_secret_leaves_the_sheet():
    world = play(ISOLDE, "define Knack mod=+10", "set Isolde abilities=Knack")
    assert "Knack" in str(board_of(world))
    assert "Knack" not in str(board_of(play("define Knack mod=+10 secret=yes", world=world)))


def test_a_ships_sheet_follows_its_crew():
    world = play(*filter(None, SALT_FLATS), 'board "Marit Okonne" "Patient Heron"')
    maker = BoardMaker()
    board_of(world, maker=maker)
    world = play('set "Marit Okonne" wound=wounded', world=world)
    assert board_of(world, maker=maker) == board_of(world)


@pytest.mark.parametrize("seed", range(12))
def test_a_remembered_board_always_equals_a_fresh_one(seed, monkeypatch):
    squad = ("add Guard rt role=npc count=3",), ('hit "Guard 2" 9', "undo", "tire Guard")
    maker, play_on = (
        BoardMaker(),
        wild_game(seed, 50) if seed % 3 else random_game(seed, 50, *squad),
    )
    for line, snapshot in play_on:
        world, cards = snapshot.world, players_cards(snapshot)
        remembered = board_of(world, cards, maker)
        with monkeypatch.context() as patch:
            patch.setattr("tracker.views.players._remembered_sheets", {})
            assert remembered == board_of(replace(world), cards), line


def latest_card(*lines):
    table = Table("add A rt", "add B rt", "option dice=players").gm(*lines)
    return card_of(players_cards(table.snapshot)[0])


@pytest.mark.parametrize(("who", "start"), [("A", "A gains"), ("all", "A and B gain")])
def test_levels_of_fatigue_that_come_together_are_told_once(who, start):
    card = latest_card(f"tire {who} 2")
    assert card.headline.startswith(f"{start} 2 temporary levels of fatigue")
    assert card.headline.endswith("(2 / 3)") and card.notes == ()


def test_a_groups_test_against_an_effect_names_the_effect_once():
    table = Table("add A rt", "add B rt", "option dice=players")
    table.gm('afflict all heat every=1h test="toughness -7"', "wait 1h", "roll 99", "roll 3")
    tests = {each.subject: each.rolls[0] for each in table.snapshot.journal if each.rolls}
    assert name_of_test(tests) == "Test against heat"


def test_a_trips_card_leaves_out_those_to_whom_nothing_happened():
    card = latest_card("travel party 1d")
    assert (card.headline, card.rows, card.notes) == ("1 day passed", (), ())


def test_a_card_about_one_hit_names_its_character_once():
    card = latest_card("hit A 5 direct")
    assert card.headline == "A is hurt"
    assert [it.text for it in card.rows[0]] == ["", "Wounds 10 → 5"]


def test_a_condition_does_not_repeat_itself():
    lines = ("add Teo d6", "add Heron d6 role=npc kind=vehicle", "board Teo Heron")
    world = play(ISOLDE, *lines, "wait 20h")
    shown = (*sheet_of(world, "Isolde").conditions, *sheet_of(world, "Heron").conditions)
    details = {each.label: each.detail for each in shown}
    assert details["No full sleep for 20 h"] == details["Aboard: Teo"] == ""


def test_a_check_that_is_awaited_is_said_to_be_due():
    world = play("add Jo d6", "tire Jo", "rest Jo", "option dice=table", "wait 1h")
    due = sheet_of(world, "Jo").countdown
    assert world.pending and (due.left, due.goal) == ("", "A check is due")


def test_a_used_reaction_is_told_once():
    lines = ("option dice=table", "add Ork rt role=foe", "fight", "roll all", "attack Ork Isolde")
    sheet = sheet_of(play(ISOLDE, *lines, "roll 1", "roll 1"), "Isolde")
    (told,) = (
        it
        for it in (*sheet.conditions, *(it for each in sheet.sections for it in each.lines))
        if "Reaction" in it.label
    )
    assert (told.label, told.detail) == ("Reaction used", "No more dodging or parrying this round")
