"""Builds the kinds of action that several menus share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.language import verbs
from tracker.rules.engine import action_for, all_actions
from tracker.rules.model import Act, Ids, Order, Request
from tracker.rules.spec import EVERY, Action
from ui.actions.context import ActionContext
from ui.actions.spec import ActionSpec, Needs

_VERB_KEYS = {"hit": ("D",), "heal": ("+", "="), "exert": ("X",), "tire": ("Shift+F",)}

_WORK = "working hard effort exertion digging climbing running swimming carrying labour"
_VERB_KEYWORDS = {
    "exert": _WORK,
    "ease": _WORK,
    "tire": "tired exhausted",
    "advance": "raise improve buy",
    "check": "test fear",
    "test": "check fear",
    "heal": "repair",
    "treat": "medpac medicae",
}


def selection_action(
    name: str,
    text: str,
    keys: tuple[str, ...],
    line: str,
    make: Callable[[Ids], Order],
) -> ActionSpec:
    return ActionSpec(
        name, text, lambda c: c.control.play.on_selection(make), keys, "selection", line
    )


def order_action(
    name: str, text: str, keys: tuple[str, ...], line: str, request: Request, needs: Needs
) -> ActionSpec:
    return ActionSpec(name, text, lambda c: c.control.play.submit(request), keys, needs, line)


def verb_action(verb: str, action: Action[Any]) -> ActionSpec:
    """Return the action that opens a verb's form, or that just does it if it has no form."""

    def do(context: ActionContext) -> None:
        if action.tab:
            context.panels.form.emit(verb, "")
        else:
            context.control.play.on_selection(partial(Act, verb))

    labels = " or ".join(dict.fromkeys(each.label for each in all_actions()[verb]))
    if EVERY in action.arguments:
        labels = f"Work hard: {labels}"
    return ActionSpec(
        f"verb_{verb}",
        labels + ("…" if action.tab else ""),
        do,
        _VERB_KEYS.get(verb, ()),
        "selection" if verb in _VERB_KEYS else "verb",
        verbs()[verb].usages[0],
        help=action.help,
        keywords=_VERB_KEYWORDS.get(verb, ""),
        used_by=lambda system: action_for(system.key, verb),
    )
