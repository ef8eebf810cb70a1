"""What the window says of vehicles, droids, switches and water in Star Wars D6 and A.I.F."""

import pytest

from tracker.rules.engine import Peace
from tracker.rules.wording import entries_text

TIES = 'add TIE d6 role=foe kind=vehicle weapons="laser (5D)" count=2'


def journal(gm):
    return entries_text(gm.session.snapshot.journal.since(0))


def test_the_odds_name_the_vehicles_that_they_leave_out_until_these_fight(gm):
    gm.given("add Ace d6", "add Thug d6 role=foe", "prepare Raid Thug", TIES)
    gm.parts.show_odds("Raid")
    warning = gm.parts.fight_odds.warning
    assert "The odds leave out TIE. To count them, choose Start a fight first." in warning.text()
    gm.press("v").parts.show_odds("Raid")
    assert "leave out" not in warning.text()


def test_a_ship_that_is_boarded_in_a_fight_is_not_said_to_leave_it(gm):
    gm.given("add Ace d6", "add Ship d6 kind=vehicle", "fight Ace,Ship")
    gm.session.select((gm.world.characters[0].id,))
    gm.pick(gm.parts.panel.header.open_menu(), "Ride in Ship")
    assert "Ship now acts on the turns of those aboard." in journal(gm)
    assert "leaves the fight" not in journal(gm)


@pytest.mark.parametrize(
    "lines",
    [
        ("add Bolt d6 kind=droid", "option dice=table", "hit Bolt 14", "roll 4", "roll 30"),
        ("add Bolt aif kind=robot stamina=8", "option dice=table", "hit Bolt 9", "roll 12"),
        ("add Bolt aif kind=robot", "afflict Bolt knocked-out"),
    ],
)
def test_a_machine_shuts_down_and_is_never_called_unconscious(gm, lines):
    gm.given(*lines)
    assert gm["Bolt"]["state"] == "unconscious"
    assert "Bolt shuts down." in journal(gm)
    assert "shut down" in gm.session.summary(gm.world.characters[0].id).troubles
    assert "conscious" not in gm.cards
    assert "conscious" not in journal(gm.given("wake Bolt"))


def test_the_end_of_a_fight_offers_to_switch_off_what_is_still_on(gm):
    gm.given('add Jedi d6 abilities="Lightsaber combat" count=2', "fight")
    gm.given('afflict party "Lightsaber combat"')
    gm.parts.control.session.send(Peace())
    assert all(each.effects for each in gm.world.characters)
    assert "Still switched on: Lightsaber combat (Jedi 1 and Jedi 2)." in gm.notice
    gm.take("Switch off")
    assert not any(each.effects for each in gm.world.characters)


def test_a_game_without_stores_offers_to_count_the_water_and_gives_its_unit(gm):
    supplies = gm.given("option game=d6", "add Rebel d6").parts.supplies
    gm.click(supplies.links[0])
    assert supplies.details.stores.text() == "Count the water…"
    assert gm.parts.menus.actions["stores"].iconText().startswith("Count the water")
    assert "one person a day" in gm.click(supplies.details.stores).parts.counter_page.about.text()
    gm.given("add Kael rt")
    assert gm.parts.menus.actions["stores"].iconText().startswith("Food and water")


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("note Dry", "Water is not counted."),
        ("party-counter Water 9 daily=-1", "There is enough water."),
        ("party-counter Water 2 daily=-1", "runs out in 2 days"),
        ("party-counter Water 0 daily=-1", "The party has no water."),
    ],
)
def test_a_d6_trip_says_how_the_water_stands(gm, line, note):
    gm.given("option game=d6", "add Rebel d6", line)
    form = gm.click(gm.parts.toolbar.buttons["pass_time"]).dialog().form
    gm.click(form.way.buttons["travel"])
    form.fill({"length": "4 days"})
    assert note in form.outlook.text()
