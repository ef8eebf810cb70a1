"""The card that counts down a rest or hard work. Its order moves the clock to the end of it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.rules.engine import Wait
from tracker.rules.model import Progress, countdown, full_duration
from tracker.rules.queries import RunningCountdown, death_warning
from tracker.rules.spec import RestStep
from ui.kit import (
    GAP,
    LEFT,
    REGULAR,
    STRONG,
    Label,
    Work,
    column,
    frame,
    paint_progress,
    paint_text,
    row,
    theme,
)
from ui.panels.character.panel_form import FormPreview, FormTitle, PanelForm
from ui.session import Session

COUNTDOWN = FormTitle("wait", "Countdown", "", "Move the clock")


class _Ladder(QWidget):
    """A bar for each step of a rest, with its name and a note. With no steps, it is one bar."""

    def __init__(self) -> None:
        super().__init__()
        self.steps: tuple[RestStep, ...] = ()
        self.progress = 0.0

    def show_steps(self, steps: tuple[RestStep, ...], progress: float) -> None:
        self.steps, self.progress = steps, progress
        self.setFixedHeight(theme.px(48 if steps else 8))
        self.setAccessibleName(", ".join(f"{each.label} {each.note}" for each in steps))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        px, steps = theme.px, self.steps or (RestStep("", "next"),)
        pitch = (self.width() + px(4)) / len(steps)
        with QPainter(self) as painter:
            for at, step in enumerate(steps):
                bar = QRectF(round(at * pitch), 0, round(pitch - px(4)), px(8))
                is_next = step.state == "next"
                share = self.progress if is_next else step.state == "failed"
                paint_progress(painter, bar, share, "fill" if is_next else "outline")
                line = QRectF(bar.left(), px(12), pitch, px(18))
                font = theme.font(12, STRONG if is_next else REGULAR)
                paint_text(painter, line, step.label, "text" if is_next else "muted", font, LEFT)
                line.translate(0, px(18))
                paint_text(painter, line, step.note, "muted", theme.font(12), LEFT)


class CountdownForm(PanelForm):
    def __init__(self, session: Session) -> None:
        super().__init__(session, COUNTDOWN)
        self.setAccessibleName("Countdown")
        self._seconds = 0
        self.time, self.goal = Label(look="banner"), Label(look="muted", wrap=True)
        self.goal.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.ladder, self.outlook = _Ladder(), Label(look="muted", wrap=True)
        parts = (row(self.time, (self.goal, 1)), self.ladder, self.outlook)
        self.setLayout(column(frame(column(*parts, margin=GAP + 6), "well")))

    def show_countdown(self, running: RunningCountdown, *, is_named: bool) -> None:
        self._seconds = running.left
        self.time.setText(countdown(running.left, self._session.world.fight is not None))
        self.time.setVisible(bool(running.left))
        self.goal.setText(f"{running.goal}, for {running.name}" if is_named else running.goal)
        self.ladder.show_steps(running.ladder, running.progress)
        self.outlook.say(running.outlook())

    def order(self) -> Wait | None:
        return Wait(self._seconds) if self._seconds else None

    def preview(self) -> Work[FormPreview]:
        world, seconds = self._session.world, self._seconds
        button = f"Move the clock {full_duration(seconds)}" if seconds else "Move the clock"

        def work(progress: Progress) -> FormPreview:
            return FormPreview("", button, warning=death_warning(world, seconds))

        return work
