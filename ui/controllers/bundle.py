"""Every controller of one session."""

from functools import cached_property
from typing import TYPE_CHECKING

from ui.controllers.aiming import Aiming
from ui.controllers.appearance import Appearance
from ui.controllers.bookkeeping import Bookkeeping
from ui.controllers.counting import Counting
from ui.controllers.fighting import Fighting
from ui.controllers.files import Files
from ui.controllers.hosting import Hosting
from ui.controllers.keeping import Keeping
from ui.controllers.play import Play
from ui.controllers.pointing import Pointing
from ui.controllers.portraits import Portraits
from ui.controllers.questions import Questions
from ui.controllers.running_clock import RunningClock
from ui.controllers.selection import Selection
from ui.controllers.trips import Trips
from ui.controllers.typed_lines import TypedLines
from ui.kit import Preferences
from ui.session import Session

if TYPE_CHECKING:
    from ui.controllers.phones import Phones


class Controllers:
    def __init__(self, session: Session, preferences: Preferences) -> None:
        self.session, self.appearance = session, Appearance(preferences)
        self.preferences = preferences
        self.selection = selection = Selection(session)
        self.play = Play(session)
        self.trips = Trips(session, self.play, preferences)
        self.fighting = Fighting(session)
        self.aiming = Aiming(session, selection)
        self.questions = Questions(session)
        self.pointing = Pointing(session, self.play, selection, self.questions)
        self.clock = RunningClock(session)
        self.bookkeeping = Bookkeeping(session)
        self.counting = Counting(session)
        self.keeping = Keeping(session)
        self.portraits = Portraits(session)
        self.typed_lines = TypedLines(session, self.play, preferences)
        self.files = Files(session, preferences)
        self.hosting = Hosting(session, preferences, lambda: self.phones)
        self.phones_if_started: Phones | None = None
        """The phones' controller, once something has used it. Sharing may still be off."""

    @cached_property
    def phones(self) -> "Phones":
        if self.phones_if_started is None:
            from ui.controllers.phones import Phones

            self.phones_if_started = Phones(self.session, self.play)
            self.session.phones_built.emit(self.phones_if_started)
        return self.phones_if_started
