"""Gathers a recap's notes, trips, hardships and fights as values, in order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from tracker.recap.ledger import Ledger
from tracker.recap.spoken import RECAP_WORDS
from tracker.rules.model import STORED_TEXT, Entry, Fact, Subject
from tracker.views.content import CampaignView, FightEnd, FighterNews, Happening

Cast = dict[int, Subject]
"""A group of characters, keyed by their ids."""

BADLY_HURT = 0.5
"""The share of their health that someone who is badly hurt has left, at most."""
WEARY = 0.5
"""The share of the most fatigue that someone who is weary has, at least."""
_DOWN = ("down", "dead")
_DEFEATED = (*_DOWN, "beaten")
_GRAVITY = {fate: place for place, fate in enumerate(reversed(RECAP_WORDS.fates))}
_ALARMS = ("timer-rings", "store-falls-short", "counter-runs-out", "party-counter-runs-out")


@dataclass
class Toll:
    """What befell the party and its companions in one part of the story."""

    fates: dict[int, tuple[Subject, str]] = field(default_factory=dict)
    """The gravest fate of each, as a key of `resources/recap.toml`."""
    points: Counter[tuple[Subject, str]] = field(default_factory=Counter)
    late_spenders: set[int] = field(default_factory=set)
    """Those who spent a point after their fate befell them."""
    critically_hit: Cast = field(default_factory=dict)

    def spend(self, subject: Subject, point: str) -> None:
        self.points[subject, point] += 1
        self.late_spenders |= self.fates.keys() & {subject.id}

    def befall(self, subject: Subject, fate: str) -> None:
        known = self.fates.get(subject.id)
        if not known or fate == "cheated-death" or _GRAVITY[fate] > _GRAVITY[known[1]]:
            self.fates[subject.id] = subject, fate
            self.late_spenders.discard(subject.id)

    def add(self, other: "Toll") -> None:
        for subject, fate in other.fates.values():
            self.befall(subject, fate)
        self.points += other.points
        self.critically_hit |= other.critically_hit


@dataclass
class Trip:
    """A trip, a march or a downtime, up to where it ended or has got to."""

    entry: Entry
    ended: int
    living_ids: set[int]
    climate: str = ""

    @property
    def seconds(self) -> int | None:
        """The time that it really took, or None if the journal has only a sentence about it."""
        planned = self.entry.fact.values.get("seconds")
        return min(planned, self.ended - self.entry.elapsed) if isinstance(planned, int) else None


@dataclass
class Stretch:
    """All that happened between one note, fight or downtime and the next."""

    trips: list[Trip] = field(default_factory=list)
    alarms: list[Entry] = field(default_factory=list)
    """The timers that rang, what ran out, and the alarms that an older format kept as text."""
    hardships: dict[str, None] = field(default_factory=dict)
    """What caused fatigue, in order."""
    toll: Toll = field(default_factory=Toll)
    dead_foes: Cast = field(default_factory=dict)
    secret: bool = False

    def is_ended_by(self, trip: Entry) -> bool:
        """Return whether a trip begins or ends a downtime, which is told apart from hardships."""
        was_safe = bool(self.trips) and self.trips[-1].entry.fact.kind == "downtime"
        return was_safe != (trip.fact.kind == "downtime")


@dataclass
class Battle:
    began: int
    rounds: int | None = None
    """How many rounds it took, or None while it goes on."""
    fighters: dict[int, FighterNews] = field(default_factory=dict)
    fallen_ids: set[int] = field(default_factory=set)
    """Those who were down at any time, even if they got up again."""
    harm: Toll = field(default_factory=Toll)
    """What the entries tell of the allies. `toll` sets that against how the fight left them."""
    notes: list[Entry] = field(default_factory=list, compare=False)

    @property
    def foes(self) -> list[FighterNews]:
        return [each for each in self.fighters.values() if each.subject.role == "foe"]

    @property
    def allies(self) -> list[FighterNews]:
        return [each for each in self.fighters.values() if each.subject.role != "foe"]

    @property
    def foes_down(self) -> Cast:
        return _cast(each for each in self.foes if each.state in _DOWN)

    @property
    def allies_dead(self) -> Cast:
        return _cast(each for each in self.allies if each.state == "dead")

    @property
    def allies_fallen(self) -> Cast:
        """The allies who went down, and are alive."""
        fallen = (each for each in self.allies if each.subject.id in self.fallen_ids)
        return _cast(each for each in fallen if each.state != "dead")

    @property
    def winner(self) -> Literal["allies", "foes", ""]:
        """The side that defeated all of the other. Nobody wins against a side that left."""
        allies_lost, foes_lost = (
            bool(side) and all(each.state in _DEFEATED for each in side)
            for side in (self.allies, self.foes)
        )
        if self.rounds is None or allies_lost == foes_lost or not (self.allies and self.foes):
            return ""
        return "allies" if foes_lost else "foes"

    def add_news(self, news: FighterNews) -> None:
        self.fighters[news.subject.id] = news
        if news.state in _DOWN:
            self.fallen_ids.add(news.subject.id)

    @property
    def toll(self) -> Toll:
        toll = Toll(points=self.harm.points, critically_hit=self.harm.critically_hit)
        for key, (subject, fate) in self.harm.fates.items():
            if key not in self.fighters or fate not in ("died", "destroyed", "collapsed"):
                toll.befall(subject, fate)
        toll.late_spenders = self.harm.late_spenders & toll.fates.keys()
        for subject in self.allies_fallen.values():
            toll.befall(subject, "went-down")
        for key, subject in self.allies_dead.items():
            is_a_wreck = key in self.harm.fates and self.harm.fates[key][1] == "destroyed"
            toll.befall(subject, "destroyed" if is_a_wreck else "killed")
        return toll


StoryPart = Entry | Stretch | Battle
"""An entry is one of the GM's notes."""


