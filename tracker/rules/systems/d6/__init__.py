"""Star Wars D6: fatigue, wounds and scales (D1 to D13)."""

from tracker.rules.spec.fields import Field
from tracker.rules.spec.fields import Option as Option
from tracker.rules.spec.kinds import Choice
from tracker.rules.spec.kinds import YesNo as YesNo
from tracker.rules.spec.system import RuleSystem
from tracker.rules.systems.d6 import schedule, status
from tracker.rules.systems.d6.actions import ACTIONS
from tracker.rules.systems.d6.codes import DieCode
from tracker.rules.systems.d6.codes import Difficulties as Difficulties
from tracker.rules.systems.d6.editing import edited
from tracker.rules.systems.d6.options import OPTIONS
from tracker.rules.systems.d6.sheet import D6Sheet
from tracker.rules.systems.d6.tables import BANDS as BANDS
from tracker.rules.systems.d6.tables import LEVELS as LEVELS
from tracker.rules.systems.d6.tables import (
    SCALES,
    Fatigue,
    Wound,
)
from tracker.rules.systems.d6.tables import STRAIN_CHARTS as STRAIN_CHARTS
from tracker.rules.systems.d6.tables import WOUNDS as WOUNDS

_FIELDS = (
    Field("strength", "Strength", DieCode(), "A vehicle's hull.", ("str", "hull"), "Dice"),
    Field("stamina", "Stamina", DieCode(), aliases=("sta",), section="Dice", unset="as Strength"),
    Field("dexterity", "Dexterity", DieCode(), aliases=("dex",), section="Dice"),
    Field("armour", "Armour", DieCode(least=0), aliases=("armor",), section="Dice"),
    Field("kind", "Kind", Choice(("being", "droid", "vehicle")), "Only beings tire.", (), "Body"),
    Field("scale", "Scale", Choice(SCALES), section="Body"),
    Field("fatigue", "Fatigue", Choice(Fatigue), section="Body"),
    Field("wound", "Wound", Choice(Wound), section="Body"),
)

D6 = RuleSystem(
    key="d6",
    label="Star Wars D6",
    aliases=("star wars", "sw", "swd6", "opend6", "od6s", "weg"),
    sheet=D6Sheet,
    fields=_FIELDS,
    options=OPTIONS,
    actions=ACTIONS,
    status=status.status,
    shape=status.shape,
    fatigue=lambda who: who.fatigue,
    reading=status.reading,
    outlook=status.outlook,
    reference=status.reference,
    schedule=schedule.schedule,
    settle=schedule.settle,
    edited=edited,
)
