"""Puts an attack's odds into words: the chance to hit, its sum, and what it may do."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from tracker.rules.engine import MakeAttacks
from tracker.rules.model import Ids, Odds, World
from tracker.rules.queries import AttackPreview, chance_to_hit, is_turn_spent, odds_words
from tracker.rules.spec import ReadContext
from tracker.rules.text import capitalized, join_words, percent
from ui.kit import marked_up, tooltip
from ui.panels.character.attack_rows import FoldedChoices
from ui.panels.character.panel_form import FormPreview
from ui.session import Session

_LEAST_WORTH_NAMING = 0.005
_POINTING = QEvent.Type.Enter, QEvent.Type.FocusIn


class ChancesOnPointing(QObject):
    """Gives each choice its chance to hit as a tip, worked out only when the GM points at it."""

    def __init__(
        self,
        form: QWidget,
        session: Session,
        rows: Mapping[str, FoldedChoices],
        order: Callable[[], MakeAttacks | None],
    ) -> None:
        super().__init__(form)
        self._session, self._order = session, order
        self._choices: dict[QObject, dict[str, str]] = {
            button: {name: value}
            for name, each in rows.items()
            for value, button in each.choices.buttons.items()
        }
        for button in self._choices:
            button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _POINTING and isinstance(watched, QWidget):
            chance = None
            if order := self._order():
                named = order.named | self._choices[watched]
                changed = MakeAttacks(order.character_ids[:1], order.target_ids, named)
                chance = chance_to_hit(self._session.world, changed)
            watched.setToolTip("" if chance is None else f"{percent(chance)} chance to hit")
        return False


def spent_words(world: World, ids: Ids) -> str:
    """Return what comes next if these have the turn and have made its attacks, or else nothing."""
    if not is_turn_spent(world, ids):
        return ""
    context = ReadContext(world)
    if any(context.actions_left(context.sheet(each)) for each in ids):
        return "Their next action comes in the next pass. Click Next turn, or press Space."
    return "No attack left. Click Next turn, or press Space."


def attack_preview(
    preview: AttackPreview, odds: Mapping[str, Odds] | None, *, spent: str
) -> FormPreview:
    """Return the preview. Without `odds`, the outcomes are still being worked out.

    `spent` is what to say if it is the attackers' turn, and they have no attack left in it.
    """
    headline = "to hit" + (f", {preview.attacks:,} attacks" if preview.attacks > 1 else "")
    working, cautions = capitalized(preview.working), " ".join(preview.cautions)
    outcomes = ["Working out what it may do…"] if odds is None else _outcomes(odds)
    button = "Attack again" if spent else ""
    if spent and len(preview.cautions) == 1:
        tip = tooltip(f"{preview.chance} {headline}", *outcomes, working, cautions)
        return FormPreview(marked_up(spent, "warn"), button, tip=tip)
    html = "<br>".join(filter(None, (marked_up(working), marked_up(cautions, "warn"))))
    return FormPreview(
        html, button, tip=tooltip(*outcomes), headline=headline, figure=preview.chance
    )


def _outcomes(odds: Mapping[str, Odds]) -> list[str]:
    """Return a line for each target. Targets with the same odds share a line."""
    names_by_odds: dict[str, list[str]] = {}
    for name, each in odds.items():
        likely = {harm: share for harm, share in each.items() if share >= _LEAST_WORTH_NAMING}
        words = odds_words(likely) or ("hardly any chance of harm" if each else "no harm")
        names_by_odds.setdefault(words, []).append(name)
    return [f"{join_words(names, most=3)}: {words}" for words, names in names_by_odds.items()]
