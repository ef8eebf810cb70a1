"""Rolling and asking, with the real-sized parties of all three games."""

import pytest

from tests.parties import ASH_WASTE, SALT_FLATS
from tracker.demo import demo_for
from tracker.rules.queries import sharer_ids

pytestmark = pytest.mark.browser

VANCE, DORRAN, NIVES = "Lady-Commodore Perpetua Vance", "Dorran Strake", "Nives Callow"
RAID = (*ASH_WASTE, 'begin "Night raid"', "roll all")


def pass_the_turn_to(table, name):
    while name not in [table.gm.world.character(it).name for it in sharer_ids(table.gm.world)]:
        table.gm.given("turn")


@pytest.mark.parametrize(
    ("game", "name", "section"),
    [
        ("rt", NIVES, "Skills"),
        ("d6", "Marit Okonne", "Dexterity skills"),
        ("aif", "Mr. Groten", "Weapons"),
    ],
)
def test_every_tab_fits_a_small_phone(table, game, name, section):
    demo = demo_for(game)
    phone = table.open(*filter(None, f"{demo.party}\n{demo.script}".splitlines())).seat(name)
    phone.check(f"{game} me").tap(section).check(f"{game} sheet")
    for closed in phone.page.locator(".fold [aria-expanded=false]").all_inner_texts():
        phone.button(closed).press("Enter")
    phone.check(f"{game} whole sheet")
    phone.tap("Party").check(f"{game} party").tap("Story").check(f"{game} story")
    phone.tap("Recap").sees(demo.script.partition("chapter ")[2].splitlines()[0])
    phone.sees_no("Fetching").check(f"{game} recap")


def test_a_group_answers_in_any_order_and_one_spends_a_point(table):
    table.open(*ASH_WASTE)
    first, second, third = (table.seat(each) for each in (VANCE, DORRAN, NIVES))
    first.tap("Story")
    table.gm.given(f'test "{VANCE}","{DORRAN}","{NIVES}" toughness')
    first.sees("38 or less").check("roll").type(1)
    third.answer(12).sees("12", "Waiting for the others").check("waiting for the others")
    second.answer(95).sees("Waiting for the others")
    assert first.page.evaluate("document.activeElement.value") == "1"
    first.page.keyboard.type("7")
    first.tap("Send").sees("17", "Passed")
    third.sees("12", "Passed")
    second.sees("95", "Failed").check("failed").tap("OK").sees_no("Spend a Fate Point")
    second.tap("Last roll", "Spend a Fate Point").sees("47 or less").check("spending")
    second.answer(8).sees("Passed")
    assert table.gm[DORRAN]["fields"]["fate-spent"] == "1"
    second.tap("Story").check("story of a group")


def test_a_character_point_is_rolled_for_the_player(table):
    phone = table.open(*SALT_FLATS).seat("Marit Okonne")
    table.gm.given('check "Marit Okonne" dodge difficult')
    phone.sees("Roll for me").check("d6 roll").answer(12).tap("Spend a Character Point")
    phone.check("d6 spending").tap("Keep the point", "Spend a Character Point", "Roll for me")
    phone.sees_no("Keep the point")
    assert int(phone.page.locator(".total").inner_text()) > 12


def test_a_player_dodges_and_another_declines(table):
    table.open(*RAID)
    dorran, nives = table.seat(DORRAN), table.seat(NIVES)
    table.gm.given(f'attack "Nob Skarzag" "{DORRAN}" with=choppa mod=+60')
    dorran.sees("Dodge?", "hits you").check("dodge").answer(101)
    dorran.until(dorran.page.locator(".roll .refusal").is_visible)
    assert "100" in dorran.check("refused").page.locator(".roll .refusal").inner_text()
    assert dorran.field.input_value() == "101" and "Initiative" not in dorran.text
    dorran.resize(360, 300)  # What the keyboard leaves.
    for control in (dorran.field, dorran.button("Send"), dorran.button("No dodge")):
        box = control.bounding_box()
        assert 0 <= box["y"] <= 300 - box["height"]
    dorran.answer(3).sees("Passed")
    assert table.gm[DORRAN]["fields"]["damage"] == "0"
    table.gm.given(f'attack "Ork Boy 1" "{NIVES}" with=choppa mod=+60')
    nives.tap("No dodge").sees_no("Dodge?")
    assert table.gm[NIVES]["fields"]["damage"] != "0"


def test_a_player_asks_to_attack_and_ends_the_turn(table):
    phone = table.open(*RAID).seat(DORRAN)
    pass_the_turn_to(table, DORRAN)
    assert "Ask to attack" not in phone.sees("your turn", "Choose a target").text
    phone.tap("Semi", "Nob Skarzag")
    table.gm.given(f'hit "{DORRAN}" 15 direct')
    phone.sees("1 left").check("turn").tap("Ask to attack")
    phone.sees("Waiting for the GM").check("request").tap("Take back", "Ask to attack")
    phone.sees("Waiting for the GM")
    request = table.request()
    assert "Nob Skarzag" in request.title and "semi" in f"{request.title} {request.detail}".lower()
    table.sharing.accept(request)
    phone.sees("Roll for me").check("attack roll").answer(90).sees("Missed").check("missed")
    phone.tap("Party").check("party in a fight").tap("Story").check("story of a fight")
    phone.page.locator("nav button").first.tap()
    phone.tap("End turn").sees_no("your turn")