@dataclass
class Episode:
    """The story of one chapter."""

    title: str
    began: int
    parts: list[StoryPart] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    secret_ledger: Ledger = field(default_factory=Ledger)
    first_fatigue: dict[int, float] = field(default_factory=dict)
    """How tired each one was at first. Only those who pass that have grown weary."""

    @property
    def is_empty(self) -> bool:
        return not self.parts and self.ledger == self.secret_ledger == Ledger()

    def cast(self) -> Iterator[Subject]:
        """Yield everyone whom the story may name."""
        yield from self.ledger.owners.values()
        for part in self.parts:
            if isinstance(part, Battle):
                yield from (each.subject for each in part.fighters.values())
            elif isinstance(part, Stretch):
                yield from (subject for subject, _ in part.toll.fates.values())
                yield from (each for trip in part.trips for each in trip.entry.subjects)


def story(view: CampaignView, began: int = 0, *, by_chapter: bool = False) -> list[Episode]:
    """Return the story as one episode, or as one for each chapter and one for all before them."""
    builder = _Story(view, began, by_chapter=by_chapter)
    builder.read(view.fight_so_far)
    builder.keep_only_the_fight()
    builder.read(view.happenings)
    return builder.episodes


def _cast(fighters: Iterable[FighterNews]) -> Cast:
    return {each.subject.id: each.subject for each in fighters}


