"""Every name that a campaign's file can hold. Run as a module, it records them for this format."""

import json
from pathlib import Path

import msgspec

from tracker.rules.engine.core.handlers import saved_step_types
from tracker.rules.model import Entry, World
from tracker.rules.systems import SYSTEMS, all_options
from tracker.rules.wording import PHRASES
from tracker.store import UndoStep
from tracker.store.history import Changes
from tracker.store.migrations.converting import current_format


def recorded(format):
    return Path(__file__).with_name("saves") / f"format-{format}.names"


def array_fields(types):
    """Return the fields of each class that is saved as an array, whose schema gives no names."""
    found, seen, left = {}, set(), list(msgspec.inspect.multi_type_info(types))
    while left:
        if id(each := left.pop()) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, tuple):
            left += each
        elif isinstance(each, msgspec.inspect.Type | msgspec.inspect.Field):
            left += (getattr(each, name) for name in each.__struct_fields__)
            if hasattr(each, "fields"):
                found[each.cls.__name__] = [field.encode_name for field in each.fields]
    return found


def names_in(types):
    """Return a line for each struct and enumeration that these types can hold."""
    _, schemas = msgspec.json.schema_components(types, schema_hook=lambda kind: {"type": "object"})
    in_arrays = array_fields(types)

    def choices(schema):
        nested = [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
        return [*schema.get("enum", ()), *(each for part in nested for each in choices(part))]

    def fields(schema):
        if "prefixItems" in schema:
            return zip(in_arrays[schema["title"]], schema["prefixItems"], strict=True)
        return schema.get("properties", {}).items()

    return [
        " ".join(
            [*choices(schema)]
            + [
                "=".join(filter(None, (name, "|".join(choices(field)))))
                for name, field in fields(schema)
            ]
        )
        for schema in json.loads(json.dumps(schemas)).values()
    ]


def saved_names():
    """Fields, tags, options and choices, but no name of a class, since none is saved."""
    sheets = [system.sheet for system in SYSTEMS.values()]
    lines = names_in([World, Entry, UndoStep, Changes, *sheets, *saved_step_types()])
    lines += [f"option {each.name}={'|'.join(each.kind.choices)}" for each in all_options()]
    lines += [f"fact {kind}" for kind in PHRASES]
    return sorted(lines)


if __name__ == "__main__":
    recorded(current_format()).write_text("\n".join(saved_names()) + "\n", encoding="utf-8")
