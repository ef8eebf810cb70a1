"""Two plans side by side, in a table whose rows choose the plan that the form shows."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView

from tracker.forecast import Forecast, day_of_plan
from tracker.rules.text import capitalized, ordinal, percent
from ui.kit import WrappingTable, theme

PLANS = ("Plan A", "Plan B")


class PlansTable(WrappingTable):
    def __init__(self) -> None:
        super().__init__("Plans", ("", "PC collapses", "PC dies", "Runs out"))
        self.fill([[name] for name in PLANS])
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().sectionResized.connect(self._fit)

    def show_plans(
        self, summaries: Sequence[Sequence[str]], results: Sequence[Forecast | None], now: int
    ) -> None:
        """Name each plan by the first phrase of its summary that the other lacks."""
        titles = (
            next((f"{name}: {it}" for it in own if it not in other), name)
            for name, own, other in zip(PLANS, summaries, summaries[::-1], strict=True)
        )
        self.fill((title, *_figures(it, now)) for title, it in zip(titles, results, strict=True))
        self._fit()

    def _fit(self) -> None:
        height = self.horizontalHeader().sizeHint().height() + self.verticalHeader().length()
        self.setFixedHeight(height + theme.px(4))


def _figures(odds: Forecast | None, now: int) -> tuple[str, str, str]:
    if not odds:
        return "", "", ""
    shortages = ((odds.shortage(store), store) for store in odds.short_stores)
    likely = [(at or now, store) for (share, at), store in shortages if share >= 0.5]
    first = "Nothing"
    if likely:
        at, store = min(likely)
        first = f"{capitalized(store)}, {ordinal(day_of_plan(at, now))} day"
    drops, deaths = odds.first_drops.total(), odds.pc_deaths
    return percent(drops / odds.runs), percent(deaths / odds.runs), first
