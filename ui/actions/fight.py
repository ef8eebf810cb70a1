"""Declares the actions of a fight."""

from operator import attrgetter
from typing import Literal

from tracker.rules.engine import NextTurn, Peace, PlayOut
from tracker.rules.queries import TACTICS
from ui.actions.builders import order_action
from ui.actions.spec import ActionSpec, Items


def fight_menu() -> Items:
    return [
        ActionSpec(
            "fight",
            "&Start a fight",
            lambda c: c.control.fighting.start(),
            ("V",),
            "latecomers",
            line="fight",
            help="Roll initiative for everyone who is not in the fight yet.",
            other_text=lambda c: "Add &latecomers" if c.control.session.world.fight else "",
        ),
        ActionSpec(
            "join",
            "&Fight with the selected only",
            lambda c: c.control.fighting.join_or_withdraw(),
            ("Ctrl+Shift+V",),
            "selection",
            line="fight WHO",
            help="In a fight, this adds them to it, or takes them out if they are in it.",
            other_text=lambda c: (
                "Take the selected out of the &fight"
                if c.control.fighting.are_the_selected_fighting
                else "Add the selected to the &fight"
                if c.control.session.world.fight
                else ""
            ),
        ),
        order_action("turn", "&Next turn", ("Space",), "turn", NextTurn(), "fight"),
        ActionSpec(
            "attack",
            "&Attack…",
            lambda c: c.panels.form.emit("attack", ""),
            ("Q",),
            "selection",
            line="attack WHO TARGETS",
            help="Then click a target or press its number, and press Enter.",
            keywords="shoot reload ammo ammunition",
            used_by=attrgetter("attacks"),
        ),
        ActionSpec(
            "initiative",
            "Set &initiative…",
            lambda c: c.control.questions.initiative(),
            needs="fighters",
            line="initiative WHO N",
            help="You can also drag a row to its place.",
        ),
        ActionSpec(
            "prepare",
            "&Prepare the selected as an encounter…",
            lambda c: c.control.questions.prepare(c.control.session.selection),
            needs="selection",
            line="prepare NAME WHO",
            help="They wait out of play and hidden from the players, until you begin it.",
        ),
        ActionSpec(
            "forecast",
            "&Odds of the fight",
            lambda c: c.panels.forecast.emit(c.control.fighting.selected_encounter),
            ("Shift+O",),
            short="Odds",
            help="See who is likely to win this fight, or the selected encounter.",
        ),
        ActionSpec(
            "play_out",
            "Finish the fight for me",
            lambda c: c.control.play.submit(PlayOut()),
            needs="fight",
            line="autofight",
            help=TACTICS,
        ),
        ActionSpec(
            "peace",
            "&End the fight",
            lambda c: c.control.play.submit(Peace()),
            ("Shift+V",),
            "fight",
            line="peace",
            short="End fight",
        ),
    ]


def unlisted_fight_actions() -> Items:
    """Return the actions that have a key, or a place in the window, instead of a menu entry."""
    return [
        ActionSpec(
            "wake_sleepers",
            "Wake the sleepers",
            lambda c: c.control.fighting.wake_sleepers(),
            needs="sleepers",
            short="Wake sleepers",
        ),
        ActionSpec(
            "begin",
            "Begin the encounter",
            lambda c: c.control.fighting.begin(c.control.fighting.selected_encounter),
            needs="encounter",
            line="begin NAME",
            short="Begin",
        ),
        ActionSpec(
            "npc_turn",
            "Attack at random",
            lambda c: c.panels.random_attack.emit(),
            ("Shift+Q",),
            "selection",
            line="autoattack WHO",
        ),
        _move("up"),
        _move("down"),
    ]


def _move(to: Literal["up", "down"]) -> ActionSpec:
    keys, line = (f"Alt+{to.title()}",), f"move WHO {to}"
    return ActionSpec(
        to, f"Move {to}", lambda c: c.control.fighting.move(to), keys, "selection", line
    )
