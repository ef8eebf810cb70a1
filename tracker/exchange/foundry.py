"""Foundry VTT actors. Each is told by its shape, since ids and versions mislead."""

import json
import re

from tracker.exchange import foundry_d6, foundry_rt
from tracker.exchange.actor import Actor, NotOurs
from tracker.exchange.intake import Intake, check_count
from tracker.rules.model import limits
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import listed, shortened

_PC_TYPES = ("character", "explorer", "acolyte", "pc", "player")
_BLANK = re.compile(r"\s*")


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{|\[\s*[\[\]{"])', text))


def read(intake: Intake, text: str) -> None:
    assumptions: dict[str, list[str]] = {}
    for number, document in enumerate(_documents(text), 1):
        name = document.get("name") if isinstance(document, dict) else None
        if not isinstance(document, dict) or not isinstance(name, str):
            intake.unused.append(f"Entry {number} is not an actor: it has no name.")
            continue
        actor, shown = Actor(document), shortened(name, limits.NAME_LENGTH)
        try:
            reader = foundry_rt if "characteristics" in actor.root else foundry_d6
            fields = reader.fields(actor)
        except NotOurs as reason:
            intake.unused.append(f"{shown} {reason}.")
        except Refused as refusal:
            intake.faults.append(f"{shown}: {refusal}")
        else:
            role = "pc" if str(document.get("type")).casefold() in _PC_TYPES else "npc"
            texts = {key: str(value) for key, value in fields.items()}
            intake.add(shown, name, reader.SYSTEM, texts | {"role": role})
            for assumption in dict.fromkeys(actor.assumed):
                assumptions.setdefault(assumption, []).append(shown)
    intake.assumed += [f"{listed(names, most=4)}: {each}." for each, names in assumptions.items()]


def _documents(text: str) -> list[object]:
    """One value, an array or a value a line. In a `.db`, a later line replaces one with its id."""
    decoder, at = json.JSONDecoder(), 0
    documents: dict[object, object] = {}
    while (at := _BLANK.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise Refused(f"Its JSON breaks at line {error.lineno}: {error.msg}.") from None
        except (ValueError, RecursionError):
            raise Refused("Its JSON is nested too deeply, or has too long a number.") from None
        if isinstance(value, dict) and isinstance(key := value.get("_id"), str):
            documents[key] = value
            if value.get("$$deleted"):
                del documents[key]
        else:
            values = value if isinstance(value, list) else [value]
            check_count(len(values))
            documents.update((object(), each) for each in values)
        check_count(len(documents))
    return list(documents.values())
