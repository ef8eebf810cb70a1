"""Playing lines in process."""

from tracker.language import parse_line
from tracker.rules.engine import (
    action_verb,
    actions_of,
    all_actions,
    apply,
    new_world,
    step_actions,
)
from tracker.rules.queries import report
from tracker.rules.wording import entry_text


def play(*lines, world=None, seed=1):
    world = world or new_world(seed)
    for line in lines:
        world = apply(world, parse_line(world, line)).world
    return world


def told(world, line):
    """What a line writes in the journal."""
    return [entry_text(entry) for entry in apply(world, parse_line(world, line)).entries]


def shown(world, name):
    return next(who for who in report(world)["characters"] if who["name"] == name)


def do(campaign, *lines):
    for line in lines:
        campaign.do(parse_line(campaign.world, line))
    return campaign


def forget_the_games_verbs():
    """Call this after changing the list of games, and after changing it back."""
    for remembered in (actions_of, all_actions, step_actions, action_verb):
        remembered.cache_clear()


def within(now, released):
    """A report without the keys that were added since a release printed its own."""
    if isinstance(now, dict) and isinstance(released, dict):
        return {key: within(now[key], released[key]) for key in released if key in now}
    if isinstance(now, list) and isinstance(released, list) and len(now) == len(released):
        return list(map(within, now, released))
    return now


def flattened_report(world):
    """Return what `show --json` holds, under keys like `Kael.fields.ws`."""
    state = report(world)
    characters = {each["name"]: each for each in state.pop("characters")}
    return _flattened(state | characters)


def _flattened(value, path=""):
    if not isinstance(value, dict):
        return {path[:-1]: value}
    return {
        name: inner
        for key, each in value.items()
        for name, inner in _flattened(each, f"{path}{key}.").items()
    }
