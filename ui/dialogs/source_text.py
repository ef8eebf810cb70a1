"""A stat block's text, showing what was read, with each doubt in the margin beside its words."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from tracker.exchange.imported_sheet import Span
from ui.kit import EDGE, ENTER, GAP, STRETCH, STRONG, Label, button, column, row, theme, weighted

Look = Literal["read", "notes", "doubt", "outside"]
_LEGEND: dict[Look, str] = {
    "read": "read",
    "notes": "goes to the notes",
    "doubt": "in doubt",
    "outside": "left out",
}
_MARGIN_SHARE, _LINE_HEIGHT = 0.34, 24
_MOST_NOTES = 40


class MarginNote(NamedTuple):
    text: str
    span: Span
    """What it is about. An empty span gives only the place at which the note stands."""
    is_doubt: bool = False
    link: tuple[str, Callable[[], object]] | None = None


def _format(look: Look) -> QTextCharFormat:
    """Return a look's format. Each differs from the others in shape as well as in colour."""
    made = QTextCharFormat()
    made.setForeground(theme["text" if look in ("read", "doubt") else "muted"])
    if look == "doubt":
        made.setFont(weighted(theme.font(), STRONG))
        made.setBackground(theme["doubt"])
        made.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        made.setUnderlineColor(theme["warn"])
    elif look == "notes":
        made.setFontItalic(True)
    elif look == "outside":
        made.setFont(theme.font(12))
        made.setBackground(theme["raised"])
    return made


class Legend(Label):
    def __init__(self) -> None:
        super().__init__(look="caption", rich=True, wrap=True)
        theme.changed.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        styles = {
            "read": f"color:{theme['text'].name()}",
            "notes": "font-style:italic",
            "doubt": f"color:{theme['text'].name()}; background:{theme['doubt'].name()};"
            "text-decoration:underline",
            "outside": f"background:{theme['raised'].name()}",
        }
        parts = (
            f'<span style="{styles[look]}"><nobr>{text}</nobr></span>'
            for look, text in _LEGEND.items()
        )
        self.setText(f"Key: {', '.join(parts)}.")


class _NoteWidget(QFrame):
    """A note in the margin. A click on it selects the text that it is about."""

    def __init__(self, note: MarginNote, owner: "SourceText") -> None:
        super().__init__(owner.viewport())
        self.note, self._owner = note, owner
        self.has_words = note.span[0] < note.span[1]
        self.label = Label(note.text, "warning" if note.is_doubt else "field", wrap=True)
        self.link = button(*note.link, "link") if note.link else None
        lines = column(self.label, spacing=0)
        if self.link:
            self.link.setAccessibleDescription(note.text)
            lines.addLayout(row(self.link, STRETCH))
        self.setLayout(lines)
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self.has_words else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.has_words:
            self._owner.select(self.note.span)
            self._owner.setFocus()