def test_a_player_asks_to_roll_a_skill_and_to_rest(table):
    phone = table.open(*ASH_WASTE).seat(DORRAN).tap("Skills", "Awareness").check("ask to roll")
    phone.tap("Ask to roll")
    table.sharing.accept(table.request())
    phone.tap("Roll for me", "OK", "Ask to rest").sees("Waiting for the GM")
    table.sharing.dismiss(table.request())
    phone.sees("did not accept").check("dismissed").tap("Ask to rest")
    table.sharing.accept(table.request())
    assert table.gm[DORRAN]["activity"] == "resting"


def test_one_phone_rolls_for_two_characters_and_a_double_tap_answers_only_one(table):
    phone = table.open(*ASH_WASTE).seat(VANCE).tap("Play another character", NIVES)
    table.sharing.admit(table.asking(phone).id)
    phone.tap(f"Switch to {NIVES}").sees("Nives").check("two characters").tap("Party")
    table.gm.given(f'test "{VANCE}","{NIVES}" toughness')
    phone.sees("28 or less")
    phone.until(lambda: not phone.page.locator("[data-settling]").count())
    phone.page.evaluate("const now = performance.now(); void (performance.now = () => now)")
    phone.tap("Roll for me").sees("38 or less", "Waiting for the others").check("second roll")
    phone.tap("Roll for me")
    assert phone.button("Roll for me").is_enabled() and table.gm.world.pending
    phone.page.evaluate("delete performance.now")
    phone.tap("Roll for me").sees_no("Roll for me").check("two results")
    assert table.gm.world.pending is None


def test_a_new_screen_keeps_what_the_player_is_reading_in_its_place(table):
    phone = table.open(*ASH_WASTE).seat(DORRAN).tap("Skills", "Weapons", "Abilities")
    row = phone.button("Abilities")
    before = row.bounding_box()
    table.gm.given(f'afflict "{DORRAN}" prone', f'tire "{DORRAN}"')
    assert phone.sees("Prone", "to all tests") and abs(row.bounding_box()["y"] - before["y"]) < 1
    phone.tap("Party").page.locator("nav button").first.tap()
    assert abs(row.bounding_box()["y"] - before["y"]) < 1


def test_a_total_is_not_carried_over_to_the_next_roll_when_the_gm_answers_first(table):
    phone = table.open(*ASH_WASTE).seat(DORRAN)
    table.gm.given(f'test "{DORRAN}" toughness')
    phone.type(40)
    table.gm.given("roll 11", f'test "{DORRAN}" toughness')
    phone.until(lambda: phone.field.is_visible() and phone.field.input_value() == "")
    assert "Passed" not in phone.text


def test_a_phone_that_has_just_joined_shows_no_old_roll(table):
    table.open(*ASH_WASTE).gm.given(f'test "{DORRAN}" toughness', "roll 95")
    phone = table.seat(DORRAN)
    assert "Failed" not in phone.text
    phone.tap("Last roll").sees("Failed", "Spend a Fate Point")


def test_a_flamers_player_is_told_who_adds_targets_and_the_gm_hears_nothing_of_range(table):
    weapons = "Pistol (30m; S/-/-; 1d10 E), Flamer (20m; S/-/-; 1d10+4 E; Flame)"
    table.open(f'add Oda rt weapons="{weapons}"', "add Ork rt role=foe wounds=90")
    table.gm.given("option dice=auto", "fight", "initiative Oda 99")
    phone = table.seat("Oda").sees("Flamer")
    assert "whoever else" not in phone.text
    phone.tap("Flamer").sees("The GM adds whoever else is caught").check("blast")
    phone.tap("Ask to attack")
    assert "range" not in table.request().order.named


def test_an_aif_player_asks_to_attack_a_squad_and_rolls(table):
    party = demo_for("aif").party.splitlines()
    table.open(*filter(None, party), "option dice=players", 'begin "The night shift"', "roll all")
    phone = table.seat("Tobiah")
    pass_the_turn_to(table, "Tobiah")
    phone.tap("Sentry").check("aif turn").tap("Ask to attack")
    table.sharing.accept(table.request())
    phone.sees("Roll for me").check("aif roll").tap("Roll for me").sees("OK").check("aif result")
    assert phone.page.locator(".total").inner_text().isdigit()


def test_a_penalty_has_a_line_of_its_own_only_if_no_gauge_gives_it(table):
    phone = table.open("add Kael rt temporary=1").seat("Kael")
    assert "Penalty" not in phone.sees("−10 to all tests").text
    table.gm.given("afflict Kael dazzled mod=-5")
    assert "−15" in phone.sees("Penalty").check("penalty").text
