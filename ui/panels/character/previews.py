"""Works out what the open form would do, and shows it in the foot of the character pane."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ui.kit import Background, DeferredTask, marked_up
from ui.panels.character.attack_form import AttackForm
from ui.panels.character.countdown_form import COUNTDOWN, CountdownForm
from ui.panels.character.dice_form import DICE
from ui.panels.character.foot import Foot
from ui.panels.character.panel_form import FormPreview, FormTitle, PanelForm
from ui.session import Session


class Previews:
    def __init__(self, session: Session, foot: Foot, expect: Callable[[int | None], None]) -> None:
        """`expect` is told where the selected character's health would stand afterwards."""
        self._session, self._foot, self._expect = session, foot, expect
        self._quick, self._full = Background(foot), DeferredTask(foot)
        self._form: PanelForm | None = None
        self._just_used: PanelForm | None = None
        """A form whose order has been sent. Its defaults are not drawn on the health bar."""
        self._tab, self.is_submitting = "", False

    def follow(self, form: PanelForm | None, first: FormTitle | None, tab: str) -> None:
        """Preview this form. If there is none, `first` is the form that the button would open."""
        if form is not self._form:
            self._just_used = None
        self._form, self._tab = form, tab
        if self.is_submitting:
            return
        self._cancel()
        if form is None:
            opens = "Roll any dice, or a table" if first is DICE else first and first.label
            button = f"{opens}…" if opens else COUNTDOWN.button
            self._say(FormPreview("", button), is_ready=bool(opens))
            return
        is_attack = isinstance(form, AttackForm)
        if form.order():
            self._quick.run(form.preview(), self._show, self.refuse)
        else:
            button = "Attack" if self._session.world.pending else "Choose a target"
            hint = FormPreview(marked_up(form.hint, "muted"), button if is_attack else "")
            self._say(
                hint, is_ready=isinstance(form, AttackForm) and form.can_aim and not form.is_begun
            )

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Work out no preview while the form's order is being carried out."""
        self._cancel()
        self.is_submitting, self._just_used = True, self._form
        try:
            yield
        finally:
            self.is_submitting = False

    def _cancel(self) -> None:
        self._quick.cancel()
        self._full.cancel()

    def _show(self, preview: FormPreview) -> None:
        lead = "If you press the button:" if self._tab == "Fatigue" else ""
        self._say(preview._replace(lead=lead), is_ready=True)
        if preview.in_full:
            self._full.run(preview.in_full, self._show, self.refuse)

    def refuse(self, reason: str) -> None:
        form = self._form
        if form and not form.is_begun and not self.is_submitting:
            html = f"{marked_up(form.title.help, 'muted')}<br>{marked_up(reason)}"
        else:
            html = marked_up(reason, "bad")
        self._say(FormPreview(html), is_ready=False)

    def _say(self, preview: FormPreview, *, is_ready: bool) -> None:
        form = self._form
        is_a_countdown = isinstance(form, CountdownForm) and not self._session.world.fight
        self._foot.show_preview(
            preview._replace(button=preview.button or (form.title.button if form else "")),
            is_ready=is_ready,
            is_due=bool(form and form.is_begun) or is_a_countdown,
        )
        is_spent = form and form is self._just_used and not form.is_begun
        self._expect(None if is_spent else preview.health)
