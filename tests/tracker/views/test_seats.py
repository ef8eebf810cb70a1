"""What the player of one character is asked, and may ask for."""

import pytest
from msgspec.structs import replace

from tests.parties import ASH_WASTE, SALT_FLATS
from tests.random_play import PARTY, after_line
from tests.support import do, play
from tracker.amending import Spend, amend, count_back_to
from tracker.rules.engine import apply
from tracker.rules.model import Answer
from tracker.rules.queries import rolls_owed, summarize
from tracker.rules.queries.core import group_rolls
from tracker.store import Snapshot
from tracker.views.players import players_view
from tracker.views.seat_attacks import target_ids
from tracker.views.seat_content import LastRoll, OwnRoll, SeatChoice
from tracker.views.seat_rolls import own_rolls, roll_to_offer_a_point_on
from tracker.views.seats import seat_views

ORKS = (
    'add Isolde rt agility=39 skills=Dodge fate=2 temporary=1 bs=40 wounds=40 weapons="Sabre '
    '(1d10 R; Unwieldy), Pistol (30m; S/2/-; 1d10+2 E; Clip 8)"',
    'add "Ork Boy" rt role=foe count=3 bs=30 weapons="Shoota (30m; S/3/-; 1d10 I)"',
    "option dice=table",
)
UNTOLD = "Only the GM knows what you need"
SHIP = (
    'add Teo d6 skills="starfighter piloting 5D, starship gunnery 4D" character-points=2',
    'add Heron d6 role=npc kind=vehicle scale=starfighter weapons="Cannon (4D)"',
    'add TIE d6 role=foe kind=vehicle scale=starfighter weapons="Lasers (5D)"'
    ' skills="starship gunnery 20D"',
    "board Teo Heron",
)


def game(*lines, after=None):
    snapshot = after or Snapshot(play())
    for line in lines:
        snapshot = after_line(snapshot, line)
    return snapshot


def seat(snapshot, key=1):
    return seat_views(snapshot, [key])[key]


def in_a_fight(*lines):
    """Isolde goes first, and then the Orks."""
    return game(*ORKS, *lines, "fight", "roll all", "initiative Isolde 99")


def answered(snapshot, key, total):
    roll = own_rolls(snapshot.world)[key]
    early = None if roll is snapshot.world.pending.roll else roll
    return snapshot.after(
        apply(snapshot.world, Answer(total, early=early, from_phone=True)), "roll"
    )


def test_a_dodge_says_why_what_is_needed_and_the_sum():
    snapshot = game(*ORKS, 'attack "Ork Boy 2" Isolde mode=semi', "roll 15")
    assert seat(snapshot).roll == OwnRoll(
        "An Ork Boy hits you twice.",
        "Dodge?",
        "29 or less",
        "1d100",
        "Dodge 39 · −10 fatigued",
        "No dodge",
    )


def test_damage_taken_is_the_gms_roll_and_damage_dealt_is_the_players():
    taken = game(*ORKS, 'attack "Ork Boy 2" Isolde', "roll 15", "decline")
    typed = game(*ORKS, "hit Isolde 2d10")
    assert taken.world.pending and typed.world.pending
    assert own_rolls(taken.world) == own_rolls(typed.world) == {}
    dealt = seat(game(*ORKS, 'attack Isolde "Ork Boy 2" with=pistol react=no', "roll 5")).roll
    assert (dealt.why, dealt.title) == ("With Pistol.", "Damage against Ork Boy")
    assert dealt.dice == "1d10+2"


def test_an_early_answer_shows_while_the_others_are_awaited():
    snapshot = answered(game("add A rt", "add B rt", "option dice=players", "test all ws"), 2, 77)
    assert (seat(snapshot, 1).roll.given, seat(snapshot, 2).roll.given) == ("", "77")
    assert seat(snapshot, 2).roll.title == "Weapon Skill test"


@pytest.mark.parametrize("change", ["role=foe", "hidden=yes", "role=npc hidden=yes"])
def test_a_foe_or_anyone_hidden_has_no_seat_and_no_roll(change):
    snapshot = game("add A rt fate=1", f"set A {change}", "option dice=table", "test A ws")
    assert seat_views(snapshot, [1, 99]) == own_rolls(snapshot.world) == {}
    assert roll_to_offer_a_point_on(game("roll 99", after=snapshot), 1) is None


def test_a_ships_dodge_goes_to_its_pilot_and_its_hull_to_whoever_holds_it(campaign):
    do(campaign, *SHIP, "option dice=players")
    campaign.held_ids = (1, 2)
    do(campaign, "attack TIE Heron")
    dodge = seat(campaign.snapshot).roll
    assert (dodge.why, dodge.title) == ("TIE attacks Heron.", "Dodge?")
    assert seat(campaign.snapshot, 2).roll is None
    do(campaign, "decline")
    hull = seat(campaign.snapshot, 2).roll
    assert (hull.why, hull.title) == ("TIE hits you.", "Resistance")


