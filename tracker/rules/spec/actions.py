"""How a game declares what the GM can order, and what its rules can queue."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, NamedTuple

from msgspec import Struct

from tracker.rules.model import Attack, Character, Fact, Odds, Order
from tracker.rules.spec.conditions import get_up
from tracker.rules.spec.context import RuleContext, Sheet
from tracker.rules.spec.effect_lines import EffectUse
from tracker.rules.spec.fields import Argument
from tracker.rules.spec.status import Expectation


def needs_nothing(character: Character) -> str | None:
    return None


def needs_consciousness(character: Character) -> str | None:
    return None if character.state == "awake" else f"is {character.state_word}"


def needs_unconsciousness(character: Character) -> str | None:
    if character.state == "unconscious":
        return None
    return "is not shut down" if character.is_machine else "is not unconscious"


class Signature(NamedTuple):
    """What may be typed after an action's verb and its WHO."""

    verb: str
    arguments: tuple[Argument, ...] = ()
    """The action's callbacks receive the value of each of these, in this order."""
    parts: tuple[Argument, ...] = ()
    """If there are any, the callbacks also receive a dictionary of the ones that were typed."""
    targets: Argument | None = None
    """The argument that names the targets, if they are not the actors themselves."""
    regroup: Callable[[Sequence[str]], Sequence[str]] = tuple
    """Joins the plain words that together make one argument."""
    outcomes: tuple[Argument, ...] = ()
    """For a test, the arguments with the lines that follow it. No callback receives these."""

    @property
    def accepted(self) -> tuple[Argument, ...]:
        return (*self.arguments, *self.parts, *self.outcomes, *filter(None, [self.targets]))


class TargetRules(Struct, Generic[Sheet], frozen=True):
    """Whom an action can be done to. If nobody is named, each actor does it to themselves."""

    argument: Argument
    why_not_a_target: Callable[[Sheet], str | None]
    """Returns why it cannot be done to this character, as the end of `Kael ...`."""
    helper_label: str = ""
    """If this is set, the window has the targets selected, and asks under this label who acts."""
    skill: Callable[[Sheet, Sheet], int] = lambda helper, target: 0
    """Returns how good a helper is, where there is no chance to pass that would show it."""


Tab = Literal["Attack", "Damage", "Heal", "Fatigue", "Sheet", ""]
"""The tab of the character panel that offers an action. With none, it is offered elsewhere."""


class Action(Struct, Generic[Sheet], frozen=True):
    """Something that the GM can order, or that a rule can queue.

    `perform`, `why_values_are_wrong`, `preview`, `odds` and `expect` each take a context, the
    target's sheet, and then the values that `Signature` describes.
    """

    verb: str
    label: str
    help: str
    perform: Callable[..., Sheet]
    arguments: tuple[Argument, ...] = ()
    why_actor_cannot: Callable[[Sheet], str | None] = needs_nothing
    """Returns why the actor cannot do it now, as the end of `Kael ...`."""
    why_values_are_wrong: Callable[..., str | None] | None = None
    """Returns why it cannot be done with these values, as the end of `Kael ...`."""
    preview: Callable[..., Fact | str] | None = None
    odds: Callable[..., Odds] | None = None
    regroup: Callable[[Sequence[str]], Sequence[str]] = tuple
    parts: tuple[Argument, ...] = ()
    validate: Callable[..., Sequence[Fact] | None] | None = None
    """Takes the world, the sheet and the values, and raises `Refused` if the GM mistyped.

    It may return remarks on what is only doubtful.
    """
    targets: TargetRules[Sheet] | None = None
    did_harm: Callable[[Sheet, Sheet], bool] | None = None
    """Takes the sheet before and after, and returns whether the action has harmed them (Y2)."""
    is_work: bool = False
    """Whether it ends the actor's rest or sleep (Y2)."""
    in_effects: EffectUse | None = None
    """If this is set, an effect can have the action as one of its lines."""
    tab: Tab = "Sheet"
    heading: str = ""
    """If this is set, the tab lists it under this heading, such as `Food and water`."""
    button: str = ""
    """The text of the button that does it, if that differs from its label."""
    expect: Callable[..., Expectation] | None = None
    is_for_the_dead: bool = False
    is_bookkeeping: bool = False
    """Whether it applies to anyone, even if they are dead or set aside."""
    uses_up: Callable[[Sheet], str] = lambda target: ""
    """Returns the name of a counter from which it takes one for this target, if any (K3)."""
    outcomes: tuple[Argument, ...] = ()
    """The engine gives these to each game's test (J3)."""

    @property
    def signature(self) -> Signature:
        targets = self.targets.argument if self.targets else None
        return Signature(
            self.verb, self.arguments, self.parts, targets, self.regroup, self.outcomes
        )

    @property
    def damage(self) -> Argument | None:
        """The argument for the damage, if the action deals any."""
        return next((each for each in self.arguments if each.is_damage), None)


def attack_step(
    verb: str,
    perform: Callable[[RuleContext, Sheet, Attack], Sheet],
    did_harm: Callable[[Sheet, Sheet], bool] | None = None,
) -> Action[Sheet]:
    """Return the follow-up for one step of an attack."""
    return Action(verb, "", "", perform, did_harm=did_harm)


GET_UP = Action[Any]("get-up", "", "", get_up)
"""The follow-up that gets someone up, when a rule changes another character's sheet."""


class Offer(NamedTuple):
    """Something that the GM may want to do next, after what has just happened to a character."""

    label: str
    order: Callable[[str], Order]
    """Takes the answer to the question, if there is one."""
    question: str = ""
    answer: str = ""
    """What the entry for the answer starts with."""
    is_final: bool = False
    """Whether the offers are over once it is taken."""
    introduction: str = ""
    """A sentence that explains this offer and those after it."""
    menu: str = ""
    """The name of a menu that holds this offer and those after it."""
