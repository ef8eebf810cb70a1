"""No secret is in any byte that a phone is sent, in seeded random games of all three systems."""

import dataclasses
import os
import random
import re
from contextlib import suppress
from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from tests.phones_support import Host
from tests.random_play import (
    ADJUSTMENTS,
    ARMING,
    ATTACKS,
    DEFINING,
    EVERY_ACTION,
    PARTY,
    TARGETS,
    after_line,
)
from tests.support import play
from tracker.amending import Spend, amend
from tracker.phones.board import BoardMaker, recap_text
from tracker.phones.desk import Desk, refusal_for_a_phone
from tracker.phones.messages import (
    AnswerRoll,
    AskToAttack,
    AskToRest,
    AskToRoll,
    Decline,
    EndTurn,
    SpendPoint,
    WantRecap,
)
from tracker.phones.screens import RecapText, Reply
from tracker.players_card import players_cards
from tracker.recap import chapter, everything, tell_recap
from tracker.rules.engine import apply
from tracker.rules.text import Refused
from tracker.store import Snapshot
from tracker.views.players import players_view
from tracker.views.secret_rolls import is_hidden

GAMES = int(os.environ.get("WINDED_GAMES", 9))
MARK = re.compile(r"(?i)hush|(?<![\d.,])(7[4-9]|8[0-3])\d\b")
"""Every secret name has `hush` in it, and every secret number is near 777."""
SETUP = (
    'define Hush-gift secret=yes mod="+2 optional; +1 on damage" when=attack,turn,hurt note=hush',
    'define Knack mod="+1 optional" when=attack,turn,hurt,critical note=hush',
    'define Hush-hide mod="-1 on being-hit" when=hurt note=hush',
    'define hush-curse mod=-777 secret=yes every=1h test=50% fail="hit 1 direct" lasts=5h',
    'table Hush-lore 1d10 "1-5 hush. => tire" "6+ hush. => afflict hush-mark lasts=1d5r"',
    'set all abilities="Hush-gift, Knack" notes=hush',
    "set Cy,Ed fate=3 medicae=60 skills=Dodge wounds=30 water=yes food=yes",
    "set Ana character-points=9 fatigue=none",
    "set Di about=hush",
    'add Raider rt role=foe count=2 wounds=777 ws=777 weapons="Hushblade (1d10 R; Toxic)"',
    'add Trooper d6 role=foe count=2 character-points=777 weapons="Hushgun (3D)"',
    'add Brute aif role=foe base=777 duck=777 parry=777 weapons="Hushclaw (1D, melee)"',
    "set foes abilities=Hush-hide notes=hush about=hush",
    *(f"add Hushspy-{it} {it} role=foe hidden=yes count=2" for it in ("rt", "d6", "aif")),
    *(f"add Hushpal-{it} {it} role=npc hidden=yes" for it in ("rt", "d6", "aif")),
    "add Hushtwin rt hidden=yes",
    "add Hushwave rt role=foe count=2",
    "prepare Hush-wave Hushwave",
)
SECRET_LINES = (
    *("attack {} foes using=Hush-gift", "check {} willpower using=Hush-gift", "secret hush"),
    *("afflict {} hush-curse", "cure {} hush-curse", "wait 2h", "travel all 1d", "recover {}"),
    "afflict {} hush-sleep out=yes secret=yes lasts=1h",
    "afflict {} hush-grip cannot=act,react secret=yes lasts=2r",
    'afflict {} hush-seed secret=yes lasts=1m then="afflict hush-bloom mod=-777 lasts=1d5h"',
    'afflict {} hush-ague secret=yes every=1h test="toughness -777" stacks=yes',
    'afflict {} hush-itch secret=yes every=1h test="stamina 777" fail=tire',
    'afflict {} hush-dream secret=yes every=1h lasts=3h each="draw Hush-lore"',
    *("afflict {} hush-luck secret=yes mod=+1", "afflict foes hush-ward secret=yes mod=+1"),
    *("counter {} hush 777 secret=yes daily=-4", "counter {} ore +1 note=hush", "draw Hush-lore"),
    *("counter Cy Gun 777 secret=yes", "party-counter hush +1d5 secret=yes daily=-3"),
    *("counter Raider shells 777", "timer Hush 1h secret=yes every=3h", "group {} Hush"),
    *("timer Horn 9d begins=Hush-wave secret=no", "timer Owl 1h draw=Hush-lore"),
    *("treat Cy for=Raider", "treat Ana for=Trooper", "treat Flo for=Brute", "hit foes 3"),
    *("treat Hushpal-rt for=Cy", "treat Hushpal-d6 for=Ana", "treat Cy for=Hushtwin"),
    *("attack Cy Hushspy-rt", "attack Ana Hushspy-d6", "attack Flo Hushspy-aif", "kill Hushtwin"),
    *("attack Ed foes", "attack Ana foes with=mine", "board Hushpal-d6 Bo", "hit Hushspy-rt 777"),
)
FIGHTING_LINES = (
    *("fight", "turn", "turn", "turn", "initiative Cy 99", "initiative Ana 99", "board Ana Bo"),
    *("attack Raider Cy,Ed", "attack Trooper Ana", "attack Trooper Bo", "attack Brute Flo"),
    *("attack Cy Raider", "attack Ana Trooper", "attack Flo Brute", "initiative Flo 99"),
    *("test party agility", "check party willpower", "heal party 9", "initiative Raider 777"),
)


