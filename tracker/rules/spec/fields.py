"""Describes a character's fields, a campaign's options and an action's arguments."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from tracker.rules.model import World, limits
from tracker.rules.spec.kinds import Kind, People, Time, Whole, YesNo
from tracker.rules.text import Refused, keyword

T = TypeVar("T")

EXTRA = "extra"
"""The section of the arguments that are rarely needed. A form keeps them under More."""


@dataclass(frozen=True, eq=False, repr=False)
class Field:
    """Something about a character that the GM may set. Its default is the sheet's."""

    name: str
    label: str
    kind: Kind
    help: str = ""
    aliases: tuple[str, ...] = ()
    section: str = ""
    unset: str = ""
    """What a blank value means. If this is empty, the field is not optional."""
    camp: bool = False
    """Whether the field is asked for when a party sets out to travel."""
    value_when_blank: Callable[[Any], Any] | None = None
    """Takes a sheet and returns the value that applies while the field is blank."""
    printed_with_plus: bool = False
    """Whether the books print the value with a plus, so that a sign does not mean a change."""
    in_an_edit: Callable[[Any], tuple[str, str]] | None = None
    """Returns the label and the value for the journal, if the form's own would read badly there."""
    is_maximum: bool = False
    """Whether it holds the most that a character can have, rather than what they have left."""
    is_harm: bool = False
    """Whether it holds their present harm, which the library and sheet updates skip."""
    state_key: Callable[[Any], str] | None = None
    """Takes a sheet and returns the key in `[words.harm]` of what this field makes them."""
    is_a_necessity: bool = False
    """Whether it says if they have something, such as a bed. See `[words.necessity]`."""
    taken_from: Callable[[Any], int] | None = None
    """If it counts what a pool has lost, this takes a sheet and returns the pool's maximum."""
    left_label: str = ""
    """With `taken_from`, what a form calls the rest of the pool."""

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    def read(self, text: str) -> Any:
        if self.unset and not text.strip():
            return None
        try:
            return self.kind.read(text)
        except Refused as refusal:
            raise Refused(f"{self.label}: {refusal}") from None

    def read_change(self, text: str) -> int | None:
        """Return how much an edit like `+8` adds to the field, or None if it gives a new value."""
        try:
            return None if self.printed_with_plus else self.kind.read_change(text)
        except Refused as refusal:
            raise Refused(f"{self.label}: {refusal}") from None

    def changed_by(self, sheet: object, amount: int) -> Any:
        """Return the field's value with an amount added. Refuse a result that is out of range."""
        return self.read(self.kind.write(self.kind.read(self.text_in_force(sheet)) + amount))

    def text_of(self, sheet: object) -> str:
        value = getattr(sheet, self.attribute, None)
        return "" if value is None else self.kind.write(value)

    def text_in_force(self, sheet: object) -> str:
        """Return the field's text, or the value that applies instead if the field is blank."""
        return self.text_of(sheet) or (
            self.kind.write(self.value_when_blank(sheet)) if self.value_when_blank else ""
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Option(Field, Generic[T]):
    """A house rule of the campaign. Its `help` explains the choices."""

    default: str
    rule: str
    """The id under which the manual explains it."""
    asked_at_the_start: bool = False
    """Whether a GM who starts a campaign of this game is asked for it."""

    def words(self, text: str) -> str:
        """Return a setting of this option in words, for use in a sentence."""
        return self.kind.label(text) if self.kind.choices else self.kind.say(self.read(text))

    @cached_property
    def value(self) -> Callable[[str], T]:
        """A parser for saved settings. It caches results, because rules call it at every event."""
        return lru_cache(maxsize=16)(self.read)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Argument(Field):
    """An argument of an action. It is required unless it has a `default` or an `unset`."""

    default: str | None = None
    named: bool = False
    """Whether it is written as `name=value`, rather than recognised by its position."""
    offers: Callable[[Any], Iterable[str]] | None = None
    """Takes a sheet and returns the values to suggest for that character."""
    suggested: Callable[[World], str] | None = None
    """Takes the world and returns the value that a form starts with."""
    shape: str = ""
    """The placeholder for its value in a usage line, if the one for its kind does not fit."""
    hint: str = ""
    """What a form says can be typed."""
    is_damage: bool = False
    """Whether it is the damage that the action deals. A number typed for it can be amended (B6)."""

    @property
    def flag(self) -> bool:
        return isinstance(self.kind, YesNo)

    @property
    def required(self) -> bool:
        return self.default is None and not self.unset

    @property
    def usage(self) -> str:
        usage = self.name if self.flag else self.name.upper()
        if self.named:
            shapes = ((Time, "TIME"), (People, "WHO"), (Whole, "N"), (YesNo, "yes"))
            value = next((word for kind, word in shapes if isinstance(self.kind, kind)), usage)
            usage = f"{self.name}={self.shape or value}"
        return usage if self.required else f"[{usage}]"


def direct_argument(label: str) -> Argument:
    """Return the flag that makes a hit ignore whatever would lessen it (F10)."""
    return Argument("direct", label, YesNo(), default="no", section=EXTRA)


PATIENT = Argument("for", "On whom", People(limits.LINE_LENGTH), unset="themselves", named=True)


def find_field(fields: Iterable[Field], name: str) -> Field | None:
    wanted = keyword(name)
    return next((each for each in fields if wanted == each.name or wanted in each.aliases), None)