def test_winded_rolls_for_a_ship_again_once_no_phone_holds_it(campaign):
    do(campaign, *SHIP, "option dice=players")
    campaign.held_ids = (2,)
    do(campaign, "hit Heron 1")
    assert own_rolls(campaign.world).keys() == {2}
    campaign.held_ids = ()
    do(campaign, "roll 9", "hit Heron 1")
    assert campaign.world.pending is None


def test_a_secret_modifier_hides_the_target_the_sum_and_the_degrees():
    snapshot = game(*ORKS, "afflict Isolde curse mod=-10 secret=yes", "test Isolde bs")
    assert seat(snapshot).roll == OwnRoll("", "Ballistic Skill test", "", "1d100", "")
    assert seat(game("roll 90", after=snapshot)).last_roll.outcome == "Failed"


def test_a_secret_modifier_on_the_dice_hides_them_and_their_total():
    cursed = ("add A d6", "option dice=table", "afflict A curse mod=+3D secret=yes")
    snapshot = game(*cursed, "check A perception")
    assert seat(snapshot).roll == OwnRoll("", "Perception check", "", "", "")
    assert seat(game("roll", after=snapshot)).last_roll.total == ""


@pytest.mark.parametrize("total", [1, 99])
def test_a_secret_effects_test_has_no_name_no_outcome_and_no_point(total):
    ague = 'afflict Isolde ague secret=yes every=1h test="toughness -7"'
    snapshot = game(*ORKS, ague, "wait 1h")
    assert seat(snapshot).roll == OwnRoll("", "Toughness roll", "", "1d100", "")
    last = seat(answered(snapshot, 1, total)).last_roll
    assert last == LastRoll("Toughness roll", str(total), "")


def test_a_secret_test_that_winded_makes_leaves_no_trace():
    ague = 'afflict A ague secret=yes every=1h test="toughness -7"'
    assert seat(game("add A rt fate=1", ague, "wait 1h")).last_roll is None


@pytest.mark.parametrize(
    ("system", "weapon", "amount"), [("d6", "gun (4D)", "-1D"), ("aif", "gun (1D)", "-3")]
)
def test_a_foes_ability_is_not_in_the_sum_or_the_dice(system, weapon, amount):
    snapshot = game(
        f'define Blur mod="{amount} on being-hit"',
        f'add A {system} weapons="{weapon}"',
        f"add Ghost {system} role=foe abilities=Blur",
        *("option dice=players", "attack A Ghost"),
    )
    assert seat(snapshot).roll == OwnRoll("With gun.", "Attack on Ghost", "", "", UNTOLD)
    assert players_view(snapshot.world).calls_to_roll[0].dice == ""


def test_treating_a_foe_does_not_tell_how_badly_they_are_hurt():
    hurt = ("add Doc d6", "add Foe d6 role=foe wound=incapacitated", "option dice=players")
    roll = seat(game(*hurt, "treat Doc for=Foe")).roll
    assert roll.dice and not (roll.needed or roll.working)


def test_a_hidden_target_is_someone():
    snapshot = game(*ORKS, "add Spy rt role=foe hidden=yes", "attack Isolde Spy with=pistol")
    assert seat(snapshot).roll == OwnRoll("With Pistol.", "Attack on someone", "", "1d100", UNTOLD)


def test_the_heading_says_whose_turn_it_is():
    snapshot = in_a_fight("add Nives rt")
    assert seat(snapshot).heading == "Round 1 · your turn"
    snapshot = game("initiative Nives -5", "turn", after=snapshot)
    assert seat(snapshot).heading == "Round 1 · Ork Boys act"
    assert seat(snapshot, 5).heading == "Round 1 · Ork Boys act, then you"


def test_a_hidden_fighters_turn_is_not_named_and_is_nobodys_to_end():
    snapshot = game("initiative Spy 50", "turn", after=in_a_fight("add Spy rt role=foe hidden=yes"))
    assert snapshot.world.fight.turn == 5
    view = seat(snapshot)
    assert (view.heading, view.has_the_turn, view.attack) == ("Round 1", False, None)


@pytest.mark.parametrize(
    ("stores", "words"),
    [
        ("water=1.5", "water for 1 day"),
        ("water=0.5", "water is running out"),
        ("water=0", "no water"),
    ],
)
def test_out_of_a_fight_the_heading_has_the_time_and_the_scarcest_store(stores, words):
    snapshot = game("add A rt", "add Spy rt role=npc hidden=yes", f"stores food=9 {stores}")
    assert seat(snapshot).heading == f"Day 1 · 08:00 · {words}"


