"""This module tells a recap's notes, turning points and fights in the order they happened."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from tracker.recap.markdown import literal
from tracker.rules.model.facts import Fact, fact
from tracker.rules.model.gametime import DAY, ROUND
from tracker.rules.model.journal import Entry, Subject
from tracker.rules.spec.names import without_number
from tracker.rules.text.words import count_with_noun, join_words, plural
from tracker.rules.wording.entries import can_be_shared, entry_sentence, shared_sentence
from tracker.views.content import CampaignView, CharacterView

_MOST_NAMED = 6
_ARRIVALS = ("joins", "joins-by-import", "joins-as-copy")

Cast = dict[int, Subject]
"""A group of characters, keyed by their ids."""


def cast_names(cast: Iterable[Subject | CharacterView], *, with_counts: bool = True) -> list[str]:
    """Return the PCs' names, and then the others'. Numbered copies are one name: `7 Armsmen`."""
    names, copies = [], dict[str, list[str]]()
    for each in cast:
        if each.role == "pc":
            names.append(each.name)
        else:
            copies.setdefault(without_number(each.name), []).append(each.name)
    for stem, same in copies.items():
        count = len(same) if with_counts else "some"
        names.append(f"{count} {plural(stem)}" if len(same) > 1 else same[0])
    return names


@dataclass
class _SharedEvent:
    """One event that happens to one character or to several, and is told in one sentence."""

    entry: Entry
    cast: Cast = field(default_factory=dict)
    with_counts: bool = True

    def __str__(self) -> str:
        names = join_words(
            cast_names(self.cast.values(), with_counts=self.with_counts), most=_MOST_NAMED
        )
        return literal(shared_sentence(self.entry, names, plural=len(self.cast) > 1))


@dataclass
class _Trip:
    """A trip, told with the time that it really took."""

    entry: Entry
    ended: int

    def __str__(self) -> str:
        told = self.entry.fact
        if isinstance(planned := told.values.get("seconds"), int):
            seconds = min(planned, self.ended - self.entry.elapsed)
            told = replace(told, values=told.values | {"seconds": seconds})
        return literal(entry_sentence(replace(self.entry, fact=told)))


@dataclass
class _Battle:
    began: int
    counts_foes: bool
    encounter: str
    ended: int | None = None
    winner: object = ""
    foes: Cast = field(default_factory=dict)
    hurt: Cast = field(default_factory=dict)
    fallen: Cast = field(default_factory=dict)
    dead: Cast = field(default_factory=dict)
    conditions: dict[str, Cast] = field(default_factory=dict)
    points: Counter[tuple[Subject, str]] = field(default_factory=Counter)

    def add(self, entry: Entry, *, lost_health: bool) -> None:
        for subject in entry.subjects:
            if lost_health and subject.role == "pc":
                self.hurt[subject.id] = subject
            if subject.role == "foe" and entry.topic in ("initiative", "turn"):
                self.foes[subject.id] = subject
            if entry.fact.kind == "condition-gained":
                self.conditions.setdefault(str(entry.fact.values["name"]), {})[subject.id] = subject
            if entry.topic == "point":
                self.points[subject, str(entry.fact.values["point"])] += 1
            if entry.kind == "alarm":
                (self.dead if entry.topic == "death" else self.fallen)[subject.id] = subject

    def __str__(self) -> str:
        foes = join_words(
            cast_names(self.foes.values(), with_counts=self.counts_foes), most=_MOST_NAMED
        )
        length = "that still goes on"
        if self.ended is not None:
            length = f"of {count_with_noun(1 + (self.ended - self.began) // ROUND, 'round')}"
        title = f"{self.encounter}: a fight" if self.encounter else "A fight"
        sentences = [literal(f"{title} {length}{f', against {foes}' if foes else ''}.")]
        down = self.fallen | self.dead
        allies_down = {key: each for key, each in down.items() if each.role != "foe"}
        outcomes: list[tuple[Fact, Cast]] = [
            *(
                (fact("condition-gained", name=name, seconds=None, interval=None), cast)
                for name, cast in list(self.conditions.items())[:_MOST_NAMED]
            ),
            *(
                (fact("spends-points", point=point, count=count), {subject.id: subject})
                for (subject, point), count in self.points.items()
            ),
            (fact("is-hurt"), {key: it for key, it in self.hurt.items() if key not in down}),
            (
                fact("goes-down"),
                {key: it for key, it in allies_down.items() if key not in self.dead},
            ),
            (fact("dies"), {key: it for key, it in allies_down.items() if key in self.dead}),
        ]
        sentences += (
            str(_SharedEvent(Entry(self.began, "alarm", outcome), cast))
            for outcome, cast in outcomes
            if cast
        )
        if (foes_down := len(self.foes.keys() & down.keys())) == len(self.foes) > 0:
            sentences.append("Every foe falls.")
        elif self.foes and self.winner == "allies":
            sentences.append("The party wins.")
        elif foes_down and self.counts_foes:
            sentences.append(f"Foes down: {foes_down} of {len(self.foes)}.")
        elif foes_down:
            sentences.append("Some of the foes fall.")
        if self.winner == "foes":
            sentences.append("The party is beaten.")
        return " ".join(sentences)


class _Story:
    def __init__(self, view: CampaignView) -> None:
        self._calendar, self._counts_foes = view.calendar, not view.for_players
        self.lines: list[tuple[str, list[object]]] = []
        """Each line's date, and the parts of its text."""
        self._day: int | None = None
        self._battle: _Battle | None = None
        self._encounter = ""
        """The name of the encounter whose fight is about to begin."""
        self._trip: _Trip | None = None
        self._end = view.elapsed
        self._vitals: dict[int, tuple[float, float]] = {}
        self._seen_alarms: set[Hashable] = set()
        self._events_today: dict[Hashable, _SharedEvent] = {}

    def add(self, entry: Entry) -> None:
        lost_health = grew_tired = False
        if entry.vitals and (subject := entry.subject):
            fatigue, health = self._vitals.get(subject.id, (0, 1))
            grew_tired = entry.vitals[0] > fatigue and entry.fact.kind not in _ARRIVALS
            lost_health = entry.vitals[1] < health
            self._vitals[subject.id] = entry.vitals
        if grew_tired and not self._battle and entry.subjects[0].role != "foe":
            self._add_alarm(
                Entry(
                    entry.elapsed, "alarm", fact("grows-tired"), entry.subjects, secret=entry.secret
                )
            )
        if entry.fact.kind == "encounter-begins" and not self._battle:
            self._encounter = str(entry.fact.values["name"])
        elif entry.topic == "fight":
            self._battle = _Battle(entry.elapsed, self._counts_foes, self._encounter)
            self._day, self._encounter = None, ""
            hour = self._calendar.hour(entry.elapsed, seconds=False)
            self.lines.append((f"{self._calendar.date(entry.elapsed)}, {hour}", [self._battle]))
        elif self._battle and entry.topic == "peace":
            self._battle.winner = entry.fact.values.get("winner")
            self._battle.ended, self._battle = entry.elapsed, None
        elif entry.kind == "note" or (entry.kind == "chapter" and self.lines):
            self._add_note(entry)
        elif self._battle and entry.subjects:
            self._battle.add(entry, lost_health=lost_health)
        elif entry.topic == "trip":
            self._trip = _Trip(entry, self._end)
            self._line_for(entry).append(self._trip)
        elif entry.topic == "trip-cut-short" and self._trip:
            self._trip.ended, self._trip = entry.elapsed, None
        elif entry.kind == "alarm" and entry.topic != "evening":
            self._add_alarm(entry)

    def _add_note(self, entry: Entry) -> None:
        text = entry_sentence(entry)
        label = "(Secret) " * entry.secret + "A new chapter: " * (entry.kind == "chapter")
        self._line_for(entry).append(f"*{label}{literal(text)}{'.' * text[-1:].isalnum()}*")

    def _add_alarm(self, entry: Entry) -> None:
        subject = entry.subject
        if (key := (subject and subject.id, entry.event_key)) in self._seen_alarms:
            return
        self._seen_alarms.add(key)
        is_foe = subject is not None and subject.role == "foe"
        if is_foe and entry.topic != "death":
            return
        line = self._line_for(entry)
        if subject is None or not can_be_shared(entry):
            line.append("(Secret) " * entry.secret + literal(entry_sentence(entry)))
            return
        if (today := (entry.event_key, is_foe)) not in self._events_today:
            event = _SharedEvent(entry, with_counts=self._counts_foes or not is_foe)
            line.append(self._events_today.setdefault(today, event))
        self._events_today[today].cast[subject.id] = subject

    def _line_for(self, entry: Entry) -> list[object]:
        day = (entry.elapsed + self._calendar.origin) // DAY
        if day != self._day:
            self._day = day
            self.lines.append((self._calendar.date(entry.elapsed), []))
            self._events_today.clear()
        return self.lines[-1][1]


def story(view: CampaignView) -> list[str]:
    """Return a line for each day and each fight. What happens to someone again is told once."""
    builder = _Story(view)
    for entry in view.entries:
        builder.add(entry)
    return [f"**{literal(when)}.** {' '.join(map(str, parts))}" for when, parts in builder.lines]
