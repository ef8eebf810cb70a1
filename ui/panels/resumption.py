"""Where the party was, for a GM who comes back after some hours."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QFrame, QTextEdit

from tracker.recap import chapter_titles, latest_recap
from tracker.rules.engine import Chapter
from ui.controllers.bundle import Controllers
from ui.kit import (
    EDGE,
    GAP,
    STRETCH,
    Background,
    Label,
    LineEdit,
    button,
    captioned,
    column,
    named,
    page_head,
    row,
    show_markdown,
)


class Resumption(QFrame):
    def __init__(self, control: Controllers, recap: QAction, close: Callable[[], None]) -> None:
        super().__init__()
        self._control, self._session = control, control.session
        self._writer = Background(self)
        self.when = Label(look="muted", wrap=True)
        self.story = named(QTextEdit(readOnly=True, tabChangesFocus=True), "Where we were")
        self.story.setProperty("look", "bare")
        self.story.document().setDocumentMargin(0)
        self.title = LineEdit("The new chapter's title")
        self.title.returnPressed.connect(self._begin)
        self.begin = button(
            "Begin a chapter", self._begin, "primary", "Spent Fate Points come back."
        )
        head = page_head(Label("Where were we?", "title"), close)
        parts = (
            column(head, self.when, spacing=0),
            (self.story, 1),
            row(button("The full recap…", recap.trigger, "link"), STRETCH),
            captioned(self.title, "The next chapter"),
            self.begin,
        )
        self.setLayout(column(*parts, margin=EDGE, spacing=GAP + 4))

    def showEvent(self, event: QShowEvent) -> None:
        world = self._session.world
        last = chapter_titles(world)[-1:] if world.chapters else []
        self.when.setText(" · ".join((world.calendar.moment(world.elapsed, seconds=False), *last)))
        self.title.setPlaceholderText(f"Session {len(world.chapters) + 1}")
        recap = partial(latest_recap, self._session.snapshot)
        self._writer.run(recap, partial(show_markdown, self.story), self.story.setPlainText)

    def _begin(self) -> None:
        title = self.title.text().strip() or self.title.placeholderText()
        self.title.clear()
        self._control.play.submit(Chapter(title))