class _Story:
    def __init__(self, view: CampaignView, began: int, *, by_chapter: bool) -> None:
        self.episodes = [Episode("", began)]
        self._end, self._by_chapter = view.elapsed, by_chapter
        self._battle: Battle | None = None
        self._trip: Trip | None = None
        self._stretches: dict[bool, Stretch] = {}
        """The stretch that is going on, and its secret side."""
        self._told_alarms: set[tuple[object, ...]] = set()
        self._fallen_foe_ids: set[int] = set()
        self._members = {each.id: each for each in view.members}
        self._weapons: dict[int, set[str]] = {}

    def read(self, happenings: Iterable[Happening]) -> None:
        for each in happenings:
            if isinstance(each, Entry):
                self._add_entry(each)
            elif (battle := self._battle) and isinstance(each, FightEnd):
                battle.rounds, self._battle = each.rounds, None
                self._fallen_foe_ids.update(battle.foes_down)
            elif battle and isinstance(each, FighterNews):
                battle.add_news(each)

    def keep_only_the_fight(self) -> None:
        """Forget all that has been read, except a fight that still goes on."""
        self.episodes = [Episode("", self.episodes[0].began)]
        self._trip, self._stretches, self._told_alarms = None, {}, set()
        if self._battle:
            self._battle.notes.clear()
            self._add_part(self._battle)

    def _is_ammunition(self, owner: Subject, counter: str) -> bool:
        """Return whether a counter has the name of one of its owner's weapons."""
        if owner.id not in self._weapons:
            member = self._members.get(owner.id)
            weapons = member.details().weapons if member else ()
            self._weapons[owner.id] = {name.casefold() for name, _ in weapons}
        return counter.casefold() in self._weapons[owner.id]

    def _add_part(self, part: StoryPart) -> None:
        self.episodes[-1].parts.append(part)
        self._stretches = {}

    def _stretch(self, entry: Entry) -> Stretch:
        if entry.secret not in self._stretches:
            self._stretches[entry.secret] = Stretch(secret=entry.secret)
            self.episodes[-1].parts.append(self._stretches[entry.secret])
        return self._stretches[entry.secret]

    def _add_entry(self, entry: Entry) -> None:
        episode = self.episodes[-1]
        (episode.secret_ledger if entry.secret else episode.ledger).add(entry, self._is_ammunition)
        self._follow_the_trip(entry)
        if entry.topic == "fight":
            self._begin_battle(entry)
        elif entry.kind == "note" and self._battle and self._battle_is_in(episode):
            self._battle.notes.append(entry)
        elif entry.kind == "note":
            self._add_part(entry)
        elif entry.kind == "chapter" and self._by_chapter:
            title = entry.fact.values.get("title") or entry.fact.values.get("text")
            self.episodes.append(Episode(f"Chapter {len(self.episodes)}: {title}", entry.elapsed))
            self._stretches, self._told_alarms = {}, set()
        elif entry.kind == "alarm" and _is_told_as_it_is(entry):
            self._add_alarm(entry)
        else:
            for each in entry.subjects:
                self._add_news_of(each, entry)

    def _battle_is_in(self, episode: Episode) -> bool:
        return any(each is self._battle for each in reversed(episode.parts))

    def _begin_battle(self, entry: Entry) -> None:
        for stretch in self._stretches.values():  # A timer that began the fight is no other news.
            stretch.alarms = [
                each
                for each in stretch.alarms
                if (each.fact.kind, each.elapsed) != ("timer-rings", entry.elapsed)
            ]
        self._battle = Battle(entry.elapsed)
        self._add_part(self._battle)

    def _follow_the_trip(self, entry: Entry) -> None:
        if entry.topic == "trip":
            stretch = self._stretches.get(entry.secret)
            if stretch and stretch.is_ended_by(entry):
                del self._stretches[entry.secret]
            self._trip = Trip(entry, self._end, {each.id for each in entry.subjects})
            self._stretch(entry).trips.append(self._trip)
        elif (trip := self._trip) and entry.topic in ("trip-cut-short", "death"):
            had_travellers = bool(trip.living_ids)
            trip.living_ids -= {each.id for each in entry.subjects}
            if entry.topic == "trip-cut-short" or (had_travellers and not trip.living_ids):
                trip.ended, self._trip = entry.elapsed, None

    def _add_alarm(self, entry: Entry) -> None:
        """Keep an alarm, unless the same has been told in this chapter."""
        owner = entry.subject
        if owner and self._is_ammunition(owner, str(entry.fact.values.get("name"))):
            return
        key = owner and owner.id, entry.fact.key, entry.secret
        if key not in self._told_alarms:
            self._told_alarms.add(key)
            self._stretch(entry).alarms.append(entry)

    def _add_news_of(self, subject: Subject, entry: Entry) -> None:
        battle = self._battle
        if subject.role == "foe":
            is_told = subject.id in self._fallen_foe_ids or (
                battle and subject.id in battle.fighters
            )
            if entry.topic == "death" and not is_told:
                self._stretch(entry).dead_foes[subject.id] = subject
            return
        fate, point = _fate(entry, in_a_fight=battle is not None), _point_spent(entry)
        if entry.vitals_before and entry.vitals:
            first = self.episodes[-1].first_fatigue.setdefault(subject.id, entry.vitals_before[0])
            fate = "" if fate == "worn-out" and entry.vitals[0] <= first else fate
        is_critical = "harm" in entry.fact.values and bool(entry.fact.values.get("critical"))
        if fate or point or is_critical:
            toll = battle.harm if battle and not entry.secret else self._stretch(entry).toll
            if fate:
                toll.befall(subject, fate)
            if point:
                toll.spend(subject, point)
            if is_critical:
                toll.critically_hit[subject.id] = subject
        why = entry.fact.values.get("why")
        cause = why.values.get("cause") if isinstance(why, Fact) else None
        if isinstance(cause, str) and cause in RECAP_WORDS.hardships:
            self._stretch(entry).hardships[cause] = None
        ordeal, trip = cause or entry.fact.values.get("ordeal"), self._trip
        if trip and isinstance(ordeal, str) and ordeal in RECAP_WORDS.climates:
            trip.climate = ordeal


def _is_told_as_it_is(alarm: Entry) -> bool:
    if alarm.topic or any(each.role == "foe" for each in alarm.subjects):
        return False
    return alarm.fact.kind in (*_ALARMS, STORED_TEXT)


def _fate(entry: Entry, *, in_a_fight: bool) -> str:
    if fate := RECAP_WORDS.fate_of.get(entry.fact.kind, "died" if entry.topic == "death" else ""):
        return fate
    before, after = entry.vitals_before, entry.vitals
    if not (before and after):
        return ""
    if after[1] < before[1] and after[1] <= BADLY_HURT:
        return "badly-hurt"
    if in_a_fight:
        return "hurt" if after[1] < before[1] else ""
    return "worn-out" if after[0] > before[0] and after[0] >= WEARY else ""


def _point_spent(entry: Entry) -> str:
    if entry.topic != "point":
        return RECAP_WORDS.point_of.get(entry.fact.kind, "")
    point = str(entry.fact.values["point"])
    return point if point in RECAP_WORDS.points else ""