def test_the_attack_offer_has_shots_modes_and_only_the_foes_in_sight():
    others = ("add Nob rt role=foe", "add Spy rt role=foe hidden=yes", "counter Isolde Pistol 8")
    snapshot = game('kill "Ork Boy 1"', "add Late rt role=foe", after=in_a_fight(*others))
    offer, world = seat(snapshot).attack, snapshot.world
    assert [(it.name, it.note) for it in offer.weapons] == [
        ("Sabre", ""),
        ("Pistol", "8 left"),
        ("unarmed", ""),
    ]
    assert offer.weapons[1].modes == (
        SeatChoice("single", "Single"),
        SeatChoice("semi", "Semi-auto"),
    )
    assert offer.targets == (SeatChoice("Ork Boy", "Ork Boy", "× 2"), SeatChoice("Nob", "Nob"))
    assert target_ids(world, 1, "Ork Boy") == (3, 4)
    assert target_ids(world, 1, "Spy") == target_ids(world, 1, "Late") == ()


def test_the_offer_goes_with_the_attack_and_comes_back_with_that_weapon_first():
    snapshot = game('attack Isolde "Ork Boy 1" with=pistol', "roll 90", after=in_a_fight())
    assert seat(snapshot).has_the_turn and seat(snapshot).attack is None
    assert seat(game("turn", after=snapshot)).attack is None
    assert seat(game("turn", "turn", after=snapshot)).attack.weapons[0].name == "Pistol"


def test_a_secret_counter_or_ability_is_not_in_the_offer():
    gift = ("define Gift secret=yes grants=two-attacks", "set Isolde abilities=Gift")
    secrets = in_a_fight(*gift, "counter Isolde Pistol 8 secret=yes")
    assert seat(secrets).attack == seat(in_a_fight()).attack


def test_a_gunner_is_offered_the_ships_weapon_first():
    snapshot = game(*SHIP, "fight Teo,TIE", "initiative Teo 99")
    assert [each.name for each in seat(snapshot).attack.weapons] == ["Cannon", "unarmed"]


def test_a_point_can_go_on_a_failed_test_after_seven_others_have_answered():
    snapshot = game("add A rt count=8 fate=1", "option dice=players", "test all ws")
    for key in range(1, 9):
        snapshot = answered(snapshot, key, 99)
    snapshot = game("note Dust", 'test "A 2" bs', "roll 5", after=snapshot)
    assert seat(snapshot).last_roll == LastRoll(
        "Weapon Skill test",
        "99",
        "Failed by 6 degrees",
        "Spend a Fate Point",
        "1d100",
        "30 or less",
    )
    back = count_back_to(snapshot, roll_to_offer_a_point_on(snapshot, 1))
    snapshot = amend(snapshot, Spend(1, "28", back)).snapshot
    assert seat(snapshot).last_roll == LastRoll("Weapon Skill test", "28", "Passed")


def test_a_point_can_go_on_a_failed_dodge_after_the_damage_and_the_next_dodge():
    orks = (
        "add Nives rt",
        'set foes bs=200 weapons="Shoota (30m; S/3/-; 1d10+9 I)"',
        "option dice=players",
    )
    snapshot = game('attack "Ork Boy 1","Ork Boy 2" Isolde,Nives', after=in_a_fight(*orks))
    snapshot = answered(answered(snapshot, 1, 99), 5, 99)
    assert snapshot.world.character(1).damage and not snapshot.world.pending
    assert roll_to_offer_a_point_on(snapshot, 1).record.roll.trait == "dodge"


def test_a_point_can_go_on_a_test_while_the_clock_waits_for_a_later_one():
    snapshot = game("add A rt fate=1", "add B rt", "exert A every=1h", "exert B every=90m")
    snapshot = game("option dice=players", "wait 2h", "roll 99", after=snapshot)
    assert own_rolls(snapshot.world).keys() == {2}
    assert seat(snapshot).last_roll.spend == "Spend a Fate Point"


def test_the_last_roll_goes_once_the_clock_has_moved():
    snapshot = game(*ORKS, "test Isolde ws", "roll 99", "wait 1m")
    assert seat(snapshot).last_roll is roll_to_offer_a_point_on(snapshot, 1) is None


def test_a_game_without_fatigue_offers_sleep_but_no_rest():
    assert [each.label for each in seat(game("add Juno aif")).activities] == ["Sleep"]


