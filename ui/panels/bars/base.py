"""What the bars under the roster share: an icon and some words, shown only when needed."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from ui.kit.layouts import row
from ui.kit.rich_text import RichText
from ui.kit.theme import GAP, theme


class Bar(QFrame):
    def __init__(self, look: str) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.words = RichText()
        self._picture = QLabel()
        self.line = row(self._picture, (self.words, 1), margin=GAP)
        self.setLayout(self.line)
        self.hide()

    def say(self, words: str, icon: str, colour: str) -> None:
        self._picture.setPixmap(theme.icon(icon, colour).pixmap(QSize(theme.px(22), theme.px(22))))
        self.words.say(words)
        self.show()