def keeps_its_secrets(world, word):
    """Return whether the GM has shown the players nobody who is marked."""
    marked = (each for each in world.characters if each.name.casefold().startswith(word))
    return all(map(is_hidden, marked))


class Table:
    """A seeded game, with a phone for every character, even those whom none may hold."""

    def __init__(self, seed, word="hush"):
        self._chance, self._word = random.Random(seed), word
        dice = ("players", "table", "players", "auto")[seed % 4]
        setup = (*SETUP, *["fight"] * (seed % 3 > 0), f"option dice={dice}")
        world = play(*PARTY, *DEFINING, *ARMING, seed=seed)
        self.snapshot = Snapshot(world)
        if seed % 3:  # Each system's PC has the first turn in some games.
            setup += (f"initiative {('Ana', 'Cy', 'Flo')[seed // 3 % 3]} 99",)
        for line in setup:
            self.snapshot = after_line(self.snapshot, self._reworded(line))
        held = replace(self.snapshot.world, held_ids=(2, 4, 7))
        self.snapshot = dataclasses.replace(self.snapshot, world=held)
        self.desk, self._boards = Desk(self.snapshot), BoardMaker()
        self.line, self.refusals = "", []

    @property
    def ids(self):
        return [each.id for each in self.snapshot.world.characters]

    def play(self, length):
        """Yield the board after each change that the GM or a phone makes."""
        for _ in range(length):
            board = self.board()
            yield board
            self.refusals = []
            for message in self._messages(board):
                self._send(message)
            self._take_a_line()

    def board(self):
        view, cards = players_view(self.snapshot.world), players_cards(self.snapshot)
        return self._boards.board(view, cards, self.desk.offers(self.ids))

    def recaps(self):
        return [
            recap_text(tell_recap("Dust", self.snapshot, section, for_players=True))
            for section in (chapter(self.snapshot), everything(self.snapshot))
        ]

    def _reworded(self, line):
        return line.replace("hush", self._word).replace("Hush", self._word.capitalize())

    def _take_a_line(self):
        chance = self._chance
        lines = chance.choice((EVERY_ACTION, ATTACKS, *[SECRET_LINES, FIGHTING_LINES] * 3))
        if self.snapshot.world.agenda:
            answers = ("roll", "roll", "roll", "roll all", "stop")
            lines = answers if chance.random() < 0.8 else (*ADJUSTMENTS, "adjust Hush-gift")
        self.line = self._reworded(chance.choice(lines).format(chance.choice(TARGETS)))
        with suppress(Refused):
            self._go_on_to(after_line(self.snapshot, self.line))

    def _go_on_to(self, snapshot):
        if keeps_its_secrets(snapshot.world, self._word) and len(snapshot.journal) < 1500:
            self.snapshot = snapshot
            self.desk.follow(snapshot)

    def _messages(self, board):
        """Yield some of what the players could tap, with totals that no dice can show too."""
        chance = self._chance
        for key, seat in board.seats.items():
            view, ticket = seat.view, lambda kind, seat=seat: seat.tickets.get(kind, "")
            messages = [
                AskToRoll(key, ticket("ask"), chance.choice((*view.traits, "nothing"))),
                AskToRest(key, ticket("ask"), chance.choice(("resting", "sleeping", "active"))),
                SpendPoint(key, ticket("spend"), chance.choice((None, "3", "9999"))),
                EndTurn(key, ticket("turn")),
            ]
            if view.roll:
                yield AnswerRoll(key, ticket("roll"), "-9999")
                totals = (None, "7", "95")
                messages = [AnswerRoll(key, ticket("roll"), each) for each in totals]
                messages.append(Decline(key, ticket("roll")))
            if view.attack:
                weapon, target = map(chance.choice, (view.attack.weapons, view.attack.targets))
                mode = chance.choice(weapon.modes).key if weapon.modes else ""
                yield AskToAttack(key, ticket("ask"), weapon.name, target.key, mode)
            if view.roll or chance.random() < 0.3:
                yield chance.choice(messages)

    def _send(self, message):
        try:
            if action := self.desk.read(message, [message.character]):
                self._go_on_to(self._after(*action))
        except Refused as refusal:
            self.refusals.append(refusal_for_a_phone(refusal))

    def _after(self, request, words):
        if isinstance(request, Spend):
            return amend(self.snapshot, request, words).snapshot
        return self.snapshot.after(apply(self.snapshot.world, request), words)


