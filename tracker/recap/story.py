"""The notes, turning points and fights of a passage, in the order that they came."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tracker.recap.chapters import literal
from tracker.rules.model.calendar import Calendar
from tracker.rules.model.gametime import DAY, ROUND
from tracker.rules.model.world import Entry, Role
from tracker.rules.spec.names import without_number
from tracker.rules.text.words import counted, listed, of_several, plural

_MOST_NAMED = 6
Cast = dict[str, Role | None]
"""Names, each with its role."""


def cast_names(cast: Cast, *, counts: bool = True) -> list[str]:
    """PCs first. Numbered copies of the others are one name: `7 Armsmen`."""
    others: dict[str, list[str]] = {}
    for name, role in cast.items():
        if role != "pc":
            others.setdefault(without_number(name), []).append(name)
    copies = (
        f"{len(names) if counts else 'some'} {plural(stem)}"
        if len(names) > 1
        else names[0]
        if counts
        else stem
        for stem, names in others.items()
    )
    return [*(name for name, role in cast.items() if role == "pc"), *copies]


@dataclass
class _Turning:
    """The same thing, happening to several."""

    deed: str
    counts: bool
    cast: Cast = field(default_factory=dict)

    def __str__(self) -> str:
        names = listed(cast_names(self.cast, counts=self.counts), most=_MOST_NAMED)
        return literal(f"{names} {of_several(self.deed) if len(self.cast) > 1 else self.deed}.")


@dataclass
class _Battle:
    began: int
    players: bool
    ended: int | None = None
    foes: Cast = field(default_factory=dict)
    hurt: Cast = field(default_factory=dict)
    fallen: Cast = field(default_factory=dict)
    dead: Cast = field(default_factory=dict)

    def hear(self, entry: Entry, *, hurt: bool) -> None:
        if entry.who and hurt and entry.role == "pc":
            self.hurt[entry.who] = entry.role
        if entry.who and entry.role == "foe":
            self.foes[entry.who] = entry.role
        if entry.who and entry.kind == "alarm":
            (self.dead if entry.topic == "death" else self.fallen)[entry.who] = entry.role

    def __str__(self) -> str:
        foes = listed(cast_names(self.foes, counts=not self.players), most=_MOST_NAMED)
        length = (
            "that still goes on"
            if self.ended is None
            else f"of {counted(1 + (self.ended - self.began) // ROUND, 'round')}"
        )
        told = [f"A fight {length}{f', against {foes}' if foes else ''}."]
        ours: Cast = {
            name: role for name, role in (self.fallen | self.dead).items() if role != "foe"
        }
        if hurt := {name: role for name, role in self.hurt.items() if name not in ours}:
            told.append(f"{_Turning('is hurt', True, hurt)}")
        for deed, dead in (("goes down", False), ("dies", True)):
            if cast := {name: role for name, role in ours.items() if (name in self.dead) == dead}:
                told.append(f"{_Turning(deed, True, cast)}")
        if down := len(self.foes.keys() & {*self.fallen, *self.dead}):
            some = (
                "Some of the foes fall."
                if self.players
                else f"Foes down: {down} of {len(self.foes)}."
            )
            told.append("Every foe falls." if down == len(self.foes) else some)
        return " ".join([literal(told[0]), *told[1:]])


def story(entries: Iterable[Entry], calendar: Calendar, players: bool) -> list[str]:
    """A line for each day, and one for each fight. What befalls someone again is told once."""
    lines: list[tuple[str, list[object]]] = []
    told: set[tuple[str | None, str]] = set()
    today: dict[tuple[str, bool], _Turning] = {}
    health: dict[int | None, float] = {}
    battle, day = None, None

    def line_for(entry: Entry) -> list[object]:
        nonlocal day
        if day != (day := (entry.elapsed + calendar.origin) // DAY):
            lines.append((calendar.date(entry.elapsed), []))
            today.clear()
        return lines[-1][1]

    for entry in entries:
        secret, was = "(Secret) " * entry.secret, health.get(entry.who_id, 1)
        if entry.reading:
            health[entry.who_id] = entry.reading[1]
        if entry.topic == "fight":
            battle, day = _Battle(entry.elapsed, players), None
            hour = calendar.hour(entry.elapsed, seconds=False)
            lines.append(
                (
                    f"{calendar.date(entry.elapsed)}, {hour}",
                    [battle],
                )
            )
        elif battle and entry.topic == "peace":
            battle.ended, battle = entry.elapsed, None
        elif entry.kind in ("note", "chapter"):
            text = literal(entry.text) + "." * entry.text[-1:].isalnum()
            if entry.kind == "note" or lines:
                line_for(entry).append(
                    f"*{secret}{'A new chapter: ' * (entry.kind == 'chapter')}{text}*"
                )
        elif battle and entry.who:
            battle.hear(entry, hurt=health.get(entry.who_id, 1) < was)
        elif entry.topic == "trip":
            line = line_for(entry)
            if not (players and entry.role == "foe"):
                line.append(literal(entry.text))
        elif entry.kind == "alarm" and (entry.who, entry.deed) not in told:
            told.add((entry.who, entry.deed))
            foe = entry.role == "foe"
            if entry.who is None:
                line_for(entry).append(secret + literal(entry.text))
            elif entry.topic == "death" or not foe:
                line, key = line_for(entry), (entry.deed, foe)
                if key not in today:
                    line.append(today.setdefault(key, _Turning(entry.deed, not (players and foe))))
                today[key].cast[entry.who] = entry.role
    return [f"**{literal(when)}.** {' '.join(map(str, parts))}" for when, parts in lines if parts]
