import pytest

from tests.support import play, told
from tracker.language import parse_line
from tracker.rules.model import DAY, HOUR
from tracker.rules.queries import (
    badges,
    coming_up,
    counted_stores,
    differences,
    most_pressing,
    night_left,
    preview_action,
    preview_command,
    summarize,
)
from tracker.rules.spec import join_names
from tracker.rules.wording import say


def first(world):
    return summarize(world, world.characters[0])


@pytest.mark.parametrize(
    ("character", "hit", "preview"),
    [
        ("aif scale=medium stamina=8", "38", "38 small → 3 medium, stamina 8 → 5"),
        ("aif scale=medium stamina=8", "9", "9 small is too little to do harm"),
        ("aif base=70", "1D scale=medium", "1D medium → 10 to 60 small, against 70"),
        ("d6 strength=3D", "4D scale=speeder", "4D, +2D speeder scale: 6D against Strength 3D"),
        ("d6 kind=vehicle scale=walker", "9", "9 against Hull 2D, +4D walker scale: 6D"),
        ("rt toughness=35 armour=4", "12", "12 to the body − armour 4 − TB 3 = 5: wounds 10 → 5"),
    ],
)
def test_damage_is_converted_before_it_is_applied(character, hit, preview):
    world = play(f"add Ana {character}")
    assert preview_action(world, parse_line(world, f"hit Ana {hit}")).shown[0].text == preview


def test_a_test_shows_its_sum():
    world = play("option dice=table", "add Kael rt toughness=35 water=no", "travel Kael 3d")
    world = play("roll 99", "roll 1", world=world)
    assert say(world.pending.roll.working) == "Toughness 35, −10 fatigued, −20 thirst: 5"


def test_a_journal_entry_says_who_what_why_and_what_came_of_it():
    world = play("option dice=table", "add Boric d6 stamina=3D fatigue=heavy", "rest Boric 10m")
    assert told(world, "roll 14") == [
        "Boric fails a recovery check. The next one will be Difficult. "
        "Recovery check (Stamina 3D): rolled 14, needed 21 or more (Very Difficult)."
    ]


def test_a_rest_timer_gives_its_progress_and_what_comes():
    shown = first(play("add Ana d6 fatigue=heavy", "rest Ana", "wait 4m"))
    assert (shown.rest_line, shown.rest.progress) == ("6 min · Very Difficult check", 0.4)


@pytest.mark.parametrize(("lines", "left"), [((), "15 s"), (("fight",), "3 rounds")])
def test_a_timer_counts_rounds_only_during_a_fight(lines, left):
    assert first(
        play("add Ana d6 fatigue=light", "rest Ana", "wait 45s", *lines)
    ).rest_line.startswith(left)


@pytest.mark.parametrize(
    ("edition", "words"), [("2e", "2 moves a round"), ("re", "up to cruising movement")]
)
def test_the_edition_picks_the_movement_shown(edition, words):
    world = play(f"option edition={edition}", "add Ana d6 fatigue=moderate")
    assert first(world).status.gauges[0].meaning == f"−1D to all actions · {words}"


@pytest.mark.parametrize("field", ["fatigue=mortal", "wound=incapacitated"])
def test_unconsciousness_with_no_timer_says_so(field):
    assert "Unconscious" in [
        each.label for each in first(play(f"add Ana d6 {field}")).status.counts
    ]


def test_counts_are_shown_once_they_matter():
    world = play("add Kael rt toughness=35 temporary=4")
    assert first(world).status.counts == ()
    world = play(
        "set Kael food=no",
        "wait 20h",
        "afflict Kael infected",
        "drain Kael ag 4",
        "stim Kael 17r",
        world=world,
    )
    assert {each.label: each.text for each in first(world).status.counts} == {
        "Stim": "17 rounds, then collapses",
        "No food": "0 days so far. After 6 days, starvation threatens",
        "No full sleep": "for 20 hours",
        "Infection": "Next test in 12 h. Nothing heals until it is cured",
        "Characteristic damage": "Ag−4",
    }


@pytest.mark.parametrize("water", ["0", "2", "3.5", "7", "10.4"])
def test_a_store_runs_out_when_it_was_said_to(water):
    world = play(
        "add Ana rt water-need=2",
        "stores water=99",
        "wait 5h",
        "add Bo rt water-need=1.5",
        f"stores water={water}",
    )
    assert play("travel all 9d", world=world).elapsed == counted_stores(world)[0].runs_out


def test_what_is_coming_is_in_time_order_and_joins_the_same_event():
    world = play("add Porter rt temporary=1 count=2", "add Ana d6 fatigue=light", "rest all")
    assert [(each.left, each.text) for each in coming_up(world, 9)] == [
        (60, "Ana: recovery check"),
        (HOUR, "Porter 1 and 1 more: lose a level of fatigue"),
    ]


def test_what_could_kill_is_never_left_out_and_the_routine_is_left_out_first():
    world = play(
        "add Ana rt",
        "add Gro aif",
        "stores food=9",
        "timer Bell 1m",
        "timer Rescue 3d",
        "hit Gro 21",
    )
    events = coming_up(world, 9)
    assert [each.left for each in events] == sorted(each.left for each in events)
    assert [each.text for each in most_pressing(events, 3)] == ["Bell", "Gro dies", "Rescue"]
    assert [each.text for each in most_pressing(events, 0)] == ["Gro dies"]


def test_a_condition_is_described_in_plain_words():
    (badge,) = badges(first(play("add Ana rt", "afflict Ana on-fire")))
    assert badge.detail.startswith(
        "Each round, 1d10 damage (ignoring armour) and a level of fatigue"
    )


def test_a_trip_is_summed_up_for_each_character():
    before = play("add Kael rt damage=2 bed=no", "add Ana d6", "stores food=9")
    assert dict(differences(before, play("travel all 1d", world=before))) == {
        "Stores": ["Food 9 → 8"],
        "Kael": [
            "Lightly wounded, fatigued",
            "Fatigue 0 → 1",
            "Wounds 8 → 9",
        ],
        "Ana": [],
    }


def test_what_is_left_of_the_night():
    world = play("add Kael rt", "add Ana d6", "sleep Kael", "wait 3h")
    assert (night_left(world, (1, 2)), night_left(world, (2,))) == (5 * HOUR, 0)


def test_looking_ahead_gives_no_roll_away():
    one, other = (play("add Ana d6", seed=seed) for seed in (1, 2))
    for line in ("exert Ana", "hit Ana 5D", "tire Ana 5", f"wait {DAY}s"):
        assert preview_command(one, parse_line(one, line)) == preview_command(
            other, parse_line(other, line)
        )


def test_half_a_share_in_the_store_is_enough_for_someone_on_half_rations():
    world = play("add Ana rt food-ration=half", "stores food=0.5")
    assert "next meal" in [each.what for each in summarize(world, world.characters[0]).countdowns]


@pytest.mark.parametrize(
    ("names", "joined"),
    [
        ("Ork 1,Ork 2,Ork 3,Truck", "Ork 1 to 3 and Truck"),
        ("Ork 1,Ork 2,Ork 4", "Ork 1, Ork 2 and Ork 4"),
        ("Al,Bo,Cy,Ork 7,Ork 8,Ork 9", "Al, Bo and 4 others"),
    ],
)
def test_a_run_of_copies_is_named_by_its_first_and_last(names, joined):
    assert join_names(names.split(","), most=3) == joined


def test_fatigue_from_thirst_is_said_to_need_water_as_well_as_sleep():
    world = play("add Vey rt toughness=10 water=no", "wait 1d")
    assert "until water and sleep" in first(world).status.gauges[0].meaning
