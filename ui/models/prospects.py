"""What an action would do, as rich text."""

from tracker.rules.queries.preview import ActionPreview, odds_words
from tracker.rules.text.words import capitalized, join_words
from ui.kit.markup import marked_up


def prospects_text(ahead: ActionPreview, *, named: bool) -> str:
    """Those with the same prospects share a line."""
    alike: dict[tuple[str, str], list[str]] = {}
    for each in ahead.shown:
        uncertain = len(each.odds) > 1 or "passes" in each.odds
        sure = "".join(outcome for outcome in each.odds if outcome in ("dying", "dead"))
        alike.setdefault((each.text, odds_words(each.odds) if uncertain else sure), []).append(
            each.name
        )
    lines: list[str] = []
    for (text, odds), names in alike.items():
        character = f"<b>{marked_up(join_words(names))}</b> " if named else ""
        lines += filter(None, (character + marked_up(text), marked_up(capitalized(odds), "accent")))
    if ahead.more:
        lines.append(marked_up(f"and {ahead.more} more", "muted"))
    return "<br>".join([*lines, *(marked_up(each, "warn") for each in ahead.left_out)])
