"""Puts the parts of a story into sentences, in the past tense."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tracker.recap.names import StoryNames
from tracker.recap.spoken import (
    ORDINALS,
    RECAP_WORDS,
    THE_PARTY,
    Voice,
    agreeing,
    as_sentence,
    join_clauses,
    spoken_number,
    spoken_time,
    with_full_stop,
)
from tracker.recap.story import BADLY_HURT, Battle, Episode, StoryPart, Stretch, Toll, Trip
from tracker.rules.model import DAY, HOUR, STORED_TEXT, Entry, Subject
from tracker.rules.text import join_words
from tracker.rules.wording import entry_sentence
from tracker.views.content import CampaignView, CharacterView

_MOST_IN_FULL = 4
"""With more fights than this in a chapter, only those that mattered most are told one by one."""
_MOST_ALARMS = 4
_MOST_FATES = 3
_LONG_FIGHT = 6
_DEATHS = ("died", "killed", "destroyed")
_SLIGHT = ("hurt", "worn-out")
_MANNERS = {"marches": "march", "downtime": "downtime"}
_TIMES_OF_DAY = ((5, "small hours"), (12, "morning"), (17, "afternoon"), (21, "evening"))


class SentenceGroup(NamedTuple):
    """Sentences that stay together."""

    text: str
    secret: bool = False
    is_a_turn: bool = False
    """Whether the story turns here, so that a new paragraph may begin."""


class Teller:
    def __init__(
        self, view: CampaignView, allies: dict[int, CharacterView], names: StoryNames, voice: Voice
    ) -> None:
        self._origin, self._for_players = view.calendar.origin, view.for_players
        self._allies, self._names, self._say = allies, names, voice.say
        self._voice = voice
        self._first_day = 0
        self._last_told: tuple[int, str] | None = None
        """The day and the time of day that the recap last named."""

    def tell(self, episode: Episode) -> Iterator[SentenceGroup]:
        self._first_day, self._last_told = (episode.began + self._origin) // DAY, None
        self._voice.change_the_subject()
        in_full = _fights_in_full([it for it in episode.parts if isinstance(it, Battle)])

        def stands_alone(part: StoryPart) -> bool:
            if isinstance(part, Battle):
                return id(part) in in_full
            return isinstance(part, Entry) or part.secret

        for is_alone, group in groupby(episode.parts, stands_alone):
            parts = list(group)
            battles = [each for each in parts if isinstance(each, Battle)]
            if is_alone or len(battles) < 2:
                yield from (passage for each in parts for passage in self._part(each))
            else:
                yield SentenceGroup(" ".join(self._summary(parts, battles)), is_a_turn=True)
                yield from (self._note(note) for each in battles for note in each.notes)
                yield SentenceGroup("", is_a_turn=True)

    def _part(self, part: StoryPart) -> Iterator[SentenceGroup]:
        if isinstance(part, Entry):
            yield self._note(part)
        elif isinstance(part, Stretch):
            yield SentenceGroup(" ".join(self._stretch(part)), part.secret)
        else:
            yield SentenceGroup(self._opening(part), is_a_turn=True)
            yield from (self._note(each) for each in part.notes if not each.secret)
            yield SentenceGroup(" ".join(self._course(part)))
            yield from (self._note(each) for each in part.notes if each.secret)
            yield SentenceGroup("", is_a_turn=True)

    def _note(self, note: Entry) -> SentenceGroup:
        self._voice.change_the_subject()
        return SentenceGroup(with_full_stop(entry_sentence(note)), note.secret)

    def _when(self, elapsed: int, *, with_hour: bool = True) -> str:
        """Say when something happened, counting the days from the chapter's first."""
        day, second = divmod(elapsed + self._origin, DAY)
        day -= self._first_day
        time = next((name for end, name in _TIMES_OF_DAY if second < end * HOUR), "night")
        last, self._last_told = self._last_told, (day, time)
        if day < 0 or (last is None and day == 0):
            return ""
        if day == 0 and last and last[0] < 0:
            return f"that {time}," if with_hour and time != "small hours" else ""
        if last and last[0] == day:
            is_later = with_hour and time != last[1]
            return f"that {time}," if is_later else "later that day" + "," * with_hour
        if day >= len(ORDINALS):
            one = "in the small hours" if time == "small hours" else f"one {time}"
            return f"{one}," if with_hour else "eventually"
        if not with_hour:
            return f"on the {ORDINALS[day]} day"
        return f"{'in' if time == 'small hours' else 'on'} the {time} of the {ORDINALS[day]} day,"

    def _stretch(self, stretch: Stretch) -> Iterator[str]:
        yield from self._trips(stretch.trips)
        yield from self._shortages(stretch.alarms)
        climates = {each.climate for each in stretch.trips}
        if causes := [RECAP_WORDS.hardships[it] for it in stretch.hardships if it not in climates]:
            yield self._say("hardship", causes=join_words(causes))
        yield from self._toll(stretch.toll)
        if foes := stretch.dead_foes.values():
            yield self._say("foes-die", foes=self._names.of(foes), plural=len(foes) > 1)
        texts = [each for each in stretch.alarms if each.fact.kind == STORED_TEXT]
        yield from (with_full_stop(entry_sentence(each)) for each in texts[:_MOST_ALARMS])
        if timers := _values(stretch.alarms, "timer-rings", "name"):
            yield self._say("timer", names="; ".join(timers[:_MOST_ALARMS]))

    def _trips(self, trips: Iterable[Trip]) -> Iterator[str]:
        """Tell as one the trips that the same people made in the same way."""
        totals = Counter[tuple[str, str, tuple[Subject, ...]]]()
        for trip in trips:
            if trip.seconds is None:
                yield with_full_stop(entry_sentence(trip.entry))
            elif trip.seconds:
                self._last_told = self._last_told or (-1, "")
                cast = () if self._names.is_the_party(trip.entry.subjects) else trip.entry.subjects
                manner = _MANNERS.get(trip.entry.fact.kind, "travel")
                totals[manner, trip.climate, cast] += trip.seconds
        for (manner, climate, cast), seconds in totals.items():
            who = self._names.of(cast) or THE_PARTY
            through = f" through {RECAP_WORDS.hardships[climate]}" if climate else ""
            yield self._say(manner, who=who, time=spoken_time(seconds), climate=through)

    def _shortages(self, alarms: Sequence[Entry]) -> Iterator[str]:
        stores = (each for each in alarms if each.fact.kind == "store-falls-short")
        for _, group in groupby(stores, lambda each: (each.elapsed + self._origin) // DAY):
            same = list(group)
            names = join_words(_values(same, "store-falls-short", "store"))
            when = self._when(same[0].elapsed, with_hour=False) or "on the first day"
            yield self._say("runs-out", when=when, stores=names)
        if things := _values(alarms, "party-counter-runs-out", "name"):
            yield self._say("uses-the-last", who=THE_PARTY, things=join_words(things))
        emptied = [each for each in alarms if each.fact.kind == "counter-runs-out"]
        for thing in _values(emptied, "counter-runs-out", "name")[:_MOST_ALARMS]:
            cast = (
                it for each in emptied if each.fact.values["name"] == thing for it in each.subjects
            )
            yield self._say("uses-the-last", who=self._names.of(cast), things=thing)

    def _toll(self, toll: Toll) -> Iterator[str]:
        """Tell the gravest few fates, the worst last. Every death is told."""
        yield from self._spending(toll, late=False)
        if hit := toll.critically_hit.values():
            yield self._say("critical", who=self._names.of(hit), plural=len(hit) > 1)
        casts: dict[str, list[Subject]] = {fate: [] for fate in RECAP_WORDS.fates}
        for subject, befell in toll.fates.values():
            fate = self._as_it_turned_out(subject, befell)
            if subject.role == "pc" or fate not in _SLIGHT:
                casts[fate].append(subject)
        told = [fate for fate, cast in casts.items() if cast][:_MOST_FATES][::-1]
        clauses = [
            f"{who} {agreeing(RECAP_WORDS.fates[fate], plural=len(casts[fate]) > 1)}"
            for fate, who in zip(
                told, self._names.in_turn(map(casts.__getitem__, told)), strict=True
            )
        ]
        if clauses:
            yield as_sentence(join_clauses(clauses))
        yield from self._spending(toll, late=True)
        if clauses or toll.points or hit:
            self._voice.change_the_subject()

    def _spending(self, toll: Toll, *, late: bool) -> Iterator[str]:
        spenders: dict[tuple[str, int], list[Subject]] = {}
        for (subject, point), count in toll.points.items():
            if (subject.id in toll.late_spenders) == late:
                spenders.setdefault((point, count), []).append(subject)
        if spenders:
            yield as_sentence(join_clauses([self._spent(*it, who) for it, who in spenders.items()]))

    def _spent(self, point: str, count: int, cast: Collection[Subject]) -> str:
        amount = f"a {point}" if count == 1 else f"{spoken_number(count)} {point}s"
        return f"{self._names.of(cast)}{' each' if len(cast) > 1 else ''} spent {amount}"

    def _as_it_turned_out(self, subject: Subject, fate: str) -> str:
        now = self._allies.get(subject.id)
        if now and fate in _DEATHS and not now.dead:
            return "disabled" if now.is_machine else "left-for-dead"
        if now and fate == "badly-hurt" and _is_slight_though_unhealed(now):
            return "hurt"
        if now and now.is_machine and fate == "badly-hurt":
            return "battered"
        return fate

    def _side(self, battles: Iterable[Battle]) -> str:
        allies = {it.subject.id: it.subject for each in battles for it in each.allies}
        return self._names.group(allies.values())

    def _opening(self, battle: Battle) -> str:
        when = self._when(battle.began)
        if not (battle.foes and battle.allies):
            return self._say("fight-alone", when=when)
        foes = self._names.of(each.subject for each in battle.foes)
        return self._say("fight", when=when, who=self._side([battle]), foes=foes)

    def _course(self, battle: Battle) -> Iterator[str]:
        if (battle.rounds or 0) >= _LONG_FIGHT:
            yield self._say("long-fight")
        yield from self._toll(battle.toll)
        down = list(battle.foes_down.values())
        dead = (each.subject for each in battle.foes if each.state == "dead")
        if len(down) > 1 and (leaders := list(filter(self._names.stands_out, dead))):
            yield self._say("foes-die", foes=self._names.of(leaders), plural=len(leaders) > 1)
            if len(down) < len(battle.foes) or battle.rounds is None:
                down = [each for each in down if each not in leaders]
        fallen = self._names.of(down, some="some")
        if battle.rounds is None:
            if down:
                yield self._say("some-have-fallen", foes=fallen, plural=len(down) > 1)
            yield self._say("goes-on")
        elif len(down) == len(battle.foes) == 1:
            yield self._say("one-falls", foes=fallen)
        elif len(down) == len(battle.foes) > 1:
            # The players' words are the same whether or not a hidden foe is left.
            yield self._say("all-fall", seen=" in sight" if self._for_players else "")
        elif battle.winner == "allies":
            yield self._say("won")
        elif down:
            yield self._say("some-fall", foes=fallen)
        elif battle.foes and battle.allies and not battle.winner:
            yield self._say("undecided")
        if battle.winner == "foes":
            yield self._say("lost")

    def _summary(self, parts: Sequence[StoryPart], battles: Sequence[Battle]) -> Iterator[str]:
        """Tell several fights, and all that lay between them, in a few sentences."""
        whole, toll = Stretch(), Toll()
        for part in parts:
            if isinstance(part, Stretch):
                whole.trips += part.trips
                whole.alarms += part.alarms
                whole.hardships |= part.hardships
            if not isinstance(part, Entry):
                toll.add(part.toll)
        yield from self._stretch(whole)
        foes = {it.subject.id: it.subject for each in battles for it in each.foes}
        names, count = self._names.of(foes.values(), with_counts=False), len(battles)
        yield self._say(
            "fights",
            who=self._side(battles) or THE_PARTY,
            count=spoken_number(count),
            times="twice" if count == 2 else f"{spoken_number(count)} times",
            against=f", against {names}" if names else "",
        )
        winners = Counter(each.winner for each in battles)
        if winners["allies"] == count:
            yield self._say("all-won")
        else:
            for side, key in (("allies", "some-won"), ("foes", "some-lost")):
                if number := sum(each.winner == side for each in battles):
                    yield self._say(key, count=spoken_number(number), plural=number > 1)
        yield from self._toll(toll)


def _is_slight_though_unhealed(now: CharacterView) -> bool:
    """Return whether their game calls a harm slight that has taken much of their health."""
    pools = (each for each in now.status.gauges if each.is_pool and not each.of_fatigue)
    is_slight = any(each.name in RECAP_WORDS.slight_harm for each in now.status.headline)
    return is_slight and any(each.value <= each.top * BADLY_HURT for each in pools)


def _values(alarms: Iterable[Entry], kind: str, name: str) -> list[str]:
    return [str(each.fact.values[name]) for each in alarms if each.fact.kind == kind]


def _fights_in_full(battles: Sequence[Battle]) -> set[int]:
    """Return the identities of the last fight, and of those in which a PC died or all was lost."""
    if len(battles) <= _MOST_IN_FULL:
        return set(map(id, battles))
    grave = [
        each
        for each in battles[:-1]
        if each.winner == "foes" or any(it.role == "pc" for it in each.allies_dead.values())
    ]
    return set(map(id, [*grave, battles[-1]][-_MOST_IN_FULL:]))
