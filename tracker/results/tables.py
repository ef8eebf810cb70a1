"""Sorts an order's entries into a headline, rows and notes."""

from collections.abc import Collection, Hashable, Iterable, Mapping

from tracker.results.amendments import amendment_card, brief_amendment
from tracker.results.attacks import ATTACK_ROLLS, attack_headline, lead_entry
from tracker.results.card import CardCell, CardLine, ResultCard
from tracker.results.draws import (
    DRAWN,
    DRAWN_FOR_NOBODY,
    drawn_line,
    draws_among,
    draws_headline,
    nobodys_card,
    with_the_outcome_first,
)
from tracker.results.reading import OrderEntries, is_a_move, is_harm, items_of, name_of_test
from tracker.results.rows import GRAVE_TRENDS, HARMFUL_TRENDS, TRENDS, RowDraft, who_is
from tracker.results.sentences import headline_sentence, note_sentence, with_levels_added_up
from tracker.rules.model import Entry, Purpose, RollRecord, fact
from tracker.rules.spec import number_of, without_number
from tracker.rules.text import capitalized, unhyphenated
from tracker.rules.wording import news_groups, say

_DEFENCES = {"dodge": "result.dodge", "parry": "result.parry", "duck": "result.duck"}
_COLUMNS = (
    *("result.zone", "result.roll", "result.needed", "result.hits", *_DEFENCES.values()),
    *("result.defence", "result.escape", "result.damage", "result.resist", "result.ignite"),
    "result.other-roll",
)
_COLUMN_OF_TEST = {"rt.flame": "result.escape", "rt.catching-fire": "result.ignite"}
_COLUMN_OF_PURPOSE = {
    Purpose.WEAPON: "result.damage",
    Purpose.DAMAGE: "result.damage",
    Purpose.RESISTANCE: "result.resist",
}
_MOST_ATTACK_ROLLS = 5
"""A row with more shows only how many hit. The card's details have every roll."""
_CONSCIOUSNESS = ("aif.stays-conscious", "aif.loses-consciousness")
_ORDERING = ("initiative", "turn")
_CHANGES = frozenset(
    """d6.tires d6.strains d6.recovers d6.healed d6.wound-mends d6.wound-worsens rt.level-gained
    rt.level-rested-off rt.last-level-rested-off rt.full-sleep rt.poor-night rt.healed aif.healed
    aif.repaired aif.heals-naturally rt.wastes""".split()  # noqa: SIM905
)
"""The kinds of fact that tell a change of fatigue or health, which a row's outcome sums up."""


def table_of(order: OrderEntries) -> ResultCard:
    if order.kind == "amendment":
        return amendment_card(*next(iter(order.entries.items())))
    if [each.fact.kind for each in order.entries.values()] == [DRAWN_FOR_NOBODY]:
        return nobodys_card(order)
    table = _CardDraft(order)
    if order.kind in ("attack", "hit"):
        return table.attack()
    if order.kind in ("time", "trip"):
        return table.passing_time()
    if order.kind == "test":
        return table.group_test()
    is_a_draw = next(iter(order.entries.values())).fact.kind == DRAWN
    return with_the_outcome_first(table.card(), order) if is_a_draw else table.card()


