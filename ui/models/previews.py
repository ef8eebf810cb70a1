"""Turns the preview of an action into rich text."""

from collections.abc import Mapping

from tracker.rules.queries import ActionPreview, TargetPreview, odds_words
from tracker.rules.text import capitalized, join_words, percent
from ui.kit import marked_up, tooltip


def preview_text(preview: ActionPreview, *, named: bool) -> str:
    """Return the preview. Targets with the same odds share a line."""
    names_by_odds: dict[tuple[str, str], list[str]] = {}
    for each in preview.shown:
        names_by_odds.setdefault((each.text, _odds(each)), []).append(each.name)
    lines: list[str] = []
    for (text, odds), names in names_by_odds.items():
        lead = f"{marked_up(join_words(names), 'text')}: {marked_up(text)}"
        lines += filter(None, (lead if named else marked_up(capitalized(text), "text"), odds))
    return _with_the_rest(lines, preview)


def _with_the_rest(lines: list[str], preview: ActionPreview) -> str:
    more = [f"and {preview.more} more"] if preview.more else []
    return "<br>".join([*lines, *more, *(marked_up(each, "warn") for each in preview.left_out)])


def chances_to_pass(preview: ActionPreview, short_names: Mapping[str, str]) -> tuple[str, str]:
    """Return a line for each tester's chance, and a tooltip with their sums."""
    lines = [
        f"{marked_up(short_names.get(each.name, each.name), 'text')}: "
        + marked_up(f"{percent(each.chance or 0)} chance to pass")
        for each in preview.shown
    ]
    sums = (f"{each.name}: {each.text}" for each in preview.shown)
    return _with_the_rest(lines, preview), tooltip(*sums)


def headline_and_details(preview: ActionPreview) -> tuple[str, str]:
    """Return the preview for one target: a plain headline, which may be empty, and rich text."""
    target = preview.shown[0]
    if expected := target.expectation:
        title, details = expected.headline, (marked_up(expected.working), _odds(target))
    elif target.chance is not None:
        title, details = f"{percent(target.chance)} chance to pass", (marked_up(target.text), "")
    else:
        return "", preview_text(preview, named=False)
    left_out = (marked_up(each, "warn") for each in preview.left_out)
    return title, "<br>".join(filter(None, (*details, *left_out)))


def _odds(target: TargetPreview) -> str:
    """Return the odds if the result is uncertain. A certain one is named only if it is fatal."""
    if len(target.odds) > 1 or target.chance is not None:
        return marked_up(capitalized(odds_words(target.odds)), "text")
    fatal = "".join(each for each in target.odds if each in ("dying", "dead"))
    return marked_up(fatal and f"They will be {fatal}.", "bad")