def encoded(board, *more):
    """Return all the bytes as text, apart from the tickets, which are random."""
    seats = {
        key: replace(seat, tickets=dict.fromkeys(seat.tickets, ""))
        for key, seat in board.seats.items()
    }
    return msgspec.json.encode((replace(board, seats=seats), *more)).decode()


def marks_in(text):
    return [text[max(0, it.start() - 80) : it.end() + 40] for it in MARK.finditer(text)]


def all_that_is_sent(table, length):
    for number, board in enumerate(table.play(length), 1):
        yield board, encoded(board, table.refusals, table.recaps() if number % 15 == 0 else ())


def test_no_marked_secret_is_in_a_board_a_recap_or_a_refusal():
    seen = set()
    for seed in range(GAMES):
        table = Table(seed)
        for board, text in all_that_is_sent(table, 60):
            assert not marks_in(text), (seed, table.line)
            for key, seat in board.seats.items():
                system, view = table.snapshot.world.character(key).system, seat.view
                shown = {
                    "roll": view.roll and view.roll.working,
                    "secret roll": view.roll and not view.roll.working,
                    "last roll": view.last_roll,
                    "attack": view.attack,
                    "request": seat.request,
                    "refusal": table.refusals,
                }
                seen |= {(system, what) for what, value in shown.items() if value}
    unreached = set(product(("d6", "rt", "aif"), shown)) - seen
    assert not unreached, "The games must reach every part of a seat in every system."


@pytest.mark.parametrize("seed", range(GAMES // 3))
def test_other_names_for_the_secrets_change_no_byte(seed):
    games = (all_that_is_sent(Table(seed, word), 45) for word in ("hush", "huntsmanship"))
    for (_, text), (_, other) in zip(*games, strict=True):
        assert text == other


def with_other_secrets(world):
    """Return the world with other values for what is secret. Nobody rises or falls by it."""

    def counters(owned):
        return tuple(replace(it, value=it.value + 5) if it.secret else it for it in owned)

    def sheet(who):
        effects = tuple(
            replace(it, parts=it.parts | {"mod": "-2"}, ends=it.ends and it.ends + 60)
            if it.secret
            else it
            for it in who.effects
        )
        who = replace(who, notes="other", effects=effects, counters=counters(who.counters))
        if who.role != "foe" and not is_hidden(who):
            return who
        numbers = {"ws", "armour", "dexterity", "duck"} & set(who.__struct_fields__)
        more = {name: getattr(who, name) + 3 for name in numbers}
        return replace(who, weapons=(), abilities=(), counters=(), **more)

    return replace(
        world,
        characters=tuple(map(sheet, world.characters)),
        party_counters=counters(world.party_counters),
        timers=tuple(each for each in world.timers if not each.secret),
        tables={},
        seed=world.seed + 1,
    )


@pytest.mark.parametrize("seed", range(GAMES // 3))
def test_other_values_for_the_secrets_change_no_byte(seed):
    def sent(snapshot):
        view, offers = players_view(snapshot.world), Desk(snapshot).offers(table.ids)
        return encoded(BoardMaker().board(view, players_cards(snapshot), offers))

    table = Table(seed)
    for _ in table.play(45):
        if not (real := table.snapshot).world.pending:
            other = Snapshot(with_other_secrets(real.world), real.journal, real.undo, real.redo)
            assert sent(real) == sent(other), table.line


@pytest.mark.parametrize("modifier", ["+1", "+3D", "-2D"])
@pytest.mark.parametrize("total", ["2", "12", "40"])
def test_no_typed_total_tells_anything_of_secret_dice(modifier, total):
    curse = f"afflict A curse secret=yes mod={modifier}"
    desk = Desk(
        Snapshot(play("add A d6", "option dice=table wild-die=off", curse, "check A dodge"))
    )
    with pytest.raises(Refused, match=r"^Only the GM knows these dice\."):
        desk.read(AnswerRoll(1, desk.offers([1])[1].tickets["roll"], total), [1])


def test_no_marked_secret_is_in_any_byte_that_a_real_phone_receives():
    table, tickets = Table(1), set()
    with Host(board=table.board()) as host:
        waiting, phone = host.phone(), host.seated_phone(1)
        host.sharing.hold(phone.id, table.ids)
        for number, board in enumerate(table.play(15)):
            tickets.update(it for seat in board.seats.values() for it in seat.tickets.values())
            host.sharing.show(board)
            phone.send(WantRecap())
            refusal = Reply(refusal=" ".join(table.refusals))
            answer = refusal if number % 10 else table.recaps()[0]
            host.sharing.reply(host.next_received().connection, answer)
            phone.expect(Reply | RecapText)
        phone.wait_for_screen(lambda screen: screen.party == board.party)
        waiting.catch_up()
    text = "\n".join((*phone.heard, *waiting.heard))
    for each in (*tickets, phone.secret, phone.code):
        text = text.replace(each, "")
    assert "Raider" in text and '"recap"' in text and '"lobby"' in text
    assert not marks_in(text)
