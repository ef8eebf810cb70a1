"""A result, drawn as a card: a headline, a table, a few notes and what to do next."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel

from tracker.results import LONGEST_HEADLINE, CardLine, ResultCard
from tracker.rules.text import count_with_noun, shortened, without_control_characters
from ui.controllers.pointing import NextThing
from ui.kit import GAP, STRETCH, Label, column, play_button, row, set_look, theme, with_icon
from ui.panels.journal.body import CardBody, Contents
from ui.panels.journal.foot import Links, at_most_three
from ui.session import Choices

PADDING = 12
_LONGEST_CORNER = 14
_MOST_ROWS, _MOST_NOTES = 6, 3


class ResultCardView(QFrame):
    def __init__(self, close: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName("Result")
        self.card = ResultCard()
        self._is_brief = self._is_crowded = self._is_unfolded = self._is_in_full = False
        self._changes: Choices = ()
        self._things: list[NextThing] = []
        self._in_full: Callable[[], Sequence[CardLine]] = tuple
        self._identity: object = None
        self.headline, self.time = Label(look="headline", wrap=True), Label(look="caption")
        self.close_button = with_icon(play_button("Close", close, "icon", "Close"), "x", "muted")
        self.close_button.setText("")
        self.body, self.offers, self.tools = CardBody(), Links(), Links()
        self.fold = Links()
        self._warning = QLabel()
        head = row(self._warning, (self.headline, 1), self.time, self.close_button, spacing=GAP)
        for each in (self._warning, self.time, self.close_button):
            head.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        foot = row((self.offers, 1), STRETCH, self.tools, spacing=0)
        foot.setStretch(1, 0)
        foot.setAlignment(self.tools, Qt.AlignmentFlag.AlignBottom)
        parts = (head, (self.body, 1), self.fold, foot)
        self._column = column(*parts, margin=PADDING, spacing=GAP // 2)
        self.setLayout(self._column)
        theme.changed.connect(self._follow_theme)
        self._follow_theme()

    def hasHeightForWidth(self) -> bool:
        """Say no, because Qt takes such a height as the least, and this card must give up room."""
        return False

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self._column.totalHeightForWidth(self.width()))

    def minimumSizeHint(self) -> QSize:
        least = self._column.totalMinimumHeightForWidth(self.width())
        return QSize(super().minimumSizeHint().width(), least)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def _follow_theme(self) -> None:
        self._warning.setPixmap(theme.icon("triangle-alert", "bad").pixmap(theme.px(18)))
        self.time.setMinimumHeight(theme.px(22))

    def text(self) -> str:
        """Return what the card shows, as plain lines."""
        corner = self.card.caption if _has_caption_in_corner(self.card) else ""
        return "\n".join(filter(None, (self.headline.text(), corner, self.body.contents.text())))

    def show_card(
        self,
        card: ResultCard,
        time: str,
        things: Sequence[NextThing],
        changes: Choices,
        in_full: Callable[[], Sequence[CardLine]],
        *,
        is_brief: bool,
        is_crowded: bool,
    ) -> None:
        """Show a result. `in_full` gives the details.

        A brief card leaves room for a question, and a crowded one folds its whole table away.
        """
        self._is_crowded = is_crowded
        if (identity := (card.headline.text, card.headline.entries)) != self._identity:
            self._identity, self._is_unfolded, self._is_in_full = identity, False, False
        self.card, self._changes, self._in_full, self._is_brief = card, changes, in_full, is_brief
        set_look(self, "alarm-card" if card.is_alarm else "card")
        set_look(self.headline, "alarm-headline" if card.is_alarm else "headline")
        text = without_control_characters(card.headline.text).replace("\n", " ")
        self.headline.setText(shortened(text, LONGEST_HEADLINE))
        self._warning.setVisible(card.is_alarm)
        self.time.setText(card.caption if _has_caption_in_corner(card) else time)
        self._things = at_most_three(things)
        self._show_contents()

    def _show_contents(self) -> None:
        card, folded = self.card, ""
        rows, notes = card.rows, card.notes
        if len(card.headline.text) > LONGEST_HEADLINE:
            notes = (CardLine(card.headline.text), *notes)
        reminders = card.reminders
        if self._is_in_full:
            contents = Contents(notes=(*self._in_full(), *reminders))
        else:
            if self._is_unfolded:
                folded = "Show less"
            else:
                most = _MOST_ROWS - 2 if self._is_brief else _MOST_ROWS
                most = 0 if self._is_crowded else most
                if len(rows) > min(most, _MOST_NOTES):
                    loud = [each for each in rows if not each.is_quiet]
                    rows = tuple(loud or (rows if len(rows) <= most and card.columns else ()))[
                        :most
                    ]
                notes = tuple(each for each in notes if each.tone != "muted")[:_MOST_NOTES]
                reminders = reminders[: 1 if self._is_brief else _MOST_NOTES]
                left = len(card.notes) - len(notes) + len(card.reminders) - len(reminders)
                folded = self._fold_label(len(rows), left)
            notes = (*notes, *reminders)
            caption = "" if _has_caption_in_corner(card) else card.caption
            contents = Contents(caption, card.headline.rolls, card.columns, rows, notes)
        self.body.show_contents(contents)
        fold = [NextThing(folded, self._toggle_fold)] if folded else []
        self.fold.offer(fold if self._things else [])
        self.offers.offer(self._things or fold)
        label = "Summary" if self._is_in_full else "Details"
        tools = [NextThing(label, self._toggle_details, "Every roll and sum of this result.")]
        if changes := self._changes:
            tools.append(NextThing("Change…", changes if changes[1:] else changes[0][1]))
        has_more = card.rows or card.notes or card.headline.rolls
        self.tools.offer(tools if has_more or changes else [])

    def _fold_label(self, rows_shown: int, notes_left: int) -> str:
        """Say what is folded away, like `3 others: no harm`."""
        if not (left := self.card.rows[rows_shown:]):
            return f"{count_with_noun(notes_left, 'other event')} ›" if notes_left > 0 else ""
        who = count_with_noun(len(left), "other") if rows_shown else "Everyone"
        if not all(each.is_quiet for each in left):
            return f"{who} ›"
        outcomes = {each.outcome[0].text.lower() for each in left}
        if self.card.kind == "test":
            return f"{who} passed ›"
        return f"{who}: {outcomes.pop() if len(outcomes) == 1 else 'no harm'} ›"

    def _toggle_fold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._show_contents()

    def _toggle_details(self) -> None:
        self._is_in_full = not self._is_in_full
        self._show_contents()


def _has_caption_in_corner(card: ResultCard) -> bool:
    return 0 < len(card.caption) <= _LONGEST_CORNER and not card.headline.rolls
