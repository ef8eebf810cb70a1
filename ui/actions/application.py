"""Declares the actions around play: files, undo, the look and help."""

from PySide6.QtGui import QKeySequence

from tracker.rules.systems import SYSTEMS
from ui.actions.spec import ActionSpec, Items
from ui.kit import theme

_Standard = QKeySequence.StandardKey
RECENT = "Open &recent"


def file_menu() -> Items:
    return [
        ActionSpec(
            "new", "&New campaign…", lambda c: c.dialogs.new_campaign(), (_Standard.New,), "nothing"
        ),
        ActionSpec(
            "open", "&Open…", lambda c: c.dialogs.open_campaign(), (_Standard.Open,), "nothing"
        ),
        {RECENT: [], "Open a &demo": [_demo(key, each.label) for key, each in SYSTEMS.items()]},
        None,
        ActionSpec(
            "save_copy", "Save a &copy…", lambda c: c.dialogs.save_copy(), ("Ctrl+Shift+S",)
        ),
        ActionSpec("restore", "Restore a &backup…", lambda c: c.dialogs.restore()),
        None,
        ActionSpec(
            "import", "&Import characters…", lambda c: c.dialogs.choose_import(), ("Ctrl+I",)
        ),
        ActionSpec("export", "&Export the roster…", lambda c: c.dialogs.export_roster()),
        ActionSpec(
            "recap",
            "Rec&ap…",
            lambda c: c.dialogs.recap(),
            ("Shift+R",),
            short="Recap",
            help="Sum up a chapter, to read aloud.",
        ),
        ActionSpec(
            "print",
            "&Print…",
            lambda c: c.dialogs.sheets(),
            (_Standard.Print,),
            short="Print",
            help="Print the party, or save it as a PDF.",
        ),
        None,
        ActionSpec("quit", "&Quit", lambda c: c.panels.quit.emit(), ("Ctrl+Q",), "nothing"),
    ]


def edit_menu() -> Items:
    return [
        ActionSpec(
            "undo",
            "&Undo",
            lambda c: c.control.play.undo(),
            (_Standard.Undo,),
            "history",
            line="undo",
            icon="undo-2",
        ),
        ActionSpec(
            "redo",
            "&Redo",
            lambda c: c.control.play.redo(),
            (_Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y"),
            "history",
            line="redo",
            icon="redo-2",
        ),
        None,
        ActionSpec(
            "paste",
            "&Paste…",
            lambda c: c.dialogs.paste(),
            (_Standard.Paste,),
            help="First copy a stat block, a table, some rows of a spreadsheet, or a portrait.",
        ),
        ActionSpec(
            "note",
            "Write a &note…",
            lambda c: c.control.questions.note(),
            ("J",),
            line="note TEXT",
            short="Note",
        ),
        ActionSpec(
            "chapter",
            "Begin a &chapter…",
            lambda c: c.control.questions.chapter(
                (("End the evening first…", c.panels.awards.emit),)
            ),
            ("Shift+C",),
            line="chapter TITLE",
            short="New chapter",
            help="In Rogue Trader, this gives back spent Fate Points.",
        ),
        None,
        ActionSpec(
            "filter", "&Filter the roster", lambda c: c.panels.filter.emit(), (_Standard.Find,)
        ),
        ActionSpec(
            "search",
            "Search the &journal",
            lambda c: c.panels.search.emit(),
            ("Ctrl+J",),
            short="Search",
        ),
        None,
        ActionSpec(
            "house_rules",
            "&House rules and tables…",
            lambda c: c.dialogs.house_rules(),
            ("Ctrl+,",),
            line="option name=value",
        ),
    ]


def view_menu() -> Items:
    return [
        ActionSpec(
            "player_screen",
            "&Players' screen",
            lambda c: c.panels.player_screen.emit(),
            ("F5",),
            help="Open a second window that is safe for the players to see.",
            checked=lambda c: c.panels.player_screen_is_open,
        ),
        None,
        _theme("system", "Follow the &system's theme"),
        _theme("light", "&Light theme"),
        _theme("dark", "&Dark theme"),
        None,
        _zoom("zoom_in", "Zoom &in", 1, "Ctrl++", "Ctrl+="),
        _zoom("zoom_out", "Zoom &out", -1, "Ctrl+-"),
        _zoom("zoom_reset", "&Usual size", 0, "Ctrl+0"),
    ]


def help_menu() -> Items:
    return [
        ActionSpec(
            "manual", "&Guide and rules", lambda c: c.panels.help.emit("Guide"), needs="nothing"
        ),
        ActionSpec("shortcuts", "&Keys", lambda c: c.panels.help.emit("Keys"), ("F1",), "nothing"),
        ActionSpec("about", "&About Winded", lambda c: c.dialogs.about(), needs="nothing"),
    ]


def unlisted_application_actions() -> Items:
    """Return the actions that have a key, and a place in the window instead of in a menu."""
    return [
        ActionSpec(
            "command", "Search or type a command", lambda c: c.panels.command.emit(), ("Ctrl+K",)
        ),
        ActionSpec(
            "secret",
            "Write a secret note…",
            lambda c: c.control.questions.note(secret=True),
            ("Shift+J",),
            line="secret TEXT",
        ),
        ActionSpec(
            "history",
            "Rewind, by choosing a line of the journal",
            lambda c: c.panels.history.emit(),
            ("Y",),
        ),
        ActionSpec(
            "players",
            "Players and their phones",
            lambda c: c.panels.players.emit(),
            ("Shift+F5",),
            short="Players",
            help="Let the players roll on their phones, or show them a screen.",
            keywords="share sharing QR code link Wi-Fi",
        ),
        ActionSpec(
            "accept_request",
            "Accept the oldest request from a phone",
            lambda c: c.panels.accept_request.emit(),
            ("F8",),
            repeats=False,
        ),
        ActionSpec("home", "Cancel what is being typed", lambda c: c.panels.home.emit(), ("Esc",)),
    ]


def _demo(system: str, label: str) -> ActionSpec:
    return ActionSpec(
        f"demo_{system}",
        f"{label} demo",
        lambda c: c.control.files.open_demo(system),
        needs="nothing",
    )


def _theme(choice: str, text: str) -> ActionSpec:
    return ActionSpec(
        f"theme_{choice}",
        text,
        lambda c: c.control.appearance.choose_theme(choice),
        needs="nothing",
        checked=lambda c: theme.choice == choice,
    )


def _zoom(name: str, text: str, steps: int, *keys: str) -> ActionSpec:
    return ActionSpec(name, text, lambda c: c.control.appearance.zoom_by(steps), keys, "nothing")
