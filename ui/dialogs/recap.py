"""A recap of a chapter, to read aloud, and then to copy, save or print."""

from collections.abc import Callable
from functools import partial
from math import inf

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from tracker.recap import JournalSection, chapter, chapter_titles, everything, write_recap
from tracker.rules.model import Progress
from tracker.rules.text import shortened
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.file_choosers import ask_to_save
from ui.kit import (
    EDGE,
    Background,
    Combo,
    Flow,
    Label,
    captioned,
    check_box,
    column,
    named,
    show_markdown,
    theme,
)
from ui.session import refusals_to

_LONGEST_PREVIEW = 30_000
_EVERYTHING = -1


class RecapDialog(Dialog):
    print_wanted = Signal(object, bool)
    """Brings the section of the journal, and whether its recap is for the players."""

    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "Recap")
        titles = chapter_titles(self.session.world)
        chapters = [(shortened(title, 40), number) for number, title in enumerate(titles)]
        newest_first = chapters[::-1] if len(titles) > 1 else []
        self.chapter = Combo("Chapter", [*newest_first, ("The whole campaign", _EVERYTHING)])
        if len(titles) > 1 and len(chapter(self.session.snapshot).places) == 1:
            self.chapter.setCurrentIndex(1)  # The last has only just begun.
        depths = (
            ("The story", "digest"),
            ("The full record", "record"),
            ("With routine rolls too", "everything"),
        )
        self.detail = Combo("How much", depths)
        self.players = check_box("For the players")
        self.players.setToolTip("Leave out secrets, and the foes' numbers")
        self.players.setChecked(True)
        self.preview = named(QTextEdit(readOnly=True, tabChangesFocus=True), "Recap")
        self.preview.setProperty("look", "bare")
        self.preview.document().setIndentWidth(theme.px(16))
        self._writer = Background(self)
        self._writer.progressed.connect(self._show_progress)
        self.finished.connect(self._writer.cancel)
        head = Flow(
            captioned(self.chapter),
            captioned(self.detail),
            self.players,
            bottoms=True,
        )
        self.done_with = Label(look="muted", wrap=True)
        self.arrange(
            column(head, (self.preview, 1), spacing=EDGE),
            (740, 680),
            ("Copy", self._copy),
            ("Save as Markdown…", self._save),
            ("Print with the status page…", self._print),
            close="Close",
            footer=self.done_with,
        )
        for changed in (
            self.chapter.currentIndexChanged,
            self.detail.currentIndexChanged,
            self.players.toggled,
        ):
            changed.connect(self._write)
        self._write()

    @property
    def _is_story(self) -> bool:
        return bool(self.detail.currentData() == "digest")

    def _write(self) -> None:
        self.done_with.say("" if self._is_story else "Only the story is printed.")
        self._writer.run(self._recap(_LONGEST_PREVIEW), self._show, self.fault.say)

    def _section(self) -> JournalSection:
        snapshot = self.session.snapshot
        number = min(self.chapter.currentData(), len(snapshot.world.chapters))
        return everything(snapshot) if number == _EVERYTHING else chapter(snapshot, number)

    def _recap(self, longest: float = inf) -> Callable[[Progress], str]:
        name, snapshot, players = self.session.name, self.session.snapshot, self.players.isChecked()
        section, depth = self._section(), self.detail.currentData()
        return partial(
            write_recap, name, snapshot, section, depth, for_players=players, longest=longest
        )

    def _show_progress(self, percent: int) -> None:
        if self._writer.working:
            self.preview.setPlainText(f"Reading the journal… {percent}%")

    def _show(self, text: str) -> None:
        more = "\n\n… and more, in the copy or the file." if len(text) > _LONGEST_PREVIEW else ""
        document = self.preview.document()
        document.setDefaultFont(theme.font(16 if self._is_story else 14))
        show_markdown(self.preview, text[:_LONGEST_PREVIEW] + more)
        if self._is_story:
            airy, cursor = QTextBlockFormat(), QTextCursor(document)
            airy.setLineHeight(125, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
            airy.setRightMargin(theme.px(56))
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.mergeBlockFormat(airy)

    def _copy(self) -> None:
        with refusals_to(self.fault.say):
            with self.session.long_work("Writing the recap") as progress:
                QGuiApplication.clipboard().setText(self._recap()(progress))
            self._confirm("The recap is on the clipboard.")

    def _save(self) -> None:
        offered = self.control.files.offered(" recap.md")
        path = ask_to_save(self, "Save the recap", offered, "Markdown (*.md)")
        if path and self.control.files.export(path, self._encoded, "The recap is", self.fault.say):
            self._confirm(f"The recap is saved as {path.name}.")

    def _encoded(self, progress: Progress) -> bytes:
        return self._recap()(progress).encode()

    def _confirm(self, text: str) -> None:
        self.fault.say("")
        self.done_with.say(text)

    def _print(self) -> None:
        self.accept()
        self.print_wanted.emit(self._section(), self.players.isChecked())
