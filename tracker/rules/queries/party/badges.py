"""Sums up what a character's gauges do not show, in a few short labels."""

from collections.abc import Iterator

from tracker.rules.engine import describe_effect
from tracker.rules.model import countdown
from tracker.rules.queries.party.activity import doing_now
from tracker.rules.queries.party.summary import CharacterSummary, EffectStack
from tracker.rules.spec import Badge, Tone, Trouble, read_influence
from tracker.rules.text import capitalized, join_words, unhyphenated

_TONES: tuple[Tone, ...] = ("bad", "warn", "good", "muted")


def badges(summary: CharacterSummary, *, with_doing: bool = True) -> list[Badge]:
    """Return the labels for a character's row and panel, the gravest first."""
    if summary.character.dead:
        return [Badge("Destroyed" if summary.character.is_machine else "Dead", "bad")]
    found = (*_states(summary), *_conditions(summary), *_reminders(summary), *_aboard(summary))
    if with_doing:
        found = (*found, *_doing(summary))
    return sorted(found, key=lambda each: (_TONES.index(each.tone), not each.stops_them))


def _states(summary: CharacterSummary) -> Iterator[Badge]:
    character = summary.character
    if death := next((each for each in summary.countdowns if each.danger == "dies"), None):
        yield Badge(str(death), "bad", summary.counts_in_words)
    elif character.dying:
        yield Badge("Dying", "bad", str(summary.timer or ""))
    if summary.down:
        yield Badge(capitalized(character.state_word), "bad", "Unable to act.")
    yield from (Badge(str(each), "bad") for each in summary.status.headline if each.count)
    if character.hidden:
        yield Badge("Hidden from players", "muted", "They are no longer hidden once they attack.")
    if character.is_set_aside and not character.encounter:
        yield Badge("Set aside", "muted", "Time stands still for them.")


def _conditions(summary: CharacterSummary) -> Iterator[Badge]:
    stacks = {each.first.name: each for each in summary.effects}
    for trouble in summary.status.conditions:
        if stack := stacks.get(trouble.name):
            yield _effect_badge(summary, stack, trouble)
        elif trouble.name not in ("dying", "stimmed"):  # Each has a badge with its time.
            yield Badge(capitalized(unhyphenated(trouble.name)), _tone(trouble))


def _tone(trouble: Trouble) -> Tone:
    return "bad" if trouble.gravity else "warn"


def _effect_badge(summary: CharacterSummary, stack: EffectStack, trouble: Trouble) -> Badge:
    effect = stack.first
    text = capitalized(unhyphenated(effect.name)) + (
        f" ×{stack.copies}" if stack.copies > 1 else ""
    )
    if stack.left is not None:
        text += f" · {countdown(stack.left, summary.in_a_fight)}"
    influence = read_influence(summary.character.system, effect.parts)
    return Badge(
        text + (" (secret)" if effect.secret else ""),
        "good" if influence.only_helps and not trouble.gravity else _tone(trouble),
        capitalized(describe_effect(summary.character, effect.parts, length=False)),
        effect.name,
        stops_them="act" in influence.cannot or effect.is_named("stunned"),
    )


def _reminders(summary: CharacterSummary) -> Iterator[Badge]:
    for each in summary.status.counts:
        if each.short and not (each.is_long_term and summary.in_a_fight):
            text = capitalized(each.short)
            is_named = text.startswith(each.label)
            detail = capitalized(each.text) if is_named else f"{each.label}: {each.text}"
            yield Badge(text, each.tone, detail, remedy=each.remedy, is_plain=each.is_long_term)


def _aboard(summary: CharacterSummary) -> Iterator[Badge]:
    if summary.vehicle:
        yield Badge(f"Aboard {summary.vehicle}")
    if summary.crew:
        text = f"Aboard: {join_words(summary.crew, most=3)}"
        yield Badge(text, detail=join_words(summary.crew), is_plain=True)
    elif summary.in_a_fight and summary.character.is_vehicle and summary.character.role == "pc":
        yield Badge("No crew", "warn", "With nobody aboard, it uses its own skills.")


def _doing(summary: CharacterSummary) -> Iterator[Badge]:
    """Yield what they are doing, unless the countdown of their rest says it already."""
    doing = doing_now(summary)
    if doing and not (doing.kind == "resting" and doing.countdown):
        yield Badge(doing.label)
