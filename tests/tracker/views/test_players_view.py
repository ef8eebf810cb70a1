"""What the players may know."""

import os
import pkgutil
import re
import tomllib

import pytest
from msgspec.structs import replace

from tests.random_play import random_game
from tests.support import do, forget_the_games_verbs, play
from tracker.players_card import players_card
from tracker.recap import chapter, everything, write_recap
from tracker.rules.engine import apply
from tracker.rules.model import Act, Character
from tracker.rules.spec import Action
from tracker.rules.systems import SYSTEMS
from tracker.rules.wording import PHRASES, entry_text
from tracker.views.gm import gm_view
from tracker.views.players import players_view

MARK = re.compile("(?i)hush|777")
SECRET_SETUP = (
    'define Hush-gift secret=yes mod="+2 optional; +1 on damage" when=attack,turn,hurt note=hush',
    'define Knack mod="+1 optional" when=attack,turn,hurt,critical note=hush',
    'set all abilities="Hush-gift, Knack"',
    'define hush-curse mod=-777 secret=yes every=1h test=50% fail="hit 1 direct" lasts=5h',
    "define hush-after mod=-1D lasts=2h",
    "add Hushfoe rt role=foe wounds=777",
    "add Hushspy rt role=npc medicae=77 notes=hush",
    "aside Hushfoe,Hushspy",
    "add Raider rt role=foe wounds=777 ws=777 notes=hush",
    'set Raider weapons="Hushblade (1d10+4 R)"',
    "set Cy medicae=60",
)
SECRET_LINES = (
    *("adjust Hush-gift", "attack {} all using=Hush-gift", "check {} willpower using=Hush-gift"),
    *("afflict {} hush-curse", "afflict {} hush-curse lasts=2h", "cure {} hush-curse", "wait 2h"),
    *("afflict {} hush-sleep out=yes secret=yes lasts=1h", "treat Cy for={}", "secret hush"),
    *('afflict {} hush-seed secret=yes lasts=1m then="afflict hush-bloom mod=-777 lasts=3h"',),
    *('afflict {} hush-ague secret=yes every=1h test="toughness -777" stacks=yes',),
    *("add Hushspy rt role=foe hidden=yes count=2", "add Hushpal d6 role=npc hidden=yes"),
    *("counter {} hush 777 secret=yes daily=-400 warn-every=5", "counter {} ore +1 note=hush"),
    *("party-counter hush +1d5 secret=yes daily=-3", "counter Raider shells 777 daily=-7"),
    *("timer Hush 1h secret=yes every=3h", "group {} Hush", "set {} notes=hush", "fight", "turn"),
    *("attack Raider {}", "attack {} Raider", "attack {} Hushspy", "hit Hushspy 777"),
    *("initiative Raider 777", "move Raider first", "hit Raider 777", "set Hushfoe wounds=777"),
    *(
        "travel all 1d",
        "duplicate Hushspy",
        "amend Cy 1",
        "undefine hush-after",
        "option dice=table",
    ),
)


def all_that_players_get(snapshot):
    view = players_view(snapshot.world, snapshot.journal)
    members = [each.details() for each in view.members]
    shown = [
        *(
            f"{it._replace(status=None)} {it.status.penalties} {it.status.narrow_penalties}"
            for it in members
        ),
        *map(str, (view.stores, view.counters, view.timers, view.turn_order, view.calls_to_roll)),
        str(players_card(snapshot)),
        *map(entry_text, view.entries),
    ]
    for section in (everything(snapshot), chapter(snapshot, 0)):
        for depth in ("digest", "everything"):
            shown.append(write_recap("Dust", snapshot, section, depth, for_players=True))
    return "\n".join(shown)


