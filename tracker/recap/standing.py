"""Tells how things stand, in the present tense."""

from collections.abc import Iterable, Iterator

from tracker.recap.names import StoryNames
from tracker.recap.spoken import RECAP_WORDS, as_sentence, join_clauses, spoken_time
from tracker.rules.model import DAY, Subject
from tracker.rules.text import join_words
from tracker.views.content import CharacterView, StoreView, TimerView

_MOST_TIMERS = 3
_MOST_CLAUSES = 5
_CLAUSES_IN_A_SENTENCE = 3


def subject_of(key: int, character: CharacterView) -> Subject:
    return Subject(key, character.name, character.role, character.is_set_aside)


def state_words(character: CharacterView) -> list[str]:
    """Return what is wrong with someone, the gravest first, without any passing condition."""
    status, states = character.status, RECAP_WORDS.states
    if character.dead:
        return ["destroyed" if character.is_machine else "dead"]
    troubles = [*status.headline, *(each for each in status.conditions if each.name in states)]
    if character.down:
        troubles = [each for each in troubles if each.gravity]
    names = [each.name for each in sorted(troubles, key=lambda each: -each.gravity)]
    if character.down or character.worst_trouble == "dying":
        names.insert(0, character.worst_trouble)
    return [word for name in dict.fromkeys(names) if (word := states.get(name, name))]


def party_sentences(allies: dict[int, CharacterView], names: StoryNames) -> Iterator[str]:
    present = {key: each for key, each in allies.items() if not each.is_set_aside}
    pcs = {key: each for key, each in present.items() if each.role == "pc" and not each.is_vehicle}
    npcs = {key: each for key, each in present.items() if key not in pcs}
    pc_states = _by_state(pcs, most_words=2)
    if len(pc_states) > _MOST_CLAUSES:
        pc_states = _by_state(pcs, most_words=1)
    well = pc_states.pop("", [])
    are_the_rest = bool(pc_states) and len(well) > 1
    if well and not are_the_rest:
        pc_states["unhurt"] = well
    away = (it for it in allies.items() if it[1].role == "pc" and it[0] not in present)
    if elsewhere := [subject_of(*each) for each in away]:
        pc_states["elsewhere"] = elsewhere
    clauses = _clauses(pc_states, names) + ["the other heroes are unhurt"] * are_the_rest
    for start in range(0, len(clauses), _CLAUSES_IN_A_SENTENCE):
        opening = "" if start else "as things stand, "
        yield as_sentence(opening + join_clauses(clauses[start : start + _CLAUSES_IN_A_SENTENCE]))
    yield from _npc_sentences(npcs, names)


def _npc_sentences(npcs: dict[int, CharacterView], names: StoryNames) -> Iterator[str]:
    """Tell each one's gravest trouble. The tired are counted apart, with any who are also hurt."""
    states = _by_state(npcs, most_words=1)
    states.pop("", None)
    tired = {
        word: [subject_of(key, it) for key, it in npcs.items() if word in state_words(it)]
        for word in states
        if word in RECAP_WORDS.tiredness
    }
    for casts in ({word: it for word, it in states.items() if word not in tired}, tired):
        if gravest := list(casts.items())[:_CLAUSES_IN_A_SENTENCE]:
            yield as_sentence(join_clauses(_clauses(dict(gravest), names)))


def _by_state(cast: dict[int, CharacterView], most_words: int) -> dict[str, list[Subject]]:
    """Group characters by the words for their state, with the dead and the fallen first."""
    groups: dict[str, list[Subject]] = {}
    for key, each in sorted(cast.items(), key=lambda it: _gravity(it[1]), reverse=True):
        words = join_words(state_words(each)[:most_words])
        groups.setdefault(words, []).append(subject_of(key, each))
    return groups


def _gravity(character: CharacterView) -> tuple[bool, bool, int]:
    worst = max((each.gravity for each in character.status.headline), default=-1)
    return character.dead, character.down, worst


def _clauses(casts: dict[str, list[Subject]], names: StoryNames) -> list[str]:
    return [
        f"{who} {'are' if len(cast) > 1 else 'is'} {state}"
        for (state, cast), who in zip(casts.items(), names.in_turn(casts.values()), strict=True)
    ]


def store_sentences(stores: Iterable[StoreView]) -> Iterator[str]:
    lasting: dict[str, list[str]] = {}
    gone = []
    for each in stores:
        if not each.amount:
            gone.append(each.name)
        elif each.daily:
            days = int(each.amount // each.daily)
            time = spoken_time(days * DAY) if days else "less than a day"
            lasting.setdefault(time, []).append(each.name)
    left = join_words([f"{join_words(names)} for {time}" for time, names in lasting.items()])
    parts = [left, f"no {join_words(gone, 'or')} left" if gone else ""]
    if left or gone:
        yield as_sentence("there is " + ", but ".join(filter(None, parts)))


def timer_sentences(timers: Iterable[TimerView]) -> Iterator[str]:
    if soonest := list(timers)[:_MOST_TIMERS]:
        coming = (f"{each.name}, in {spoken_time(each.seconds_left)}" for each in soonest)
        yield as_sentence("still to come: " + "; ".join(coming))
