"""Records what an edit has changed on a sheet, by the kind of fact that says it best."""

import re
from collections.abc import Iterable, Iterator

from tracker.rules.engine.supplies.counters import all_counters
from tracker.rules.model import Character, Fact, fact
from tracker.rules.spec import Field, Pairs, RuleContext
from tracker.rules.systems import NOTES, SYSTEMS, fields_of

_NUMBER = re.compile(r"[-+]?[0-9][-+0-9D.]*")


def record_edit(context: RuleContext, before: Character, after: Character) -> None:
    fields = fields_of(SYSTEMS[before.system])
    changes = tuple(each for field in fields for each in _describe_changes(field, before, after))
    changed = [each for each in fields if each.text_of(before) != each.text_of(after)]
    if len(changed) == 1 and changed[0].state_key:
        context.record(after, "is-now", state=changed[0].state_key(after))
    elif changed and all(each.is_a_necessity for each in changed):
        keys = tuple(f"{each.name}.{each.text_of(after)}" for each in changed)
        context.record(after, "has-necessities", necessities=keys)
    elif len(changed) == 1 and set(before.abilities) != set(after.abilities):
        gained = tuple(each for each in after.abilities if each not in before.abilities)
        lost = tuple(each for each in before.abilities if each not in after.abilities)
        context.record(after, "abilities-change", gained=gained, lost=lost)
    elif [each.name for each in changed] == ["name"]:
        context.record(after, "renamed", old=before.name)
    elif changed == [NOTES]:
        context.record(after, "notes-change")
    elif not changes:
        context.record(after, "edited-without-change")
    elif len(numbers := tuple(_new_numbers(changes))) == len(changes):
        context.record(after, "numbers-change", changes=numbers, counters=_counters(before, after))
    else:
        only = changed[0] if len(changed) == 1 and changed[0].kind.choices else None
        choice = f"{only.name}.{only.text_of(after)}" if only else None
        counters = _counters(before, after)
        context.record(after, "edited", changes=changes, choice=choice, counters=counters)


def _counters(before: Character, after: Character) -> tuple[str, ...]:
    """Return the keys of the counters and points that differ, by which a history finds the edit."""
    old, new = ({it.key: it for it in all_counters(sheet)} for sheet in (before, after))
    return tuple(key for key in old | new if old.get(key) != new.get(key))


def _new_numbers(changes: Iterable[Fact | str]) -> Iterator[Fact]:
    """Yield each change whose new value is a number or a die code."""
    for each in changes:
        if isinstance(each, Fact) and _NUMBER.fullmatch(str(each.values["after"])):
            yield Fact("new-number", each.values)


def _describe_changes(field: Field, before: Character, after: Character) -> Iterator[Fact | str]:
    """Yield how a field has changed. Of a list such as skills, only the changed items are named."""
    if field.text_of(before) == field.text_of(after):
        return
    if field is NOTES:
        yield "notes"
        return
    label = field.label if field.label[1:] != field.label[1:].lower() else field.label.lower()
    label = f"maximum {label}" if field.is_maximum else label
    old, new = (
        dict([field.in_an_edit(sheet) if field.in_an_edit else (label, field.text_of(sheet))])
        for sheet in (before, after)
    )
    if isinstance(kind := field.kind, Pairs):
        lists = [list(kind.pairs(getattr(sheet, field.attribute))) for sheet in (before, after)]
        if all(len(dict(each)) == len(each) for each in lists):
            old, new = ({name: str(value) for name, value in each} for each in lists)
    for name in old | new:
        if (was := old.get(name) or "none") != (now := new.get(name) or "none"):
            yield fact("change", label=name, before=was, after=now)
