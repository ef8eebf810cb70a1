"""With five phones, what is left for the GM to do in a real fight and on a real trek."""

from collections import Counter

from tests.parties import ASH_WASTE
from tests.support import do
from tests.ui.phone_room import Room
from tracker.campaign import Campaign
from tracker.phones.messages import AskToAttack, EndTurn
from tracker.rules.model import DAY


def open_with(gm, path, *scene):
    with Campaign(path, create=True) as campaign, campaign.all_or_nothing(11):
        do(campaign, *ASH_WASTE, *scene)
    return gm.start(path).press("Esc")


def answer_or_continue(gm):
    assert gm.gestures < 100, gm.cards
    if gm.world.pending:
        gm.press("Return")
    else:
        gm.click(gm.parts.cards.go_on)


def go_on(gm, room):
    """The players answer their rolls. The GM answers any others, and goes on after each halt."""
    while room.answer_every_roll().gm.world.agenda:
        answer_or_continue(gm)


def take_a_players_turn(gm, room, name):
    offer = room.settle().seat(name).view.attack
    weapon = offer.weapons[0]
    mode = weapon.modes[-1].key if weapon.modes else ""
    room.send(name, "ask", AskToAttack, weapon.name, offer.targets[0].key, mode)
    go_on(gm.press("F8"), room)
    room.send(name, "turn", EndTurn)


def take_the_gms_turn(gm, room, targets):
    for target in targets:
        gm.click_row(next(row for row, text in enumerate(gm.rows) if target in text))
    go_on(gm.go(), room)
    gm.press("Space")


def test_a_whole_round_takes_the_gm_at_most_25_gestures(stranger, path, monkeypatch):
    gm = open_with(stranger, path, 'begin "Night raid"', "roll all")
    room, gm.gestures = Room(gm, monkeypatch), 0
    start, able_ids = len(gm.session.journal), set()
    targets = {
        "Armsman": ("Ork Boy", "Skarzag"),
        "Ork Boy": ("Vance", "Strake", "Thorne", "Kappa", "Callow"),
        "Nob Skarzag": ("Strake",),
    }
    while gm.world.fight.round == 1:
        fighter = gm.world.character(gm.world.fight.turn)
        able_ids.update(gm.session.selection)
        if fighter.role == "pc":
            take_a_players_turn(gm, room, fighter.name)
        else:
            take_the_gms_turn(gm, room, targets[fighter.squad or fighter.name])
        go_on(gm, room)
        assert gm.world.fight.turn != fighter.id, gm.cards
    entries = list(gm.session.journal.since(start))
    attacker_ids = {who.id for it in entries if it.fact.kind == "attacks" for who in it.subjects}
    assert attacker_ids == able_ids
    assert len(attacker_ids) >= 19
    assert sum(each.result.from_phone for it in entries for each in it.rolls) >= 8
    assert gm.gestures <= 25


def test_a_day_of_the_trek_takes_the_gm_at_most_2_gestures(stranger, path, monkeypatch):
    gm = open_with(stranger, path)
    room = Room(gm, monkeypatch)
    gm.given("travel allies 9d climate=heat shifts=3 watch=party forage=Dorran,Nives")
    gestures_by_day = Counter()
    while room.answer_every_roll().gm.world.agenda:
        gestures_by_day[(gm.world.elapsed - 1) // DAY] += 1
        answer_or_continue(gm)
    assert (gm.world.elapsed, gm.gestures) == (9 * DAY, gestures_by_day.total())
    assert sum(each.result.from_phone for it in gm.session.journal for each in it.rolls) > 9 * 5
    assert max(gestures_by_day.values()) <= 2
