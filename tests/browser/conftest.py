"""Plays on the phone's page in Chromium, against the real window and its server.

With WINDED_PICTURES=folder, every screen that a test checks is saved there, at two widths and in
light and dark.
"""

import os
from pathlib import Path

import pytest

from tests.browser.chromium import open_chromium
from tests.support import do
from tests.ui.conftest import nothing_waits, stranger  # noqa: F401
from tracker.campaign import Campaign

_PATIENCE_MILLISECONDS = 60_000
_HEIGHTS = {430: 800, 360: 640}
"""The room that a browser leaves on a large phone and on a small one, by their widths."""

_LAYOUT_FAULTS = """() => {
  const faults = [];
  for (const each of document.querySelectorAll("#page *:not(.unseen)")) {
    const { width, height, left, right } = each.getBoundingClientRect();
    const name = `${each.tagName}.${each.className} ${each.textContent.slice(0, 40)}`;
    if (!width && !height) continue;
    if (left < 0 || right > innerWidth + 0.5 || each.scrollWidth > each.clientWidth + 1)
      faults.push(`overflows: ${name}`);
    if (!each.matches("button, input")) continue;
    if (Math.min(width, height) < 43.9) faults.push(`too small: ${name}`);
    if (!each.innerText.trim() && !each.ariaLabel) faults.push(`has no name: ${name}`);
    if (each.matches("input") && parseFloat(getComputedStyle(each).fontSize) < 16)
      faults.push(`would make an iPhone zoom: ${name}`);
  }
  return faults;
}"""


class Phone:
    """One player's phone. It never waits without letting the window run."""

    def __init__(self, table, browser):
        self.table, self.until = table, table.until
        self.context = browser.new_context(
            viewport={"width": 360, "height": _HEIGHTS[360]}, is_mobile=True, has_touch=True
        )
        self.page = self.context.new_page()
        self.faults, self.addresses = [], []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_complaint)
        self.page.on("request", lambda request: self.addresses.append(request.url))
        self.page.on("websocket", lambda socket: self.addresses.append(socket.url))

    def _note_complaint(self, message):
        """A breach of the content security policy is reported here, as is a missing file."""
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.faults.append(message.text)

    def scan(self, link=None):
        self.page.goto(link or self.table.link)
        return self

    @property
    def text(self):
        return self.page.locator("#page").inner_text()

    @property
    def field(self):
        return self.page.get_by_role("textbox")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def sees(self, *texts):
        def check():
            text = self.text
            assert all(each in text for each in texts), f"{texts} is not in {text!r}"

        self.until(check)
        return self

    def sees_no(self, text):
        self.until(lambda: text not in self.text)
        return self

    def tap(self, *names):
        for button in map(self.button, names):
            self.until(lambda button=button: button.is_visible() and button.is_enabled())
            self.until(lambda: not self.page.locator("[data-settling]").count())
            button.tap()
        return self

    def type(self, total):
        self.until(self.field.is_visible)
        self.field.fill(str(total))
        return self

    def answer(self, total):
        return self.type(total).tap("Send")

    def check(self, name):
        """Check the layout of the screen, and save pictures of it if they are wanted."""
        folder = os.environ.get("WINDED_PICTURES")
        for width, height in _HEIGHTS.items() if folder else ():
            self.resize(width, height)
            for scheme in ("dark", "light"):
                self.page.emulate_media(color_scheme=scheme)
                self.page.screenshot(path=Path(folder, f"phone {name} {width} {scheme}.png"))
        assert self.page.evaluate(_LAYOUT_FAULTS) == []
        return self

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.until(lambda: self.page.locator("#page").bounding_box()["height"] == height)


class Table:
    """The GM's window with sharing on, and the phones around it."""

    def __init__(self, gm, browser, folder):
        self.gm, self._browser, self._folder = gm, browser, folder
        self.phones, self.port = [], 0

    def open(self, *lines, name="Dust"):
        """Start Winded on a campaign, at the same port as before. A new one is given `lines`."""
        path = self._folder / f"{name}.winded"
        if lines:
            with Campaign.new(path) as campaign:
                do(campaign, *lines)
        self.gm.start(path)
        self.sharing = self.gm.parts.control.phones
        self.sharing.start("127.0.0.1", self.port)
        self.until(lambda: bool(self.link))
        self.port = self.sharing.port
        return self

    @property
    def link(self):
        return self.sharing.attendance.link

    def until(self, condition):
        self.gm.qtbot.waitUntil(condition, timeout=_PATIENCE_MILLISECONDS)

    def new_phone(self):
        self.phones.append(Phone(self, self._browser))
        return self.phones[-1]

    def asking(self, phone):
        """Return what the GM knows of a phone that waits to be admitted, found by its code."""
        code = phone.sees("Tell the GM").page.locator(".code").inner_text()

        def waiting():
            phones = self.sharing.attendance.phones
            return [each for each in phones if each.code == code and each.asks_for is not None]

        self.until(lambda: bool(waiting()))
        return waiting()[0]

    def seat(self, name, phone=None):
        phone = (phone or self.new_phone()).scan().tap(name)
        self.sharing.admit(self.asking(phone).id)
        return phone.sees(name, "Story")

    def request(self):
        self.until(lambda: bool(self.sharing.requests))
        return self.sharing.requests[0]


@pytest.fixture(scope="session")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture
def table(chromium, stranger, tmp_path):  # noqa: F811
    """After each test, no page has had a fault, or has loaded anything from elsewhere."""
    table = Table(stranger, chromium, tmp_path)
    yield table
    for phone in table.phones:
        phone.context.close()
    own = (f"http://127.0.0.1:{table.port}/", f"ws://127.0.0.1:{table.port}/play", "data:")
    for phone in table.phones:
        assert phone.faults == []
        assert [each for each in phone.addresses if not each.startswith(own)] == []
