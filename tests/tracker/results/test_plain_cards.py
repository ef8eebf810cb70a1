"""A card says what matters most, counts everyone, and says nothing twice."""

import pytest

from tracker.players_card import players_card
from tracker.results import result_card
from tracker.rules.queries import coming_up
from tracker.views.seat_rolls import describe_own_roll


def outcome(row):
    return [each.text for each in row.outcome]


def test_a_groups_test_counts_those_who_answered_before_the_clock_moved_on(game):
    game.given("add Ana rt count=3 toughness=35", "travel party 2d climate=heat", "roll 90")
    card = game.order("roll 10").order("roll 90").card()
    assert card.headline.text == "Toughness test against the heat: 2 of 3 fail"


def test_a_condition_that_changed_everyone_is_named(game):
    game.given("add Ork rt role=foe toughness=120", "fight", "roll all", "afflict Ork on-fire")
    assert game.order("next", 5).card().headline.text.startswith("On fire: Ork is more tired")


def test_a_timer_that_pauses_a_trip_is_its_headline(game):
    game.given("option dice=auto", "add Ana rt toughness=20 count=4", "timer Ambush 7h")
    before = game.snapshot.world
    card = game.order("travel party 2d climate=heat").card(before=before)
    assert card.headline.text == "It is time: Ambush"


def test_a_journeys_end_is_said_and_the_fallen_come_first(game):
    game.given("option dice=auto halts=no", "add Ana rt", "add Bo rt")
    before = game.snapshot.world
    game.given("afflict Bo knocked-out lasts=3d").order("travel Ana 1d")
    card = game.card(before=before)
    assert card.headline.text == "The journey ends after 1 day: Bo is down"
    assert card.rows[0].name == "Bo"


def test_foes_left_behind_come_after_the_party_and_say_only_how_they_end(game):
    game.given("option dice=auto halts=no", "add Ana rt", "tire Ana", "stores food=9 water=9")
    game.given('add Ork rt role=foe count=2 toughness=20 wounds=1 abilities="True Grit"')
    before = game.given("afflict Ork on-fire").snapshot.world
    card = game.order("travel Ana 1d").card(before=before)
    assert [each.name for each in card.rows] == ["Ana", "Stores", "Ork 1 and Ork 2"]
    assert outcome(card.rows[-1]) == ["Died"]


def test_what_a_trip_did_to_everyone_is_said_once(game):
    game.given("option dice=auto halts=no", "add Ana rt", "add Bo rt", "add Cy rt")
    game.given("set party toughness=200 water=no", "hit Ana 1 direct", "hit Bo 2 direct")
    before = game.snapshot.world
    card = game.order("travel party 1d").card(before=before)
    thirst = [each.name for each in card.rows if "No water: 1 day so far" in outcome(each)]
    assert thirst == ["Everyone"]
    assert [each.name for each in card.rows] == ["Everyone", "Ana", "Bo"]


def test_someone_who_fell_and_recovered_is_fresh_only_later(game):
    game.given("option dice=auto halts=no", "add Ana rt", "tire Ana")
    game.order("afflict Ana knocked-out lasts=1m").given("wait 10m", "sleep Ana 8h")
    journal = game.snapshot.journal
    card = result_card(enumerate(journal.since(game.since)), game.snapshot)
    assert outcome(card.rows[0])[-1] == "Later fresh"


def test_healed_critical_damage_is_a_change(game):
    game.given("option dice=auto halts=no", "add Ana rt wounds=10", "set Ana damage=15")
    card = players_card(game.order("downtime Ana 8d").snapshot)
    assert outcome(card.rows[0]) == ["Partly healed"]


def test_a_phone_says_which_hit_is_rolled_and_how_tearing_works(game):
    game.given('add Ana rt bs=50 weapons="Bolter (90m; S/2/4; 1d10+5 X; Tearing)"')
    game.given("add Ork rt role=foe wounds=50 reacts=no").order("attack Ana Ork mode=full", 5, 6)
    asked = describe_own_roll(game.snapshot, game.snapshot.world.pending.roll)
    assert asked.title == "Damage against Ork, hit 2 of 4"
    assert asked.working == "Tearing: roll 2d10, drop the lowest"


def test_a_long_volley_shows_its_hits_and_not_every_attack_roll(game):
    game.given('add Guard rt role=npc count=6 weapons="Gun (90m; 1d10 I)"', "add Ork rt role=foe")
    assert game.order("attack Guard Ork", *[80] * 6).card().columns == ("Hits",)


def test_an_event_of_several_has_a_plural_verb(game):
    game.given("add Vera aif count=3", "hit party 2")
    assert coming_up(game.snapshot.world, 1)[0].text == "Vera 1 and 2 more: regain 1 stamina"


def reminders(card):
    return [each.text.partition(":")[0] for each in card.reminders]


def test_fear_is_recalled_as_its_owner_joins_a_fight(game):
    game.given("option dice=auto", "add Ana rt", "fight", "add Nob rt role=foe count=2")
    card = game.given('set "Nob 2" abilities="Fear (1)"').order("fight").card()
    assert reminders(card) == ["Nob 2 · Fear (1)"]


def test_someone_on_fire_is_recalled_on_their_turn_and_as_they_attack(game):
    game.given("option dice=auto", "add Ana rt", "add Ork rt role=foe count=2", "fight")
    game.given('afflict "Ork 2" on-fire')
    turns = [reminders(game.order("turn").card()) for _ in range(2)]
    assert sorted(turns) == [[], ["Ork 2 · On fire"]]
    assert reminders(game.order('attack "Ork 2" Ana').card()) == ["Ork 2 · On fire"]


def test_iron_jaw_is_recalled_at_a_critical_hit_and_not_at_a_scratch(game):
    game.given('add Ork rt wounds=10 abilities="Iron Jaw"')
    assert not reminders(game.order("hit Ork 2 direct").card())
    assert reminders(game.order("hit Ork 10 direct").card()) == ["Ork · Iron Jaw"]


@pytest.mark.parametrize(("role", "criticals", "recalled"), [("foe", 1, 0), ("pc", 3, 1)])
def test_only_a_pc_who_dies_has_every_critical_to_look_up(game, role, criticals, recalled):
    game.given('add Ana rt bs=60 weapons="Gun (90m; S/-/3; 1d10 I)"')
    game.given(f'add Ork rt role={role} toughness=5 wounds=1 abilities="Iron Jaw"')
    game.given("define pinned cannot=react", "afflict Ork pinned")
    card = game.order("attack Ana Ork mode=full", 1, 4, 4, 6).card()
    assert game.snapshot.world.characters[1].dead
    to_look_up = [each.text for each in card.notes if "Critical damage" in each.text]
    assert len(to_look_up) == criticals and "Critical damage 13" in to_look_up[-1]
    assert len(card.reminders) == recalled


def test_members_of_a_squad_who_fared_alike_are_listed_by_number(game):
    game.given("add Ork rt role=foe count=3")
    card = game.order('hit "Ork 3","Ork 1","Ork 2" 2 direct').card()
    assert [each.name for each in card.rows] == ["Ork 1", "Ork 2", "Ork 3"]