def test_no_marked_secret_reaches_the_players():
    secrets_kept = 0
    for seed in range(int(os.environ.get("WINDED_GAMES", 40))):
        for number, (line, snapshot) in enumerate(
            random_game(seed, 45, SECRET_SETUP, SECRET_LINES)
        ):
            hidden = [each for each in snapshot.world.characters if each.name.startswith("Hush")]
            if (
                not all(each.is_set_aside or each.hidden for each in hidden)
                or len(snapshot.journal) > 1500
            ):
                break  # The GM has brought them in.
            if any(it.name == "Raider" and it.role != "foe" for it in snapshot.world.characters):
                break
            if snapshot.world.pending or not number % 6:
                leaks = [
                    it for it in all_that_players_get(snapshot).splitlines() if MARK.search(it)
                ]
                assert not leaks, (seed, line)
                secrets_kept += any(MARK.search(entry_text(each)) for each in snapshot.journal)
    assert secrets_kept > 100


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        (["afflict Kael curse mod=-10 secret=yes", "afflict Kael curse lasts=2h"], "curse"),
        (["define curse mod=-10", "afflict Kael curse secret=yes", "afflict Kael curse"], "curse"),
        (["afflict Kael curse stacks=yes secret=yes", "afflict Kael curse stacks=yes"], "curse"),
        (
            [
                'define Pact secret=yes mod="+7 optional" when=ws note=Pact',
                *("set Kael ws=40 abilities=Pact", "option dice=table", "test Kael ws"),
                "adjust Pact",
            ],
            "Pact|47",
        ),
        *(
            (
                [
                    *(f"add Ex {game}", f'add Gun {game} role=foe weapons="gun (1D)"'),
                    *("afflict Ex boon mod=+1 secret=yes", "option dice=players", "attack Gun Ex"),
                    f"roll {total}",
                ],
                rf"\b{total}\b",
            )
            for game, total in (("d6", 47), ("aif", 13))
        ),
        (["timer Betrayal 1h secret=yes", "timer Betrayal 2h"], "Betrayal"),
        (['afflict Kael seed secret=yes lasts=1m then="afflict bloom mod=-5"', "wait 2m"], "bloom"),
        (
            [
                'afflict Kael seed secret=yes lasts=1m then="afflict nausea"',
                "wait 2m",
                "test Kael ws",
            ],
            "nausea",
        ),
        (
            ['afflict Kael seed secret=yes lasts=1m then="afflict infected"', "travel Kael 3d"],
            "infect",
        ),
        (["afflict Doc possessed mod=-10 secret=yes", "treat Doc for=Kael"], "possessed"),
        (["aside Assassin,Voss", "fight", "set Assassin wounds=3", "peace"], "Assassin|Voss"),
        (["fight", "initiative Assassin 47"], "47"),
        (["move Assassin first"], "Assassin"),
        (["travel all 1d"], "Assassin"),
        (["kill Assassin"], "Assassin"),
        (["add Dex d6", 'afflict all ague secret=yes every=1h test="toughness -37"'], "37"),
        (["group Kael Traitors"], "Traitors"),
        (["set Assassin hidden=yes", "fight", "peace", "set Assassin hidden=no"], "Assassin"),
        (["set Assassin hidden=yes", "fight", "kill Assassin"], "Assassin|unseen|falls"),
        (["set Voss hidden=yes", "fight", "kill Voss", "peace"], "Voss"),
        (["option dice=table", "exert Kael", "roll 81", "amend Kael 1"], "amend|81"),
        (
            ["option dice=table", 'afflict Kael ague secret=yes every=1h test="ws -7"', "wait 1h"],
            "23",
        ),
    ],
)
def test_the_players_do_not_learn(campaign, lines, secret):
    do(campaign, "add Kael rt damage=2", "add Doc rt medicae=50", "add Assassin rt role=foe")
    do(campaign, "add Voss rt role=npc")
    with campaign.all_or_nothing(seed=1):
        do(campaign, *lines)
    assert not re.search(secret, all_that_players_get(campaign.snapshot))


def test_a_secret_effect_that_is_given_again_keeps_its_modifier(campaign):
    do(
        campaign,
        "add Kael rt",
        "afflict Kael curse mod=-10 secret=yes",
        "afflict Kael curse lasts=2h",
    )
    assert campaign.world.characters[0].effects[0].parts["mod"] == "-10"
    do(campaign, "afflict Kael curse secret=no")
    assert players_view(campaign.world).members[0].details().troubles == ["curse 2 h"]


