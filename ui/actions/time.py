"""Declares the actions that pass time: waiting, resting, sleeping and travelling."""

from collections.abc import Callable
from functools import partial

from tracker.rules.engine import NextEvent, SetActivity, Wait
from tracker.rules.model import (
    HOUR,
    MINUTE,
    NIGHT,
    ROUND,
    ContinueAfterHalt,
    Ids,
    Order,
    Stop,
    write_time,
)
from ui.actions.builders import order_action, selection_action
from ui.actions.spec import ActionSpec, Items

_REST_AN_HOUR = partial(SetActivity, activity="resting", seconds=HOUR)
_SLEEP_THE_NIGHT = partial(SetActivity, activity="sleeping", seconds=NIGHT)


def time_menu() -> Items:
    return [
        ActionSpec(
            "pass_time",
            "&Pass time…",
            lambda c: c.dialogs.pass_time(),
            short="Pass time",
            help="Wait, rest, sleep, travel or take downtime, and see the odds first.",
        ),
        _wait("round", "Next &round", "", "Space", ROUND)._replace(needs="peace"),
        ActionSpec(
            "next_event",
            "Skip to the &next event",
            lambda c: c.control.play.submit_by_key(NextEvent()),
            ("N",),
            line="next",
        ),
        ActionSpec(
            "run_clock",
            "Run the &clock",
            lambda c: c.control.clock.toggle(),
            ("Ctrl+R",),
            help="Game time follows real time.",
            checked=lambda c: c.control.clock.running,
        ),
        None,
        ActionSpec(
            "timer",
            "Add a &timer…",
            lambda c: c.dialogs.timer(),
            ("Shift+N",),
            line="timer NAME TIME",
            short="+ Timer",
        ),
        ActionSpec(
            "date",
            "Set the &date…",
            lambda c: c.control.questions.date((("Change the calendar…", c.dialogs.house_rules),)),
            ("Shift+D",),
            line="date TEXT",
        ),
    ]


def unlisted_time_actions() -> Items:
    """Return the actions that have a key, or a place in the window, instead of a menu entry."""
    return [
        ActionSpec(
            "rest",
            "Rest",
            lambda c: c.control.play.toggle_activity("resting"),
            ("R",),
            "selection",
            line="rest WHO",
        ),
        ActionSpec(
            "sleep",
            "Sleep",
            lambda c: c.control.play.toggle_activity("sleeping"),
            ("Z",),
            "selection",
            line="sleep WHO",
        ),
        ActionSpec(
            "rise",
            "Get up",
            lambda c: c.control.play.set_activity("active"),
            ("Shift+Z",),
            "resting",
            line="rise WHO",
        ),
        ActionSpec(
            "recover",
            "Rest until fresh",
            lambda c: c.control.play.rest_until_fresh(),
            ("U",),
            "selection",
            line="recover WHO",
            used_by=lambda system: system.fatigue,
        ),
        selection_action("rest_an_hour", "Rest for an hour", ("H",), "rest WHO 1h", _REST_AN_HOUR),
        selection_action(
            "sleep_the_night", "Sleep the night", ("S",), "sleep WHO 8h", _SLEEP_THE_NIGHT
        ),
        _on_party(
            "party_rests", "The party rests for an hour", "Shift+H", "rest allies 1h", _REST_AN_HOUR
        ),
        _on_party(
            "party_sleeps",
            "The party sleeps the night",
            "Shift+S",
            "sleep allies 8h",
            _SLEEP_THE_NIGHT,
        ),
        _pass_time("wait", "Wait…", "wait TIME", "W"),
        _pass_time("travel", "Travel, or forecast a trip…", "travel WHO 3d", "T", "Shift+T"),
        _pass_time("downtime", "Downtime…", "downtime WHO 6w", "L"),
        _pass_time("camp", "Make camp…", "camp WHO"),
        ActionSpec(
            "resume",
            "Resume the trip, change it or abandon it…",
            lambda c: c.dialogs.pass_time(),
            line="resume",
        ),
        _wait("minute", "Pass a minute", "+1 min", "M", MINUTE),
        _wait("ten_minutes", "Pass ten minutes", "+10 min", "Shift+M", 10 * MINUTE),
        _wait("hour", "Pass an hour", "+1 h", "Shift+W", HOUR),
        order_action("continue", "Continue", ("C",), "continue", ContinueAfterHalt(), "halt"),
        order_action("stop", "Stop the clock here", ("Ctrl+.",), "stop", Stop(), "move"),
    ]


def _on_party(
    name: str, text: str, key: str, line: str, make: Callable[[Ids], Order]
) -> ActionSpec:
    return ActionSpec(name, text, lambda c: c.control.play.on_party(make), (key,), line=line)


def _pass_time(way: str, text: str, line: str, *keys: str) -> ActionSpec:
    return ActionSpec(way, text, lambda c: c.dialogs.pass_time(way), keys, line=line)


def _wait(name: str, text: str, short: str, key: str, seconds: int) -> ActionSpec:
    return ActionSpec(
        name,
        text,
        lambda c: c.control.play.submit_by_key(Wait(seconds)),
        (key,),
        line=f"wait {write_time(seconds)}",
        short=short,
    )
