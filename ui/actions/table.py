"""The actions of play: on the roster, on the selection and on the clock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from tracker.language import Verb, verbs
from tracker.rules.model import commands
from tracker.rules.model.gametime import HOUR, MINUTE, NIGHT, ROUND
from tracker.rules.systems import all_actions
from ui.actions.spec import Items, Spec
from ui.controllers.running_clock import SPEEDS

_Standard = QKeySequence.StandardKey
_VERB_KEYS = {"hit": ("D",), "heal": ("+", "="), "exert": ("X",), "tire": ("Shift+F",)}


def roster_menu() -> Items:
    return [
        Spec(
            "add",
            "&Add a Character…",
            lambda w: w.dialogs.add(),
            ("A",),
            "add NAME SYSTEM",
            icon="add",
        ),
        Spec(
            "edit",
            "&Edit…",
            lambda w: w.dialogs.edit(),
            ("E", "F2"),
            "set WHO field=value",
            "selection",
            "note",
        ),
        _on_selection("duplicate", "&Duplicate", "Ctrl+D", "duplicate WHO", commands.Duplicate),
        _on_selection("remove", "&Remove", "Del", "remove WHO", commands.Remove),
        None,
        _on_selection(
            "up", "Move &Up", "Alt+Up", "move WHO up", partial(commands.Reorder, to="up")
        ),
        _on_selection(
            "down", "Move Do&wn", "Alt+Down", "move WHO down", partial(commands.Reorder, to="down")
        ),
        Spec(
            "group",
            "Put in a &Group",
            lambda w: w.command_bar.begin("group "),
            ("G",),
            "group WHO NAME",
            "selection",
        ),
        Spec(
            "aside",
            "Set As&ide, or Bring Back",
            lambda w: w.play.toggle_aside(),
            ("B",),
            "aside WHO, back WHO",
            "selection",
        ),
        None,
        Spec("select_party", "Select the &Party", lambda w: w.play.select_party(), ("P",)),
        Spec("select_all", "Select A&ll", lambda w: w.roster.selectAll(), (_Standard.SelectAll,)),
    ]


def act_menu() -> Items:
    known = verbs()
    return [
        _on_selection(
            "fatigue", "Add a Level of &Fatigue", "F", "tire WHO", partial(commands.Act, "tire")
        ),
        None,
        *(
            _verb(
                verb,
                known[verb],
                actions[0].label,
                any(each.arguments or each.odds for each in actions),
            )
            for verb, actions in all_actions().items()
        ),
    ]


def rest_menu() -> Items:
    hour, night = _spend("resting", HOUR), _spend("sleeping", NIGHT)
    return [
        Spec(
            "rest",
            "Start or End a &Rest",
            lambda w: w.play.toggle_activity("resting"),
            ("R",),
            "rest WHO, rise WHO",
            "selection",
            "rest",
            "Rest",
        ),
        _on_selection("rest_an_hour", "Rest an &Hour", "H", "rest WHO 1h", hour),
        _on_selection("recover", "Rest &Until Recovered", "U", "recover WHO", commands.Recover),
        Spec(
            "party_rests",
            "The &Party Rests an Hour",
            lambda w: w.play.on_party(hour),
            ("Shift+H",),
            "rest party 1h",
        ),
        None,
        Spec(
            "sleep",
            "Start or End a S&leep",
            lambda w: w.play.toggle_activity("sleeping"),
            ("Z",),
            "sleep WHO, rise WHO",
            "selection",
            "sleep",
            "Sleep",
        ),
        _on_selection("sleep_the_night", "&Sleep the Night", "S", "sleep WHO 8h", night),
        Spec(
            "party_sleeps",
            "The Party Sleeps the &Night",
            lambda w: w.play.on_party(night),
            ("Shift+S",),
            "sleep party 8h",
        ),
        None,
        Spec(
            "travel",
            "&Travel…",
            lambda w: w.dialogs.travel(w.play.unfinished_trip()),
            ("T",),
            "travel WHO 3d",
            icon="travel",
        ),
        Spec(
            "forecast",
            "&Forecast…",
            lambda w: w.dialogs.forecast(["travel all 6d"]),
            ("Shift+T",),
            icon="forecast",
        ),
        Spec(
            "forecast_rest",
            "F&orecast a Rest…",
            lambda w: w.dialogs.forecast_order(hour(w.session.selection)),
            needs="selection",
        ),
    ]


def clock_menu() -> Items:
    return [
        _wait("round", "Next &Round", "+Round", "Space", ROUND, "wait 1r"),
        _wait("minute", "A &Minute", "+1m", "M", MINUTE, "wait 1m"),
        _wait("ten_minutes", "&Ten Minutes", "+10m", "Shift+M", 10 * MINUTE, "wait 10m"),
        _wait("hour", "An &Hour", "+1h", "Shift+W", HOUR, "wait 1h"),
        Spec("wait", "&Any Time", lambda w: w.clock_bar.time.setFocus(), ("W",), "wait TIME"),
        Spec(
            "next_event",
            "&Next Event",
            lambda w: w.play.submit(commands.NextEvent()),
            ("N",),
            "next",
            icon="next",
            short="Next event",
        ),
        None,
        Spec(
            "roll_all",
            "Roll A&ll the Rest",
            lambda w: w.session.send(commands.Answer(rest=True)),
            ("Ctrl+Return", "Ctrl+Enter"),
            "roll all",
            "roll",
            short="Roll all",
        ),
        Spec(
            "continue",
            "&Continue",
            lambda w: w.session.send(commands.Continue()),
            ("C",),
            "continue",
            "halt",
        ),
        Spec(
            "stop",
            "&Stop the Move",
            lambda w: w.session.send(commands.Stop()),
            ("Ctrl+.",),
            "stop",
            "move",
            short="Stop",
        ),
        None,
        Spec(
            "run_clock",
            "R&un the Clock",
            lambda w: w.clock.run(not w.clock.running),
            ("Ctrl+R",),
            icon="run",
            help="Game time follows real time.",
            checked=lambda w: w.clock.running,
        ),
        {"Running S&peed": list(map(_speed, SPEEDS))},
    ]


def _on_selection(
    name: str, text: str, key: str, line: str, make: Callable[[commands.Ids], commands.Order]
) -> Spec:
    return Spec(name, text, lambda w: w.play.on_selection(make), (key,), line, "selection")


def _verb(verb: str, told: Verb, label: str, asks: bool) -> Spec:
    return Spec(
        f"verb_{verb}",
        f"{label}…" if asks else label,
        lambda w: w.begin(verb),
        _VERB_KEYS.get(verb, ()),
        " or ".join(told.usages),
        "selection" if verb in _VERB_KEYS else "verb",
        help=told.help,
    )


def _spend(activity: commands.Activity, seconds: int) -> Callable[[commands.Ids], commands.Order]:
    return lambda who: commands.SetActivity(who, activity, seconds)


def _wait(name: str, text: str, short: str, key: str, seconds: int, line: str) -> Spec:
    return Spec(
        name, text, lambda w: w.play.submit(commands.Wait(seconds)), (key,), line, short=short
    )


def _speed(speed: int) -> Spec:
    return Spec(
        f"speed_{speed}",
        f"{speed}×",
        lambda w: w.clock.set_speed(speed),
        checked=lambda w: w.clock.speed == speed,
    )