@pytest.mark.parametrize(
    ("hidden", "damage", "outcome"), [("no", 9, "No harm"), ("no", 10, ""), ("yes", 9, "")]
)
def test_damage_that_did_nothing_says_so(hidden, damage, outcome):
    worm = f"add Worm aif role=foe kind=vehicle scale=medium stamina=9 hidden={hidden}"
    lines = ("option dice=table", 'add Brick aif weapons="sledge (3D)"', worm, "attack Brick Worm")
    last = seat(game(*lines, f"roll {damage}")).last_roll
    assert (last.total, last.outcome) == (str(damage), outcome)


def test_rest_is_offered_to_the_awake_and_outside_a_fight():
    def offered(snapshot):
        return [each.label for each in seat(snapshot).activities]

    assert offered(game(*ORKS)) == ["Rest", "Sleep"]
    assert offered(game(*ORKS, "rest Isolde")) == ["Sleep", "Get up"]
    assert offered(in_a_fight()) == offered(game(*ORKS, "kill Isolde")) == []


@pytest.mark.parametrize("party", [PARTY, ASH_WASTE, SALT_FLATS], ids=["mixed", "rt", "d6"])
def test_they_may_ask_to_roll_what_their_sheet_lists(party):
    world = play(*party)
    for key, view in seat_views(Snapshot(world), range(99)).items():
        status = summarize(world, world.character(key)).status
        assert set(view.traits) == {each.name for each in (*status.attributes, *status.skills)}


def test_the_rolls_that_are_owed_are_worked_out_once_for_each_world(monkeypatch):
    snapshot, plays = game("add A rt count=3", "option dice=table", "test all ws"), []
    monkeypatch.setattr(
        group_rolls, "apply", lambda *it, **more: plays.append(1) or apply(*it, **more)
    )
    rolls_owed(snapshot.world), players_view(snapshot.world), seat_views(snapshot, [1, 2, 3])
    assert len(plays) == 3
    assert len(rolls_owed(replace(snapshot.world))) == 3 and len(plays) == 6


def needed_on_the_phone_and_the_screen(snapshot):
    (call,) = players_view(snapshot.world).calls_to_roll
    return seat(snapshot).roll.needed, call.needed


def test_an_attack_that_rests_on_public_things_shows_what_it_needs_and_its_sum():
    snapshot = game(*ORKS, 'attack Isolde "Ork Boy 2" with=pistol range=short mod=5')
    assert needed_on_the_phone_and_the_screen(snapshot) == ("45 or less", "45 or less")
    assert seat(snapshot).roll.working.startswith("Ballistic Skill 40 · −10 fatigued · +10 short")


def test_a_foes_ability_hides_what_an_attack_needs():
    big = 'add Nob rt role=foe abilities="Size (Hulking)"'
    snapshot = game(*ORKS, big, "attack Isolde Nob with=pistol")
    assert needed_on_the_phone_and_the_screen(snapshot) == ("", "")
    assert seat(snapshot).roll.working == UNTOLD


@pytest.mark.parametrize(
    ("system", "weapon", "modifier"),
    [("d6", "Gun (4D)", "+1D"), ("aif", "Gun (5)", "+1"), ("aif", "Club (5, melee)", "+1")],
)
@pytest.mark.parametrize(("secret", "needed"), [("no", "9 or more"), ("yes", "")])
def test_an_allys_defence_is_shown_unless_a_secret_is_in_it(
    system, weapon, modifier, secret, needed
):
    pair = (f'add A {system} weapons="{weapon}"', f"add B {system}", "option dice=table")
    snapshot = game(*pair, f"afflict B luck mod={modifier} secret={secret}", "attack A B", "roll 9")
    assert needed_on_the_phone_and_the_screen(snapshot) == (needed, needed)


@pytest.mark.parametrize("line", ["turn", "peace"])
def test_the_last_roll_and_its_point_go_when_the_turn_passes_or_the_fight_ends(line):
    rolled = game("test Isolde ws", "roll 99", after=in_a_fight())
    later = game(line, after=rolled)
    assert seat(rolled).last_roll.spend and later.world.elapsed == rolled.world.elapsed
    assert seat(later).last_roll is roll_to_offer_a_point_on(later, 1) is None
    assert seat(game("test Isolde ws", "roll 98", after=later)).last_roll.total == "98"


def test_the_resistance_rolls_of_a_volley_are_numbered():
    troopers = 'add Trooper d6 role=foe count=3 skills="blaster 20D" weapons="Blaster (1D)"'
    snapshot = game("add Rhea d6 strength=6D", troopers, "option dice=players")
    for _ in range(2):
        snapshot, titles = game("attack foes Rhea react=no", after=snapshot), []
        while snapshot.world.pending:
            titles.append(seat(snapshot).roll.title)
            snapshot = answered(snapshot, 1, 30)
        assert titles == ["Resistance", "Resistance · hit 2", "Resistance · hit 3"]
