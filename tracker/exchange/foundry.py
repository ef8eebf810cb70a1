"""Foundry VTT actors. Each is told by its shape, since ids and versions mislead."""

import json
import re

from tracker.exchange import foundry_d6, foundry_rt
from tracker.exchange.foundry_actor import Actor, NotOurs, root_of
from tracker.exchange.imported_sheet import ImportedSheet
from tracker.exchange.result import Intake, check_count
from tracker.rules.model import limits
from tracker.rules.model.options import Options
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import listed, shortened

_PC_TYPES = ("character", "explorer", "acolyte", "pc", "player")
_NO_ACTOR = "is JSON in a shape that Winded does not know, and no Foundry actor"
EXPORT_DATA = "In Foundry, right-click an actor, choose Export Data, and import that file."
_BLANK = re.compile(r"\s*")


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{|\[\s*[\[\]{"])', text))


def read(intake: Intake, text: str) -> None:
    strangers: dict[str, list[str]] = {}
    documents = _documents(text)
    for number, document in enumerate(documents, 1):
        intake.progress(number / len(documents))
        if not isinstance(document, dict) or not isinstance(name := document.get("name"), str):
            strangers.setdefault(_NO_ACTOR, []).append(f"Entry {number}")
            continue
        reader = foundry_rt if "characteristics" in root_of(document) else foundry_d6
        actor = Actor(document, ImportedSheet(reader.SYSTEM, name))
        actor.reading.role = "pc" if actor.kind in _PC_TYPES else "npc"
        shown = shortened(name, limits.NAME_LENGTH)
        try:
            if actor.kind.endswith("template"):
                raise NotOurs("is a template for making characters")
            reader.read(actor, Options(intake.source.options))
        except NotOurs as reason:
            strangers.setdefault(str(reason), []).append(shown)
        except Refused as refusal:
            intake.faults.append(f"{shown}: {refusal}")
        else:
            intake.add(shown, actor.reading)
    told = [
        f"{'Each of ' * (len(names) > 1)}{listed(names, most=4)} {reason}."
        for reason, names in strangers.items()
    ]
    if told and not (intake.arrivals or intake.faults):
        raise Refused(" ".join([*told[:2], EXPORT_DATA]))
    for line in told:
        intake.whole.pass_over(line)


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
