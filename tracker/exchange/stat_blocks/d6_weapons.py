"""Read the natural weapons of D6 creatures, and the guns of vehicles."""

import re
from collections.abc import Mapping
from itertools import zip_longest

from tracker.exchange.notation_d6 import DICE_BONUS, DIE_CODE
from tracker.exchange.stat_blocks.layout import Block
from tracker.exchange.stat_blocks.plain_text import single_line
from tracker.exchange.weapon_lists import add_weapon
from tracker.rules.spec.weapons import name_and_parts
from tracker.rules.text.refusal import quoted
from tracker.rules.text.words import keyword

_NATURAL_WEAPON = re.compile(
    r"(?P<name>\b[A-Z][\w'’ /-]{1,30}):\s(?:(?i:do(?:es)?|inflicts?|causes?|deals?)\s)?"
    rf"(?P<damage>(?i:STR(?:ength)?)(?:\s?{DICE_BONUS})?|{DIE_CODE}(?=\s(?:\w+\s)?damage))"
)
_GUN_LABEL = re.compile(
    r"(?i)\b(Fire\sArc|Crew|Skill|Scale|Fire\sControl|(?:Space\s|Atmosphere\s)?Range|Fire\sRate"
    r"|Rate\sof\sFire|Blast\sRadius|Ammo|Damage):\s?"
)
_GUN_DAMAGE = re.compile(rf"{DIE_CODE}(?:\s?/\s?{DIE_CODE})*(?:\s\([^()]{{1,60}}\))?")


def read_natural_weapons(block: Block) -> None:
    for part in block.parts_labelled("traits"):
        for match in _NATURAL_WEAPON.finditer(block.text, part.value_start, part.end):
            item = f"{match['name']} ({single_line(match['damage'])}, skill brawling)"
            add_weapon(block.sheet, item, match.span())


def read_guns(block: Block) -> None:
    """Read each weapon that is printed as a name with labelled lines, of which Damage is last."""
    if (part := next(block.parts_labelled("weapons"), None)) is None:
        return
    text, start, values = block.text, part.value_start, dict[str, str]()
    labels = list(_GUN_LABEL.finditer(text, start))
    if not labels:
        block.read_weapons()
    for label, following in zip_longest(labels, labels[1:]):
        values.setdefault("name", single_line(text[start : label.start()]).strip("-•:. "))
        if (name := keyword(label[1])) != "damage":
            end = following.start() if following else label.end()
            values[name] = single_line(text[label.end() : end]).strip("-•,;. ")
            continue
        damage = _GUN_DAMAGE.match(text, label.end())
        end = damage.end() if damage else label.end()
        if not (damage and add_weapon(block.sheet, _gun(values, damage[0]), (start, end))):
            message = (
                f"{quoted(values['name'])} has no damage that can be read. It is in the notes."
            )
            block.sheet.report_unused(message, (start, end))
        line_end = re.compile(r"[\n\u2029]").search(
            text, end, following.start() if following else end
        )
        start, values = line_end.end() if line_end else end, {}


def _gun(values: Mapping[str, str], damage: str) -> str:
    parts = (
        *name_and_parts(single_line(damage)),
        values.get("fire-control") and f"fire control {values['fire-control']}",
        values.get("skill") and f"skill {values['skill'].partition(':')[0].lower()}",
        values.get("scale") and f"{values['scale'].lower()} scale",
    )
    name = re.sub(r"[,;]", "", values["name"]) or "Gun"
    return f"{name} ({', '.join(filter(None, parts))})"