class _CardDraft:
    """The headline and the rows take the entries that they tell. The rest become the notes."""

    def __init__(self, order: OrderEntries) -> None:
        self._order, self._left = order, dict(order.entries)
        self._drafts: dict[int | str, RowDraft] = {}
        self._ids = {it.name: it.id for each in self._left.values() for it in each.subjects}
        self._pcs = {
            it.id for each in self._left.values() for it in each.subjects if it.role == "pc"
        }
        self._in_columns: set[int] = set()
        """The entries whose rolls are in a row, even if a note tells what came of them."""
        self._criticals: dict[int, CardLine] = {}

    def attack(self) -> ResultCard:
        entries = self._order.entries
        for name in (it for each in entries.values() for it in items_of(each.fact, "targets")):
            self._row(self._ids.get(say(name), say(name)), say(name))
        self._add_rows(each for each in entries.values() if is_harm(each))
        announcement, *rest = entries.values()
        steps, is_announced = (
            [each for each in rest if each.in_attack],
            self._order.kind == "attack",
        )
        leads = (announcement, lead_entry(announcement, steps)) if is_announced else ()
        told = tuple(at for at, each in entries.items() if any(each is it for it in leads))
        headline = CardLine("", "", self._order.roll_cells(told), told)
        blast: dict[str, list[CardCell]] = {}
        jammed = {each.subject for each in entries.values() if each.fact.kind == "attack-jams"}
        for at, entry in entries.items():
            values, targets = entry.fact.values, items_of(entry.fact, "targets")
            blast = {} if targets else blast
            for name in map(say, targets) if entry.fact.kind == "attack-grazes" else ():
                self._drafts[self._ids.get(name, name)].is_grazed = True
            if at in headline.entries:
                del self._left[at]
            elif entry.fact.kind in ATTACK_ROLLS and len(targets) == 1:
                row = self._drafts[self._ids.get(say(targets[0]), say(targets[0]))]
                row.attack += 1
                self._put_rolls(row, at)
                row.hits += int(say(values["hits"]))
                row.cells["result.hits"] = [CardCell(say(fact("result.hit-count", count=row.hits)))]
                if entry.fact.kind != "attack-jams":
                    row.entries[at] = self._left.pop(at)
            elif entry.subject in jammed and _is_a_jam_condition(entry):
                headline = headline._replace(entries=(*headline.entries, at))
                del self._left[at]
            elif entry.fact.kind == "blast-damage":
                zone, damage = CardCell(say(values["zone"])), self._order.roll_cells([at])
                blast = {"result.zone": [zone], "result.damage": list(damage)}
                headline = headline._replace(entries=(*headline.entries, at))
                del self._left[at]
            elif entry.subject and entry.subject.id in self._drafts:
                self._read_blow(self._drafts[entry.subject.id], at, blast)
        for row in self._drafts.values():
            if len(row.cells["result.roll"]) > _MOST_ATTACK_ROLLS:
                row.drop_attack_rolls()
        self._drop_what_a_fall_tells()
        if not is_announced:
            text = self._gravest(TRENDS) or say(fact("result.nobody-is-hurt"))
            return self.card(headline._replace(text=text), "no-harm")
        is_a_duel = announcement.subject and len(self._drafts) == 1
        outcome = self._gravest(GRAVE_TRENDS if is_a_duel else HARMFUL_TRENDS)
        text = attack_headline(announcement, steps, outcome)
        pending = self._order.snapshot and self._order.snapshot.world.pending
        if pending and (awaited := self._drafts.get(pending.roll.character_id)):
            awaited.is_awaited = True
        card = self.card(headline._replace(text=text), "result.waiting" if pending else "no-harm")
        return card._replace(caption=", ".join(map(say, items_of(announcement.fact, "weapons"))))

    def _drop_what_a_fall_tells(self) -> None:
        """Make no notes of the rolls to stay conscious of someone who is down in the end."""
        for at, entry in list(self._left.items()):
            if entry.fact.kind in _CONSCIOUSNESS and entry.subject:
                row = self._drafts.get(entry.subject.id)
                if row and "down" in row.changes():
                    row.entries[at] = self._left.pop(at)

    def _read_blow(self, row: RowDraft, at: int, blast: Mapping[str, list[CardCell]]) -> None:
        """Read an entry about a target: a reaction, a hit, or something that follows from one."""
        entry = self._order.entries[at]
        values, is_reaction = entry.fact.values, _is_a_reaction(entry)
        for column, cells in blast.items() if "harm" in values else ():
            row.cells[column] += cells
        if is_reaction or "harm" in values or all(it.passed is not None for it in entry.rolls):
            self._put_rolls(row, at)
        row.avoided += count if isinstance(count := values.get("cancelled"), int) else 0
        row.reacted_to += count if is_reaction and isinstance(count := values.get("of"), int) else 0
        self._read(row, at, is_told=is_reaction)

    def group_test(self) -> ResultCard:
        tests = self._order.tests
        for who, record in tests.items():
            row, degrees = self._row(who.id, who.name), record.degrees
            row.failure = 0 if record.passed else 1 + degrees
            row.verdict = CardCell(say(fact("result.verdict", passed=record.passed, by=degrees)))
        for at, entry in self._order.entries.items():
            if entry.subject in tests and entry.subject:
                row, record = self._drafts[entry.subject.id], tests[entry.subject]
                if is_the_test := any(each is record for each in entry.rolls):
                    self._put_rolls(row, at, record)
                says_no_more = entry.fact.values.keys() <= {"trait", "ordeal"}
                self._read(row, at, is_told=is_the_test and says_no_more)
        failed = sum(not each.passed for each in tests.values())
        text = fact("result.tested", test=name_of_test(tests), failed=failed, count=len(tests))
        tested, fallen = say(text, plural=failed != 1), self._gravest(GRAVE_TRENDS)
        return self.card(CardLine(fallen or tested))._replace(caption=tested if fallen else "")

    def passing_time(self) -> ResultCard:
        entries = self._order.entries
        moves = {at: each for at, each in entries.items() if is_a_move(each)}
        self._add_rows(moves.values())
        self._add_rows(each for each in entries.values() if is_harm(each) or each.vitals_before)
        tests: dict[RowDraft, list[tuple[int, RollRecord]]] = {}
        for at, entry in entries.items():
            if entry.subject and (row := self._drafts.get(entry.subject.id)):
                self._read(row, at, is_told=entry.kind == "routine" and not entry.topic)
                rolls = () if entry.in_attack else entry.rolls
                for record in (it for it in rolls if it.passed is not None):
                    tests.setdefault(row, []).append((at, record))
        caption = self._put_tests(tests) if self._order.kind == "time" else ""
        outcome, seconds = self._gravest(TRENDS), self._order.seconds
        has_alarm = any(each.kind == "alarm" for each in self._left.values())
        if self._ends_with_a_timer() or (not outcome and (has_alarm or not moves or not seconds)):
            return self.card()._replace(caption=caption)
        told = tuple(moves)[:1]
        for at in told:
            del self._left[at]
        if not outcome:
            text = say(fact("result.passed", seconds=seconds))
        else:
            seconds = seconds if moves and not self._gravest(GRAVE_TRENDS) else 0
            slept = bool(seconds) and self._only_sleepers_changed(moves.values())
            text = say(fact("result.after", outcome=outcome, seconds=seconds, slept=slept))
            if cause := self._only_cause():
                text = say(fact("result.caused", cause=capitalized(unhyphenated(cause)), text=text))
        return self.card(CardLine(text, entries=told))._replace(caption=caption)

    def _ends_with_a_timer(self) -> bool:
        """Return whether a timer rang at the very end, and nothing graver happened."""
        end = max(each.elapsed for each in self._order.entries.values())
        rung = (each.elapsed for each in self._left.values() if each.fact.kind == "timer-rings")
        return end in rung and not self._gravest(GRAVE_TRENDS)

    def _only_cause(self) -> str:
        """Return the condition that brought about every change, if one did."""
        changed = (row for row in self._drafts.values() if row.changes())
        causes = {each.cause for row in changed for each in row.entries.values()}
        return causes.pop() if len(causes) == 1 else ""

    def _put_tests(self, tests: Mapping[RowDraft, list[tuple[int, RollRecord]]]) -> str:
        """Give each row a roll of the test that last changed them, or of their last test.

        Return the test's name if it is the same for all. Otherwise each row names its own.
        """
        names = {}
        for row, made in tests.items():
            telling = [it for it in made if self._order.entries[it[0]].vitals_before] or made
            kind = telling[-1][1].roll.reason.kind
            alike = [it for it in made if it[1].roll.reason.kind == kind]
            at, record = row.choose_test(alike)
            self._put_rolls(row, at, record)
            names[row] = say(record.roll.reason)
        if len(distinct := set(names.values())) == 1:
            return distinct.pop()
        for row, name in names.items():
            row.remarks.insert(0, CardCell(name))
        return ""

    def _only_sleepers_changed(self, moves: Iterable[Entry]) -> bool:
        asleep = {it.id for each in moves if each.fact.kind == "sleeps" for it in each.subjects}
        is_one_sleep = self._order.kind == "time"
        return is_one_sleep and all(
            key in asleep for key, it in self._drafts.items() if it.changes()
        )

    def card(
        self, headline: CardLine | None = None, nothing: str = "result.no-change"
    ) -> ResultCard:
        """Return the card. By default, its headline is an alarm or else the first news."""
        first = next(iter(self._order.entries.values()))
        is_a_draw = headline is None and first.fact.kind == DRAWN
        self._read_draws(say(first.fact.values["table"]) if is_a_draw else "")
        self._left = with_levels_added_up(self._left)
        is_only_drawing = first.fact.kind == DRAWN or not self._left
        if headline is None and is_only_drawing and any(it.drawn for it in self._drafts.values()):
            headline = CardLine(draws_headline(self._order.entries.values()))
        groups: dict[Hashable, list[int]] = {}
        for at, entry in self._left.items():
            groups.setdefault(entry.event_key, []).append(at)
        notes = {key: self._note(places) for key, places in groups.items()}
        if headline is None:
            news = [each[0] for each in news_groups(self._left.values())] or [*self._left.values()]
            lead = max(news, key=lambda each: each.kind == "alarm", default=None)
            unchanged = CardLine(say(fact("result.nothing-changes")))
            headline = notes.pop(lead.event_key) if lead else unchanged
            alike = [self._left[at] for at in headline.entries]
            headline = headline._replace(text=headline_sentence(alike, headline.text))
            if lead and notes and all(it.topic in _ORDERING for it in self._left.values()):
                notes = {lead.event_key: headline, **notes}
                notes = {key: note._replace(tone="") for key, note in notes.items()}
                headline = CardLine(say(fact("result.initiative")))
            if not (lead and lead.kind in ("note", "chapter")):
                headline = headline._replace(text=headline.text.removesuffix("."))
        alarms = [each for each in self._order.entries.values() if each.kind == "alarm"]
        urgent = {each.event_key for each in alarms}
        order = sorted(notes, key=lambda it: (it not in urgent, notes[it].tone == "muted"))
        drafts = sorted(_with_squads_in_order(self._drafts.values()), key=RowDraft.gravity)
        if self._order.kind in ("time", "trip"):
            drafts.sort(key=RowDraft.precedence)
        elif self._order.kind == "test":
            drafts.sort(key=lambda each: not (each.is_pc and each.failure))
        columns = [each for each in _COLUMNS if any(row.cells[each] for row in drafts)]
        return ResultCard(
            self._order.kind,
            headline,
            tuple(say(fact(each)) for each in columns),
            tuple(each.finished(columns, nothing) for each in drafts),
            (*self._criticals.values(), *(notes[each] for each in order)),
            is_alarm=any(who.role != "foe" for each in alarms for who in each.subjects),
        )

    def _read_draws(self, named_table: str) -> None:
        """Put each drawn row under its character, in place of a note to look a critical up."""
        entries = self._order.entries
        for at, done in draws_among(entries):
            who = entries[at].subjects[0]
            row, line = self._row(who.id, who.name), drawn_line(self._order, at, done, named_table)
            row.drawn.append(line)
            self._criticals.pop(at - 1, None)
            for each in (at, *done):
                if each in self._left:
                    self._read(row, each, is_told=each in line.entries)

    def _note(self, places: list[int]) -> CardLine:
        group = [self._left[at] for at in places]
        is_routine = group[0].kind == "routine" or group[0].topic in _ORDERING
        is_routine = is_routine or bool(group[0].fact.values.get("unfinished"))
        is_routine = is_routine and not any(map(_is_a_pcs_escape_from_death, group))
        return CardLine(
            brief_amendment(places[0], group[0]) or note_sentence(group),
            "bad" if is_harm(group[0]) else "muted" if is_routine else "",
            self._order.roll_cells(at for at in places if at not in self._in_columns),
            tuple(places),
        )

    def _row(self, key: int | str, name: str) -> RowDraft:
        """Return a character's row. A target whom no entry is about is known only by name."""
        return self._drafts.setdefault(key, RowDraft(name, is_pc=key in self._pcs))

    def _add_rows(self, entries: Iterable[Entry]) -> None:
        for who in (it for each in entries for it in each.subjects):
            self._row(who.id, who.name)

    def _read(self, row: RowDraft, at: int, *, is_told: bool) -> None:
        """Note an entry's changes, and give the entry to the row if the row says all of it."""
        entry = self._order.entries[at]
        if entry.vitals and entry.vitals_before:
            row.vitals += [(entry.vitals_before, entry), (entry.vitals, entry)]
        if entry.topic == "death" and not row.is_pc:  # Only the last critical matters now.
            for earlier in [each for each in row.entries if each in self._criticals][:-1]:
                del self._criticals[earlier]
        if critical := entry.fact.values.get("critical"):
            text = say(fact("harm-done", name=row.name, harm=critical))
            self._criticals[at] = CardLine(text, "bad")
        if is_told or is_harm(entry) or entry.fact.kind in _CHANGES:
            row.entries[at] = self._left.pop(at)

    def _put_rolls(self, row: RowDraft, at: int, test: RollRecord | None = None) -> None:
        """Put an entry's rolls in the row's columns. `test` goes with what it needed."""
        self._in_columns.add(at)
        entry = self._order.entries[at]
        for place, record in enumerate(entry.rolls):
            roll, column = record.roll, "result.other-roll"
            needed = fact("result.target", target=say(roll.target), under=roll.under)
            if record is test or roll.reason.kind == "attack-roll":
                column = "result.roll"
                if record is test:
                    row.cells["result.needed"].append(CardCell(say(needed)))
            elif roll.purpose in _COLUMN_OF_PURPOSE:
                column = _COLUMN_OF_PURPOSE[roll.purpose]
            elif _is_a_reaction(entry):
                column = _DEFENCES.get(roll.reason.kind.partition(".")[2], "result.defence")
            elif record.was_made and roll.target is not None:
                column = _COLUMN_OF_TEST.get(roll.reason.kind, column)
                row.needs.append(needed)
            if record.was_made:
                is_miss = column == "result.roll" and entry.fact.values.get("hits") == 0
                cell = self._order.roll_cell(at, place)
                row.cells[column].append(cell._replace(attack=max(0, row.attack), is_miss=is_miss))

    def _gravest(self, trends: Mapping[str, str]) -> str:
        """Return the gravest of these things that became of anyone, like `Kell and Voss die.`"""
        changes = [(each.name, each.changes()) for each in self._drafts.values()]
        for key, kind in trends.items():
            if names := [name for name, found in changes if key in found]:
                return who_is(kind, names)
        return ""


def _with_squads_in_order(drafts: Collection[RowDraft]) -> list[RowDraft]:
    """Return the rows with the members of each squad by number, in the places that they had."""
    squads: dict[str, list[RowDraft]] = {}
    for each in sorted(drafts, key=lambda it: number_of(it.name), reverse=True):
        squads.setdefault(without_number(each.name), []).append(each)
    return [squads[without_number(each.name)].pop() for each in drafts]


def _is_a_pcs_escape_from_death(entry: Entry) -> bool:
    return entry.fact.kind == "d6.clings-to-life" and any(it.role == "pc" for it in entry.subjects)


def _is_a_jam_condition(entry: Entry) -> bool:
    return entry.fact.kind == "condition-gained" and entry.fact.values.get("name") == "jammed"


def _is_a_reaction(entry: Entry) -> bool:
    return entry.fact.kind in ("aif.ducks", "aif.parries") or any(
        each.roll.optional for each in entry.rolls
    )