def test_the_players_learn_what_they_saw(campaign):
    do(
        campaign,
        "option dice=table initiative=each",
        "add Kael rt damage=2",
        "add Doc rt medicae=50",
    )
    do(campaign, "add Ork rt role=foe count=2", "afflict Doc possessed mod=-10 secret=yes")
    do(campaign, "treat Doc for=Kael", "roll 5", "fight", "roll 9", "roll 8", "roll 7", "roll 6")
    do(campaign, 'kill "Ork 1"', "test Kael agility", "roll 22", "note Dust")
    view = players_view(campaign.world, campaign.snapshot.journal)
    assert view.turn_heading == "Round 1 · Kael's turn"
    assert [each.name for each in view.turn_order] == ["Kael", "Doc", "Ork 2"]
    assert {
        "Kael is helped by Doc's first aid.",
        "Ork dies.",
        "Kael passes a test of Agility. Test (Agility 30): rolled 22, needed 30 or less.",
        "Dust",
    } <= set(map(entry_text, view.entries))


@pytest.mark.parametrize(
    ("game", "skill"), [("rt", "medicae=61"), ("d6", 'skills="first aid 9D"')], ids=["rt", "d6"]
)
@pytest.mark.parametrize("medic", ["role=npc hidden=yes", "role=pc hidden=yes", "role=foe"])
def test_a_hidden_medics_name_and_roll_never_reach_the_players(campaign, game, skill, medic):
    harm = {"rt": "damage=2", "d6": "wound=wounded"}[game]
    do(campaign, f"add Kael {game} {harm}", f"add Quill {game} {medic} {skill}")
    do(campaign, "option dice=table", "treat Quill for=Kael", "roll 47")
    for_the_gm = " ".join(map(entry_text, campaign.snapshot.journal))
    assert "Quill's" in for_the_gm and "rolled 47" in for_the_gm
    shown = all_that_players_get(campaign.snapshot)
    assert "Kael is helped by someone's" in shown
    assert not re.search("Quill|47|61|9D", shown)


def test_the_players_never_get_who_was_standing_or_who_won(campaign):
    do(campaign, "add Kael rt", "add Spy rt role=foe hidden=yes", "fight", "kill Kael", "peace")
    *_, ending = players_view(campaign.world, campaign.snapshot.journal).entries
    assert ending.topic == "peace"
    assert {name for name, value in ending.fact.values.items() if value} == {"rounds"}
    assert not ending.states


def test_a_games_new_field_and_new_fact_are_hidden_until_they_are_listed(monkeypatch):
    game = SYSTEMS["rt"]

    class Tainted(game.sheet, frozen=True, kw_only=True):
        corruption: int = 0

    def corrupt(context, who):
        context.record(who, "rt.corrupted")
        return replace(who, corruption=777)

    def status(context, who):
        return replace(game.status(context, who), tags=(f"Corruption {who.corruption}",))

    actions = (*game.actions, Action("corrupt", "Corrupt", "", corrupt))
    monkeypatch.setitem(SYSTEMS, "rt", replace(game, sheet=Tainted, actions=actions, status=status))
    forget_the_games_verbs()
    try:
        world, entries = play("add Cy rt"), []
        for order in (Act("corrupt", (1,)), Act("drain", (1,), ("agility", "5"))):
            world, written, *_ = apply(world, order)
            entries += written
    finally:
        forget_the_games_verbs()

    def seen(view):
        shown = view.members[0].details().status
        agility = next(each.value for each in shown.attributes if each.name == "agility")
        return shown.tags, agility, [each.fact.kind for each in view.entries]

    all_of_it = ("Corruption 777",), "25", ["rt.corrupted", "rt.drained"]
    assert seen(gm_view(world, entries)) == all_of_it
    assert seen(players_view(world, entries)) == (("Corruption 0",), "25", ["rt.drained"])


def test_all_that_is_listed_as_public_exists():
    listed = tomllib.loads(pkgutil.get_data("resources", "public.toml").decode())
    assert {*listed["announcements"], *listed["events"]} <= PHRASES.keys()
    assert set(listed["fields"]) <= set(Character.__struct_fields__)
    for key, game in listed["games"].items():
        assert set(game["events"]) <= PHRASES.keys()
        assert set(game["fields"]) <= set(SYSTEMS[key].sheet.__struct_fields__)


def test_a_squads_turn_is_named_in_the_plural(campaign):
    do(campaign, "option dice=players", "add Kael rt", "add Ork rt role=foe count=5 agility=99")
    do(campaign, "fight", "roll 4")
    view = players_view(campaign.world, campaign.snapshot.journal)
    assert view.turn_heading == "Round 1 · Orks' turn"
