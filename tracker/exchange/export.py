"""Export the roster as CSV."""

import csv
import io
import re

from tracker.rules.model.world import World
from tracker.rules.spec.kinds import Whole
from tracker.rules.systems import NOTES, SYSTEMS, fields_of

# A spreadsheet would run text that starts like a formula, so the export adds an apostrophe first.
_FORMULA = re.compile(r"'*[=+\-@]")


def unescape_formula(cell: str) -> str:
    """Remove the apostrophe that the export puts before text that looks like a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def roster_csv(world: World) -> bytes:
    """Return the roster as UTF-8 CSV. It has a byte-order mark, or Excel would misread accents."""
    systems_in_use = {character.system for character in world.characters}
    fields = [
        field for key in SYSTEMS if key in systems_in_use for field in fields_of(SYSTEMS[key])
    ]
    names = [field.name for field in fields if field is not NOTES]
    columns = dict.fromkeys(("name", "system", *names, NOTES.name))
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    for character in world.characters:
        row = {"system": character.system}
        for field in fields_of(SYSTEMS[character.system]):
            cell = field.text_of(character)
            needs_escape = _FORMULA.match(cell) and not isinstance(field.kind, Whole)
            row[field.name] = f"'{cell}" if needs_escape else cell
        writer.writerow(row)
    return text.getvalue().encode("utf-8-sig")
