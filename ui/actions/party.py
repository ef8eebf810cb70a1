"""Declares the actions on the party and on whoever is selected."""

from functools import partial
from operator import attrgetter

from PySide6.QtGui import QKeySequence

from tracker.rules.engine import Duplicate, Remove, all_actions
from tracker.rules.model import Act, Answer
from tracker.rules.queries import fatigue_verb
from tracker.rules.systems import has_stores
from ui.actions.builders import order_action, selection_action, verb_action
from ui.actions.context import ActionContext
from ui.actions.spec import ActionSpec, Items


def party_menu() -> Items:
    return [
        ActionSpec(
            "add",
            "&Add a character…",
            lambda c: c.dialogs.add(),
            ("A",),
            line="add NAME SYSTEM",
            short="+ Add",
        ),
        ActionSpec(
            "library",
            "&Library…",
            lambda c: c.dialogs.library(),
            ("Shift+A",),
            line="summon NAME count=N",
        ),
        ActionSpec(
            "stores",
            "&Food and water…",
            lambda c: c.dialogs.stores(),
            ("O",),
            line="stores food=N water=N",
            short="Food and water",
            other_text=lambda c: "" if has_stores(c.control.session.world) else "C&ount the water…",
        ),
        ActionSpec(
            "awards",
            "End the evening, &with awards…",
            lambda c: c.panels.awards.emit(),
            short="End the evening",
            help="Give out awards, read the recap, and print the sheets.",
            keywords="xp experience rewards money character points",
        ),
        ActionSpec(
            "select_party",
            "Select the &party",
            lambda c: c.control.selection.choose_party(),
            ("P",),
        ),
        None,
        ActionSpec(
            "edit",
            "&Edit…",
            lambda c: c.dialogs.edit(),
            ("E", "F2"),
            "selection",
            line="set WHO field=value",
            short="Edit",
            keywords="talents traits ability abilities powers skills weapons armour armor rename",
        ),
        ActionSpec(
            "afflict",
            "Give a &condition…",
            lambda c: c.dialogs.conditions(),
            ("I",),
            "selection",
            line="afflict WHO NAME",
            short="+ Condition",
            keywords="fear afraid poisoned stunned prone effect",
        ),
        selection_action("duplicate", "&Duplicate", ("Ctrl+D",), "duplicate WHO", Duplicate),
        ActionSpec(
            "keep",
            "&Save to the library",
            lambda c: c.control.keeping.keep_selection(),
            ("K",),
            "selection",
            line="keep WHO",
            help="Save a fresh copy, for use in any campaign.",
        ),
        ActionSpec(
            "group",
            "Add to a &group…",
            lambda c: c.control.questions.group(),
            ("G",),
            "selection",
            line="group WHO NAME",
        ),
        ActionSpec(
            "aside",
            "Set as&ide",
            lambda c: c.control.play.toggle_aside(),
            ("B",),
            "selection",
            line="aside WHO",
            help="Time stands still for those who are set aside.",
            other_text=lambda c: "Br&ing back" if _are_all_aside(c) else "",
        ),
        None,
        verb_action("kill", all_actions()["kill"][0])._replace(text="&Kill"),
        selection_action("remove", "&Remove", ("Del", "Backspace"), "remove WHO", Remove),
    ]


def unlisted_party_actions() -> Items:
    """Return the actions that have a key, or a place in the window, instead of a menu entry."""
    return [
        *(
            verb_action(verb, actions[0])
            for verb, actions in all_actions().items()
            if actions[0].tab or verb == "ease"
        ),
        ActionSpec(
            "fatigue",
            "Add a level of fatigue",
            lambda c: c.control.play.on_selection(
                partial(Act, fatigue_verb(c.control.session.selected))
            ),
            ("F",),
            "selection",
            f"{fatigue_verb(())} WHO",
            used_by=attrgetter("fatigue"),
        ),
        order_action(
            "roll_all",
            "Roll the remaining dice",
            ("Ctrl+Return", "Ctrl+Enter"),
            "roll all",
            Answer(rest=True),
            "roll",
        ),
        ActionSpec(
            "dice",
            "Roll any dice, or a table…",
            lambda c: c.panels.form.emit("dice", ""),
            needs="selection",
            line="dice 2d10+3",
        ),
        ActionSpec(
            "crew",
            "Choose a vehicle's crew…",
            lambda c: c.panels.crew.emit(),
            line="board WHO VEHICLE",
            keywords="pilot driver gunner passengers aboard ship",
            used_by=lambda game: any("vehicle" in each.kind.choices for each in game.fields),
        ),
        ActionSpec(
            "select_all",
            "Select everyone",
            lambda c: c.control.selection.choose_all(),
            (QKeySequence.StandardKey.SelectAll,),
        ),
    ]


def _are_all_aside(context: ActionContext) -> bool:
    selected = context.control.session.selected
    return bool(selected) and all(each.is_set_aside for each in selected)
