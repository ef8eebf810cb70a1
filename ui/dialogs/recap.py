"""A recap of some days, as Markdown."""

from collections.abc import Callable
from functools import partial
from math import inf

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.recap import recap
from tracker.rules.engine.transaction import Progress
from tracker.rules.model.gametime import DAY
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Text
from tracker.rules.text.refusal import Refused
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.file_choosers import ask_to_save
from ui.kit.background import Background
from ui.kit.controls import check_box, named
from ui.kit.editors import Editor
from ui.kit.flow import Flow
from ui.kit.layouts import column

_LONGEST_PREVIEW = 30_000
_DAYS_AT_FIRST = 7


class RecapDialog(Dialog):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "Recap")
        now, calendar = self.session.world.elapsed, self.session.world.calendar
        first = max(0, now - (_DAYS_AT_FIRST - 1) * DAY)
        self.first = Editor(Field("first", "From", Text()), calendar.date(first))
        self.last = Editor(Field("last", "To", Text()), calendar.date(now))
        self.secrets = check_box("With secrets")
        self.routine = check_box("With routine rolls")
        self.preview = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Recap")
        self._days = range(0)
        self._writer = Background(self)
        self._writer.progressed.connect(self._show_progress)
        self.finished.connect(self._writer.cancel)
        head = Flow(
            self.first.labelled(), self.last.labelled(), self.routine, self.secrets, bottoms=True
        )
        self.arrange(
            column(head, (self.preview, 1)), (760, 520), ("Save…", self._save), ("Copy", self._copy)
        )
        self.first.on_change(self._write)
        self.last.on_change(self._write)
        self.routine.toggled.connect(self._write)
        self.secrets.toggled.connect(self._write)
        self._write()

    def _write(self) -> None:
        try:
            first, last = map(
                self.session.world.calendar.seconds_of, (self.first.text, self.last.text)
            )
            if last.start < first.start:
                raise Refused("The last day comes before the first.")
        except Refused as refusal:
            self.fault.say(str(refusal))
            self._days = range(0)
            self._writer.cancel()
            self._show("")
        else:
            self.fault.say("")
            self._days = range(first.start, last.stop)
            self._writer.run(self._recap(_LONGEST_PREVIEW), self._show, self.fault.say)
        for name in ("Save…", "Copy"):
            self.buttons[name].setEnabled(bool(self._days))

    def _recap(self, longest: float = inf) -> Callable[[Progress], str]:
        session, secrets = self.session, self.secrets.isChecked()
        whole = partial(
            recap,
            session.name,
            session.journal,
            session.world.calendar,
            self._days,
            secrets=secrets,
        )
        routine = self.routine.isChecked()
        return lambda progress: whole(routine=routine, longest=longest, progress=progress)

    def _show_progress(self, percent: int) -> None:
        if self._writer.working:
            self.preview.setPlainText(f"Reading the journal… {percent}%")

    def _show(self, text: str) -> None:
        more = "\n… and more, in the copy or the file." if len(text) > _LONGEST_PREVIEW else ""
        self.preview.setPlainText(text[:_LONGEST_PREVIEW] + more)

    def _copy(self) -> None:
        try:
            with self.session.long_work("Writing the recap") as progress:
                QGuiApplication.clipboard().setText(self._recap()(progress))
        except Refused as refusal:
            self.fault.say(str(refusal))
            return
        self.session.inform("The recap is on the clipboard.")
        self.accept()

    def _save(self) -> None:
        offered = self.control.files.offered(" recap.md")
        if path := ask_to_save(self, "Save the recap", offered, "Markdown (*.md)"):
            self.finish(self.control.exports.recap(path, self._recap(), self.fault.say))
