"""Turns the players' view of a character into their sheet, and their line in the party."""

from collections.abc import Container, Iterable, Iterator

from tracker.phones.screens import (
    Bar,
    Face,
    Line,
    PhoneCountdown,
    PhoneSection,
    PhoneSheet,
    Standing,
)
from tracker.rules.model import NamedCounter, countdown
from tracker.rules.spec import Gauge, TraitValue, pool_tone, token_colour, token_icon
from tracker.rules.text import capitalized, initials
from tracker.views.content import CharacterView, Member, Particulars, Squad, WeaponView


def standing_of(member: Member) -> Standing:
    return _standing(member, member.details())


def squad_standing(squad: Squad, first: Member) -> Standing:
    """Return a squad's one line, whose gauge counts those who can still fight."""
    group, size = squad.details(), len(squad.ids)
    icon = token_icon(is_machine=False, is_vehicle=False, is_a_squad=True)
    name = f"{squad.name} × {size}"
    face = Face(first.id, name, initials(squad.name), token_colour(squad.name), icon=icon)
    state = [each.text for each in group.badges]
    state += [f"{group.fatigued} fatigued"] if group.fatigued else []
    text, tone = f"{group.standing_words} left", pool_tone(group.standing, size)
    bar = Bar("Standing", text, "", group.standing, size, True, 0, tone)
    return Standing(face, " · ".join(state), (bar,), "")


def sheet_of(member: Member, traits: Container[str], *, in_a_fight: bool) -> PhoneSheet:
    """Return a whole sheet. `traits` has the names of those that the player may ask to roll."""
    shown, more = member.details(), member.particulars()
    due = shown.countdown
    return PhoneSheet(
        _standing(member, shown),
        shown.penalty_sum,
        due
        and PhoneCountdown(
            due.activity,
            due.label,
            countdown(due.seconds_left, in_a_fight) if due.seconds_left else "",
            due.goal,
            due.progress,
        ),
        tuple(
            Line(each.text, detail="" if each.is_plain else each.detail, tone=each.tone)
            for each in shown.badges
            if not (due and each.text == due.label)
        ),
        _trait_lines(shown.status.attributes, traits),
        (*map(counter_line, more.counters), *_shots(more.weapons)),
        tuple(each for each in _sections(shown, more, traits) if each.lines),
    )


def counter_line(counter: NamedCounter) -> Line:
    name, value = capitalized(counter.name), f"{counter.value:,}"
    return Line(name, value if counter.most is None else f"{value} of {counter.most:,}")


def _standing(member: Member, shown: CharacterView) -> Standing:
    icon = token_icon(is_machine=shown.is_machine, is_vehicle=shown.is_vehicle, is_a_squad=False)
    portrait = shown.portrait if member.picture() else ""
    face = Face(
        member.id, shown.name, initials(shown.name), token_colour(shown.name), portrait, icon
    )
    state = [each.text for each in shown.badges]
    state += [f"Resting: {shown.rest_line}"] if shown.rest_line else []
    gauges = () if shown.dead else sorted(shown.status.gauges, key=lambda each: each.of_fatigue)
    penalty = "" if shown.dead else shown.penalty
    return Standing(face, " · ".join(state), tuple(map(_bar, gauges)), penalty)


def _bar(gauge: Gauge) -> Bar:
    note = " · ".join(filter(None, (f"of {gauge.top}" if gauge.is_pool else "", gauge.meaning)))
    return Bar(
        gauge.label,
        gauge.reading,
        note,
        gauge.value,
        gauge.top,
        gauge.is_pool,
        gauge.permanent,
        gauge.tone,
    )


def _shots(weapons: Iterable[WeaponView]) -> Iterator[Line]:
    """Yield each counter of shots. Weapons that share a counter share its line."""
    for counter in dict.fromkeys(each.counter for each in weapons if each.counter):
        left = f"{counter.value:,} left"
        yield Line(capitalized(counter.name), left, tone="" if counter.value else "bad")


def _trait_lines(values: Iterable[TraitValue], traits: Container[str]) -> tuple[Line, ...]:
    return tuple(
        Line(it.label, it.value, trait=it.name if it.name in traits else "") for it in values
    )


def _sections(
    shown: CharacterView, more: Particulars, traits: Container[str]
) -> Iterator[PhoneSection]:
    status = shown.status
    if more.skill_groups and status.attributes:
        for attribute, skills in more.skill_groups:
            title = f"{attribute.label} skills" if attribute else "Other skills"
            yield PhoneSection(title, _trait_lines(skills, traits))
    else:
        in_order = sorted(status.skills, key=lambda each: each.label.casefold())
        yield PhoneSection("Skills", _trait_lines(in_order, traits))
    yield PhoneSection("Weapons", _described(shown.weapons))
    yield PhoneSection("Abilities", _described(more.abilities))
    yield PhoneSection("Numbers", _trait_lines(status.numbers, ()))
    crew = (
        Line(
            it.name,
            it.penalty,
            " · ".join(filter(None, (*map(_with_value, it.skills), it.troubles))),
        )
        for it in more.crew
    )
    yield PhoneSection("Crew", tuple(crew))
    narrow = (Line(capitalized(cause), amount) for amount, cause in status.narrow_penalties)
    explained = {each.text for each in shown.badges if not each.is_plain}
    counts = ((it.label, it.text) for it in status.counts if capitalized(it.short) not in explained)
    yield PhoneSection("State", (*narrow, *_described((*counts, *status.consequences))))


def _described(details: Iterable[tuple[str, str]]) -> tuple[Line, ...]:
    return tuple(Line(capitalized(name), detail=capitalized(words)) for name, words in details)


def _with_value(trait: TraitValue) -> str:
    return f"{trait.label} {trait.value}"