class SourceText(QTextEdit):
    """Shows one part of a text. Every span that it takes or gives counts from the whole text."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName("The text")
        self.setProperty("look", "bare")
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self._text, self._start = "", 0
        self._anchor = 0, -1
        self._looks: list[Look] = []
        self.notes: list[_NoteWidget] = []
        self.has_margin = True
        theme.changed.connect(self._write)
        self.selectionChanged.connect(self.viewport().update)

    def set_margin(self, *, is_shown: bool) -> None:
        if is_shown != self.has_margin:
            self.has_margin = is_shown
            self._place_notes()

    def show_text(
        self, text: str, start: int, looks: Sequence[tuple[Span, Look]], notes: list[MarginNote]
    ) -> None:
        """Show the text that begins at `start`. Where looks overlap, the later one is shown."""
        self._text, self._start, self._anchor = text, start, (start, -1)
        self._looks = ["outside"] * len(text)
        for span, look in looks:
            first, last = map(self._within, span)
            self._looks[first:last] = [look] * (last - first)
        for each in self.notes:
            each.hide()
            each.deleteLater()
        notes = sorted(notes, key=lambda each: each.span)
        if len(notes) > _MOST_NOTES:
            rest = notes[_MOST_NOTES:]
            more = MarginNote(f"{len(rest):,} more remarks follow.", rest[0].span, is_doubt=True)
            notes = [*notes[:_MOST_NOTES], more]
        self.notes = [_NoteWidget(each, self) for each in notes]
        self.setAccessibleDescription(" ".join(each.text for each in notes))
        self._write()

    @property
    def span(self) -> Span:
        return self._start, self._start + len(self._text)

    def selected_span(self) -> Span | None:
        """Return what is selected, without the white space at its ends."""
        cursor, units = self.textCursor(), self._text.encode("utf-16-le", "surrogatepass")
        first, last = (
            len(units[: 2 * position].decode("utf-16-le", "surrogatepass"))
            for position in (cursor.selectionStart(), cursor.selectionEnd())
        )
        words = self._text[first:last]
        start = self._start + last - len(words.lstrip())
        return (start, start + len(words.strip())) if words.strip() else None

    def select(self, span: Span) -> None:
        cursor = self.cursor_at(span[0])
        cursor.setPosition(self.cursor_at(span[1]).position(), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def scroll_to(self, offset: int) -> None:
        """Put the cursor here, with the three lines above it in view."""
        self.setTextCursor(self.cursor_at(offset))
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().top() - theme.px(3 * _LINE_HEIGHT))
        self._anchor = offset, bar.value()

    def cursor_at(self, offset: int) -> QTextCursor:
        """Return a cursor at this offset. Qt counts a letter such as an emoji as two."""
        before = self._text[: self._within(offset)]
        cursor = QTextCursor(self.document())
        position = len(before.encode("utf-16-le", "surrogatepass")) // 2
        cursor.setPosition(min(position, self.document().characterCount() - 1))
        return cursor

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the block's start in view, unless the GM has scrolled or selected since."""
        offset, scrolled = self._anchor
        is_untouched = scrolled == self.verticalScrollBar().value()
        super().resizeEvent(event)
        self._place_notes()
        if is_untouched and not self.textCursor().hasSelection():
            self.scroll_to(offset)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Join a note to its line if that is near, or if its words are selected."""
        super().paintEvent(event)
        if not self.has_margin:
            return
        selected = self.selected_span()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for each in self.notes:
                painter.setPen(theme["amber" if each.note.is_doubt else "outline"])
                place = each.geometry().translated(-GAP, 0)
                painter.drawLine(place.topLeft(), place.bottomLeft())
                if each.has_words:
                    line = self.cursorRect(self.cursor_at(each.note.span[0])).center().y()
                    end = QPoint(place.left(), place.top() + theme.px(GAP))
                    if end.y() - line < theme.px(_LINE_HEIGHT) or each.note.span == selected:
                        painter.drawLine(QPoint(place.left() - EDGE, line), end)

    def _within(self, offset: int) -> int:
        return max(0, min(offset - self._start, len(self._text)))

    def _write(self) -> None:
        self.clear()
        cursor, line, offset = QTextCursor(self.document()), QTextBlockFormat(), 0
        cursor.beginEditBlock()
        line.setLineHeight(theme.px(_LINE_HEIGHT), line.LineHeightTypes.FixedHeight.value)
        cursor.setBlockFormat(line)
        formats = {look: _format(look) for look in _LEGEND}
        for look, run in groupby(self._looks):
            end = offset + len(list(run))
            for index, paragraph in enumerate(self._text[offset:end].split("\u2029")):
                if index:
                    spaced = cursor.blockFormat()
                    spaced.setBottomMargin(theme.px(12))
                    cursor.setBlockFormat(spaced)
                    cursor.insertBlock(line)
                cursor.insertText(paragraph, formats[look])
            offset = end
        cursor.endEditBlock()
        self._place_notes()

    def _place_notes(self) -> None:
        """Put each note level with its text, or under the note before it."""
        if not self.has_margin:
            for each in self.notes:
                each.hide()
            self._set_margins(0, 0)
            return
        width = self.viewport().width()
        margin = round(self.width() * _MARGIN_SHARE)
        self._set_margins(margin + EDGE + 2 * GAP if self.notes else 0, 0)
        scrolled, bottom = self.verticalScrollBar().value(), 0
        for each in self.notes:
            line = self.cursorRect(self.cursor_at(each.note.span[0]))
            top = max(bottom, line.top() + scrolled)
            each.show()
            each.setGeometry(width - margin, top - scrolled, margin, each.heightForWidth(margin))
            bottom = top + each.height() + GAP
        if (overhang := bottom - self.document().size().height()) > 0 and self.notes:
            self._set_margins(margin + EDGE + 2 * GAP, overhang)
        self.viewport().update()

    def _set_margins(self, right: int, bottom: float) -> None:
        root = self.document().rootFrame()
        frame = root.frameFormat()
        frame.setLeftMargin(1)
        frame.setRightMargin(right)
        frame.setBottomMargin(bottom)
        root.setFrameFormat(frame)
