"""Says what some characters are doing now, and what they are counting down to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.rules.engine import out_of_play
from tracker.rules.queries.party.summary import CharacterSummary
from tracker.rules.spec import RestStep

WORKING = "working"
"""What someone is doing while they work hard. The rules count them as active."""
ACTIVITY_LABELS = {
    "active": "Up and about",
    WORKING: "Working hard",
    "resting": "Resting",
    "sleeping": "Asleep",
}


class RunningCountdown(NamedTuple):
    name: str
    """Whose it is."""
    left: int
    progress: float
    goal: str
    """Follows the time that is left. With none left, it says by itself what is due."""
    ladder: tuple[RestStep, ...] = ()
    outlook: Callable[[], str] = str


class CurrentActivity(NamedTuple):
    """Hard work, rest or sleep, with the countdown to its next effect."""

    kind: str
    """A key of `ACTIVITY_LABELS`."""
    countdown: RunningCountdown | None

    @property
    def label(self) -> str:
        return ACTIVITY_LABELS[self.kind]


class Doing(NamedTuple):
    activity: str
    """An activity or `WORKING`. It is empty if they are not all doing the same, or are down."""
    countdown: RunningCountdown | None
    """The countdown of a rest or an effort that ends soonest, if any is running."""
    is_anyone_able: bool
    """Whether any of them is in play, and so can do anything."""
    can_become_fresh: bool
    outlook: Callable[[], str]
    """Returns what rest would do for the first of them who is tired or resting."""


def doing_now(summary: CharacterSummary) -> CurrentActivity | None:
    """Return what a character is doing, unless they are just up and about, or down."""
    character = summary.character
    if character.exerting and not character.dead:
        return CurrentActivity(WORKING, _work_countdown(summary))
    if not summary.is_resting or summary.down:
        return None
    return CurrentActivity(character.activity, _rest_countdown(summary))


def what_they_are_doing(group: Sequence[CharacterSummary]) -> Doing:
    able = [it for it in group if not (out_of_play(it.character) or it.character.is_vehicle)]
    activities = {WORKING if it.character.exerting else it.character.activity for it in able}
    if activities == {"active"} and all(it.down for it in able):
        activities.clear()
    running = filter(None, (_work_countdown(it) or _rest_countdown(it) for it in able))
    tired = [each.rest for each in able if each.rest and each.rest.recovering_from]
    resting = [each.rest for each in able if each.rest and each.is_resting]
    return Doing(
        activities.pop() if len(activities) == 1 else "",
        min(running, key=lambda each: each.left, default=None),
        bool(able),
        any(not each.is_in_vain for each in tired),
        next((each.outlook for each in (*tired, *resting)), str),
    )


def _rest_countdown(summary: CharacterSummary) -> RunningCountdown | None:
    if not (summary.is_resting and (rest := summary.rest) and rest.left is not None):
        return None
    name, goal = summary.character.name, rest.goal if rest.left else rest.when_due
    return RunningCountdown(name, rest.left, rest.progress, goal, rest.ladder, rest.outlook)


def _work_countdown(summary: CharacterSummary) -> RunningCountdown | None:
    if (due := next((it for it in summary.countdowns if it.work_goal), None)) is None:
        return None
    words = "".join(f"{it.text}." for it in summary.status.counts if it.is_of_an_effort)
    progress = 1 - due.left / max(1, due.length)
    goal = due.work_goal if due.left else due.work_due
    return RunningCountdown(summary.character.name, due.left, progress, goal, (), lambda: words)
