"""Steps that a rule queues, each with an actor and a target."""

import pytest
from msgspec.structs import replace

from tests.support import do, forget_the_games_verbs, play, shown, told
from tracker.campaign import Campaign
from tracker.rules.model import HOUR, Dice, Purpose, Roll, fact
from tracker.rules.spec import Action, Argument, Event, People
from tracker.rules.systems import SYSTEMS


def shove(context, attacker, target_ids):
    total = context.roll(Roll(attacker.id, Purpose.TEST, fact("aif.check"), Dice(2)))
    context.record(attacker, "aif.check-passed")
    for target_id in target_ids * (total >= 7):
        context.queue("brace", attacker.id, target_id)
    return replace(attacker, damage=attacker.damage + 1)


def brace(context, target):
    holds = context.check(Roll(target.id, Purpose.TEST, fact("aif.consciousness"), Dice(2), 7))
    context.record(target, "aif.check-passed" if holds else "aif.check-failed")
    if not holds:
        context.queue("hit", context.actor_on(target).id, target.id, {"damage": "1D"})
    return target


def snore(context, character):
    context.queue("hit", character.id, 2, {"damage": "1"})
    return character


@pytest.fixture
def with_shoving(monkeypatch):
    """A.I.F. with a two-sided action, and with an hourly event of one character on another."""
    aif, snoring = SYSTEMS["aif"], Event(2, snore, lambda context, character: "snores")

    def schedule(context, character):
        snores = [(character.next_repeat(0, HOUR, 2), HOUR, snoring)]
        return aif.schedule(context, character) + snores * (character.name == "Snorer")

    whom = Argument("whom", "Whom", People())
    system = replace(
        aif,
        actions=(*aif.actions, Action("shove", "Shove", "", shove, (whom,))),
        follow_ups=(Action("brace", "Brace", "", brace),),
        schedule=schedule,
    )
    monkeypatch.setitem(SYSTEMS, "aif", system)
    monkeypatch.setitem(SYSTEMS, "a new key, so that the verbs are listed anew", system)
    forget_the_games_verbs()
    yield
    forget_the_games_verbs()


def test_two_characters_roll_in_turn_across_restarts_and_an_amendment(with_shoving, path):
    def after(*lines):
        with Campaign(path, create=True) as campaign:
            world = do(campaign, *lines).world
        return world.pending and world.roller, [each.damage for each in world.characters]

    assert after("option dice=table", "add Ana aif", "add Bo aif", "shove Ana Bo") == (
        "Ana",
        [0, 0],
    )
    assert after("roll 9") == ("Bo", [1, 0])
    assert after("amend Ana 8") == ("Bo", [1, 0])
    assert after("roll 3") == ("Bo", [1, 0])
    assert after("roll 4") == (None, [1, 4])
    assert after("amend Bo 12 back=2") == (None, [1, 0])
    assert after("undo", "amend Ana 2") == (None, [1, 0])


def test_the_gm_cannot_type_a_follow_up(with_shoving, campaign):
    with pytest.raises(Exception, match="is not a command"):
        do(campaign, "add Ana aif", "brace Ana")


def test_an_event_can_change_another_character_whose_own_events_then_follow(with_shoving):
    world = play("add Snorer aif", "add Bo aif base=100", "wait 25h")
    assert shown(world, "Bo")["stamina"] == 100 - 25 + 1


def test_stopping_the_clock_in_the_middle_of_an_effect_leaves_all_of_it_due():
    world = play("option dice=table", "add Kael rt")
    world = play('afflict Kael toxin every=1h each="hit 1 direct" test=toughness', world=world)
    world = play("wait 2h", "stop", world=world)
    assert (shown(world, "Kael")["wounds"], shown(world, "Kael")["next_in"]) == (10, 0)
    assert shown(play("next", "roll 1", world=world), "Kael")["wounds"] == 9


def test_a_second_medic_passes_over_a_patient_whom_the_first_has_seen_to():
    world = play("add Doc rt medicae=999 count=2", "add Kael rt damage=9")
    assert sum("first aid." in each for each in told(world, 'treat "Doc 1","Doc 2" for=Kael')) == 1
