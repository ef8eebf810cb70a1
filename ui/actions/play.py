"""The actions of play: on the roster, on the selection and on the clock."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Literal

from PySide6.QtGui import QKeySequence

from tracker.language import verbs
from tracker.language.verbs import Verb
from tracker.rules.engine.action_table import action_for, all_actions
from tracker.rules.model import commands
from tracker.rules.model.gametime import HOUR, MINUTE, NIGHT, ROUND
from tracker.rules.systems import SYSTEMS
from ui.actions.spec import ActionSpec, Items, Menu
from ui.controllers.running_clock import SPEEDS

_Standard = QKeySequence.StandardKey
_VERB_KEYS = {
    "hit": ("D",),
    "heal": ("+", "="),
    "exert": ("X",),
    "tire": ("Shift+F",),
    "afflict": ("I",),
}


def roster_menu() -> Items:
    return [
        ActionSpec(
            "add",
            "&Add a Character…",
            lambda c: c.dialogs.add(),
            ("A",),
            "add NAME SYSTEM",
            icon="add",
        ),
        ActionSpec(
            "library",
            "Li&brary…",
            lambda c: c.dialogs.library(),
            ("Shift+A",),
            "summon NAME count=N",
        ),
        ActionSpec(
            "keep",
            "&Keep in the Library",
            lambda c: c.keeping.keep_selection(),
            ("K",),
            "keep WHO",
            "selection",
            help="A fresh copy, for any campaign.",
        ),
        None,
        ActionSpec(
            "edit",
            "&Edit…",
            lambda c: c.dialogs.edit(),
            ("E", "F2"),
            "set WHO field=value",
            "selection",
            "note",
        ),
        _on_selection("duplicate", "&Duplicate", "Ctrl+D", "duplicate WHO", commands.Duplicate),
        _on_selection("remove", "&Remove", "Del", "remove WHO", commands.Remove),
        None,
        _move("up", "Move &Up"),
        _move("down", "Move Do&wn"),
        ActionSpec(
            "group",
            "Put in a &Group",
            lambda c: c.panels.command.emit("group "),
            ("G",),
            "group WHO NAME",
            "selection",
        ),
        ActionSpec(
            "aside",
            "Set As&ide, or Bring Back",
            lambda c: c.play.toggle_aside(),
            ("B",),
            "aside WHO, back WHO",
            "selection",
        ),
        None,
        ActionSpec(
            "select_party", "Select the &Party", lambda c: c.selection.choose_party(), ("P",)
        ),
        ActionSpec(
            "select_all", "Select A&ll", lambda c: c.selection.choose_all(), (_Standard.SelectAll,)
        ),
    ]


def act_menu() -> Items:
    known = verbs()
    specs = {
        verb: _verb(
            verb,
            known[verb],
            actions[0].label,
            any(it.signature.accepted or it.odds for it in actions),
        )
        for verb, actions in all_actions().items()
    }
    tire = _on_selection(
        "fatigue", "Add a Level of &Fatigue", "F", "tire WHO", partial(commands.Act, "tire")
    )
    groups: Menu = {}
    for system in SYSTEMS.values():
        for title, members in system.verb_groups.items():
            groups.setdefault(title, []).extend(
                specs.pop(verb) for verb in members if verb in specs
            )
    first = [specs.pop(verb) for verb in ("hit", "heal", "afflict", "cure")]
    last = specs.pop("kill")
    return [
        *first,
        tire._replace(used_by=attrgetter("fatigue")),
        None,
        groups,
        None,
        *specs.values(),
        None,
        last,
    ]


def fight_menu() -> Items:
    return [
        ActionSpec(
            "fight",
            "&Begin a Fight, or Add Latecomers",
            lambda c: c.play.submit(commands.JoinFight()),
            ("V",),
            "fight",
            "latecomers",
            "fight",
            "Fight",
            "Rolls initiative for everyone who is not in it yet, except vehicles.",
        ),
        _on_selection(
            "join", "Only the &Selection Joins", "Ctrl+Shift+V", "fight WHO", commands.JoinFight
        ),
        ActionSpec(
            "turn",
            "&Next Turn",
            lambda c: c.play.submit(commands.NextTurn()),
            ("Space",),
            "turn",
            "fight",
            "next",
            "Next turn",
        ),
        ActionSpec(
            "initiative",
            "Set &Initiative",
            lambda c: c.panels.command.emit("initiative "),
            line="initiative WHO N",
            needs="fight",
            help="A row can also be dragged to its place.",
        ),
        ActionSpec(
            "peace",
            "&End the Fight",
            lambda c: c.play.submit(commands.Peace()),
            ("Shift+V",),
            "peace",
            "fight",
            short="End fight",
        ),
    ]


def rest_menu() -> Items:
    hour, night = _spend("resting", HOUR), _spend("sleeping", NIGHT)
    return [
        ActionSpec(
            "rest",
            "Start or End a &Rest",
            lambda c: c.play.toggle_activity("resting"),
            ("R",),
            "rest WHO, rise WHO",
            "selection",
            "rest",
            "Rest",
        ),
        _on_selection("rest_an_hour", "Rest an &Hour", "H", "rest WHO 1h", hour),
        _on_selection("recover", "Rest &Until Recovered", "U", "recover WHO", commands.Recover),
        ActionSpec(
            "party_rests",
            "The &Party Rests an Hour",
            lambda c: c.play.on_party(hour),
            ("Shift+H",),
            "rest allies 1h",
        ),
        None,
        ActionSpec(
            "sleep",
            "Start or End a S&leep",
            lambda c: c.play.toggle_activity("sleeping"),
            ("Z",),
            "sleep WHO, rise WHO",
            "selection",
            "sleep",
            "Sleep",
        ),
        _on_selection(
            "rise",
            "&Get Up",
            "Shift+Z",
            "rise WHO",
            lambda character: commands.SetActivity(character, "active"),
        ),
        _on_selection("sleep_the_night", "&Sleep the Night", "S", "sleep WHO 8h", night),
        ActionSpec(
            "party_sleeps",
            "The Party Sleeps the &Night",
            lambda c: c.play.on_party(night),
            ("Shift+S",),
            "sleep allies 8h",
        ),
        None,
        ActionSpec(
            "travel",
            "&Travel…",
            lambda c: c.dialogs.travel(),
            ("T",),
            "travel WHO 3d",
            icon="travel",
        ),
        ActionSpec(
            "downtime",
            "&Downtime…",
            lambda c: c.dialogs.downtime(),
            ("L",),
            "downtime WHO 6w",
            icon="downtime",
            help="Days somewhere safe, with food, water and beds.",
        ),
        ActionSpec(
            "forecast",
            "&Forecast…",
            lambda c: c.dialogs.forecast({}),
            ("Shift+T",),
            icon="forecast",
        ),
        ActionSpec(
            "forecast_rest",
            "F&orecast a Rest…",
            lambda c: c.dialogs.forecast_order(c.play.for_selection(hour)),
            needs="selection",
        ),
    ]


def clock_menu() -> Items:
    return [
        _wait("round", "Next &Round", "+Round", "Space", ROUND, "wait 1r")._replace(needs="peace"),
        _wait("minute", "A &Minute", "+1m", "M", MINUTE, "wait 1m"),
        _wait("ten_minutes", "&Ten Minutes", "+10m", "Shift+M", 10 * MINUTE, "wait 10m"),
        _wait("hour", "An &Hour", "+1h", "Shift+W", HOUR, "wait 1h"),
        ActionSpec("wait", "&Any Time", lambda c: c.panels.time.emit(), ("W",), "wait TIME"),
        ActionSpec(
            "next_event",
            "&Next Event",
            lambda c: c.play.submit(commands.NextEvent()),
            ("N",),
            "next",
            icon="next",
            short="Next",
        ),
        ActionSpec(
            "date",
            "Wait Until, or Set the &Date…",
            lambda c: c.dialogs.date(),
            ("Shift+D",),
            "wait until 06:00, date TEXT",
        ),
        ActionSpec(
            "timer",
            "Add a T&imer…",
            lambda c: c.dialogs.timer(),
            ("Shift+N",),
            "timer NAME TIME",
            icon="timer",
            short="Add a timer",
        ),
        None,
        ActionSpec(
            "roll_all",
            "Roll A&ll the Rest",
            lambda c: c.play.submit(commands.Answer(rest=True)),
            ("Ctrl+Return", "Ctrl+Enter"),
            "roll all",
            "roll",
            short="Roll all",
        ),
        ActionSpec(
            "continue",
            "&Continue",
            lambda c: c.play.submit(commands.Continue()),
            ("C",),
            "continue",
            "halt",
        ),
        ActionSpec(
            "stop",
            "&Stop the Move",
            lambda c: c.play.submit(commands.Stop()),
            ("Ctrl+.",),
            "stop",
            "move",
            short="Stop",
        ),
        None,
        ActionSpec(
            "run_clock",
            "R&un the Clock",
            lambda c: c.clock.run(not c.clock.running),
            ("Ctrl+R",),
            icon="run",
            help="Game time follows real time.",
            checked=lambda c: c.clock.running,
        ),
        {"Running S&peed": list(map(_speed, SPEEDS))},
    ]


def _on_selection(
    name: str, text: str, key: str, line: str, make: Callable[[commands.Ids], commands.Order]
) -> ActionSpec:
    return ActionSpec(name, text, lambda c: c.play.on_selection(make), (key,), line, "selection")


def _move(to: Literal["up", "down"], text: str) -> ActionSpec:
    keys = (f"Alt+{to.title()}",)
    return ActionSpec(to, text, lambda c: c.fighting.move(to), keys, f"move WHO {to}", "selection")


def _verb(verb: str, told: Verb, label: str, asks: bool) -> ActionSpec:
    return ActionSpec(
        f"verb_{verb}",
        f"{label}…" if asks else label,
        lambda c: c.dialogs.conditions() if verb == "afflict" else c.panels.entry.emit(verb, ""),
        _VERB_KEYS.get(verb, ()),
        " or ".join(told.usages),
        "selection" if verb in _VERB_KEYS else "verb",
        help=told.help,
        used_by=lambda system: action_for(system.key, verb),
    )


def _spend(activity: commands.Activity, seconds: int) -> Callable[[commands.Ids], commands.Order]:
    return lambda character: commands.SetActivity(character, activity, seconds)


def _wait(name: str, text: str, short: str, key: str, seconds: int, line: str) -> ActionSpec:
    return ActionSpec(
        name, text, lambda c: c.play.submit(commands.Wait(seconds)), (key,), line, short=short
    )


def _speed(speed: int) -> ActionSpec:
    return ActionSpec(
        f"speed_{speed}",
        f"{speed}×",
        lambda c: c.clock.set_speed(speed),
        checked=lambda c: c.clock.speed == speed,
    )
