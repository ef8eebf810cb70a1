"""Phones whose messages come late, twice or out of order, a GM who types too, undo and restarts.

No character gives the same total twice, so the journal shows where each answer went.
"""

import random
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import pytest

from tests.tracker.phones.table import Table
from tracker.language import parse_line
from tracker.phones.messages import AnswerRoll, SpendPoint
from tracker.phones.requests import PhoneRefused
from tracker.rules.model import Answer, Plan
from tracker.rules.queries import early_result, rolls_owed
from tracker.rules.text import Refused

NAMES = ("Ann", "Bob", "Cyd")
SCENE = ("option dice=players", *(f"add {name} rt toughness=40 fate=9" for name in NAMES))


class Sent(NamedTuple):
    message: AnswerRoll | SpendPoint
    era: int
    """How many undos, redos and restarts came before it was written."""
    totals: tuple[int, ...]
    """The character's totals at that time."""
    roll: object


class Game:
    def __init__(self, seed):
        self.random, self.table = random.Random(seed), Table(*SCENE, seed=seed)
        self.in_the_air, self.era, self.counts = [], 0, Counter()
        self.unused = {name: self.random.sample(range(41, 101), 60) for name in NAMES}

    def totals(self):
        return {name: tuple(self.table.totals(name)) for name in NAMES}

    def owed(self, name):
        world, key = self.table.world, self.table.id_of(name)
        rolls = (it for it in rolls_owed(world) if not early_result(world, it))
        return next((each for each in rolls if each.character_id == key), None)

    def new_total(self, name):
        self.unused[name].append(total := self.unused[name].pop(0))
        return total

    def call_for_tests(self, name):
        who = ",".join(self.random.sample(NAMES, self.random.randint(1, 3)))
        order = parse_line(self.table.world, f"test {who} toughness")
        self.table.do(Plan((order,) * self.random.randint(1, 2)))

    def gm_types(self, name):
        if roll := self.owed(name):
            early = None if roll == self.table.world.pending.roll else roll
            self.table.do(Answer(self.new_total(name), early=early))

    def gm_adjusts(self, name):
        self.table.gm("adjust -10")

    def gm_amends(self, name):
        before = self.totals()
        self.table.gm(f"amend {name} {self.new_total(name)}")
        assert self.totals() | {name: None} == before | {name: None}

    def gm_goes_back(self, name):
        self.table.gm(self.random.choice(("undo", "undo", "redo")))
        self.era += 1

    def restart(self, name):
        self.table.restart()
        self.era += 1

    def phone_writes(self, name):
        tickets, roll = self.table.offer(name).tickets, self.owed(name)
        assert ("roll" in tickets) == bool(roll)
        for kind, message in (("roll", AnswerRoll), ("spend", SpendPoint)):
            if kind in tickets and (kind == "roll" or self.random.random() < 0.3):
                written = self.table.write(name, kind, message, str(self.new_total(name)))
                self.in_the_air.append(Sent(written, self.era, self.totals()[name], roll))

    def message_arrives(self, _):
        if not self.in_the_air:
            return
        sent = self.random.choice(self.in_the_air[-4:])
        if self.random.random() < 0.7:  # Otherwise it will come again.
            self.in_the_air.remove(sent)
        name, before = self.table.world.character(sent.message.character).name, self.totals()
        is_an_answer, roll = isinstance(sent.message, AnswerRoll), self.owed(name)
        is_current = sent.era == self.era and len(sent.totals) == len(before[name])
        try:
            self.table.send(sent.message)
        except PhoneRefused:
            assert not (is_an_answer and is_current and roll == sent.roll), "A roll was lost."
            assert self.totals() == before
            self.counts["refused"] += 1
            return
        assert is_current, "It was used for another roll than its own."
        added = Counter(self.totals()[name]) - Counter(before[name])
        assert list(added.elements()) == [int(sent.message.total)]
        assert len(self.totals()[name]) == len(before[name]) + is_an_answer
        assert self.totals() | {name: None} == before | {name: None}
        assert not is_an_answer or roll == sent.roll
        self.counts["answers" if is_an_answer else "points"] += 1

    def play(self, steps):
        moves = {
            self.call_for_tests: 4,
            self.gm_types: 3,
            self.gm_adjusts: 0.5,
            self.gm_amends: 0.5,
            self.gm_goes_back: 1,
            self.restart: 0.2,
            self.phone_writes: 8,
            self.message_arrives: 8,
        }
        for move in self.random.choices(list(moves), list(moves.values()), k=steps):
            with suppress(Refused):
                move(self.random.choice(NAMES))


@pytest.mark.parametrize("seed", range(12))
def test_no_roll_is_lost_or_counted_twice(seed):
    game = Game(seed)
    game.play(250)
    assert min(game.counts["answers"], game.counts["refused"]) > 3
