"""The card that tells the GM why phones cannot connect, or offers to turn them on again."""

from collections.abc import Callable

from ui.controllers.hosting import Hosting, PhoneAdvice
from ui.kit import announce, named, play_button, theme, with_icon
from ui.panels.choices import ChoiceButtons
from ui.panels.journal.notices import NoticeCard


class AdviceCard(NoticeCard):
    """Unlike a notice, it outlasts the next action, covers no roll, and never takes Enter."""

    def __init__(self, hosting: Hosting) -> None:
        choices = ChoiceButtons(_do)
        close = named(play_button("", hosting.dismiss_advice, "icon", "Close"), "Close")
        super().__init__("About phones", choices, with_icon(close, "x", "muted"))
        self.choices, self.close_button = choices, close
        self._advice: PhoneAdvice | None = None
        theme.changed.connect(self._draw)

    def show_advice(self, advice: PhoneAdvice | None) -> None:
        if advice is not self._advice:
            self._advice = advice
            self.choices.offer(advice.choices if advice else (), look="small")
            self.choices.setVisible(bool(advice and advice.choices))
            self._draw()
            announce(self, self.words.text())

    def _draw(self) -> None:
        if self._advice and self._advice.topic != "was_on":
            self.say(self._advice.text, "wifi-off", "warn")
        else:
            self.say(self._advice.text if self._advice else "", "smartphone")


def _do(action: Callable[[], object]) -> None:
    action()
