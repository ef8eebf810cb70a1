"""The actions around play: files, undo, the look and help."""

from operator import attrgetter

from PySide6.QtGui import QKeySequence

from ui.actions.spec import ActionSpec, Items

_Standard = QKeySequence.StandardKey
RECENT = "Open &Recent"


def file_menu() -> Items:
    return [
        ActionSpec(
            "new",
            "&New Campaign…",
            lambda c: c.dialogs.new_campaign(),
            (_Standard.New,),
            needs="nothing",
        ),
        ActionSpec(
            "open",
            "&Open…",
            lambda c: c.dialogs.open_campaign(),
            (_Standard.Open,),
            needs="nothing",
        ),
        {RECENT: []},
        ActionSpec("demo", "Open the &Demo", lambda c: c.files.open_demo(), needs="nothing"),
        None,
        ActionSpec(
            "save_copy", "Save a &Copy…", lambda c: c.dialogs.save_copy(), ("Ctrl+Shift+S",)
        ),
        ActionSpec("restore", "Restore a &Backup…", lambda c: c.dialogs.restore()),
        None,
        ActionSpec(
            "import", "&Import Characters…", lambda c: c.dialogs.choose_import(), ("Ctrl+I",)
        ),
        ActionSpec("export", "&Export the Roster…", lambda c: c.dialogs.export_roster()),
        ActionSpec("recap", "Rec&ap…", lambda c: c.dialogs.recap(), ("Shift+R",), icon="recap"),
        None,
        ActionSpec("preview", "Print Pre&view…", lambda c: c.dialogs.sheets("Preview…")),
        ActionSpec("pdf", "Export PD&F…", lambda c: c.dialogs.sheets("Export PDF…")),
        ActionSpec(
            "print",
            "&Print…",
            lambda c: c.dialogs.sheets("Print…"),
            (_Standard.Print,),
            icon="print",
        ),
        None,
        ActionSpec("quit", "&Quit", lambda c: c.panels.quit.emit(), ("Ctrl+Q",), needs="nothing"),
    ]


def edit_menu() -> Items:
    redo_keys = (_Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
    return [
        ActionSpec(
            "undo",
            "&Undo",
            lambda c: c.play.undo(),
            (_Standard.Undo,),
            "undo",
            "history",
            "undo",
        ),
        ActionSpec("redo", "&Redo", lambda c: c.play.redo(), redo_keys, "redo", "history", "redo"),
        ActionSpec("history", "Histor&y…", lambda c: c.dialogs.history(), ("Y",)),
        None,
        ActionSpec(
            "paste",
            "Pas&te Stat Blocks…",
            lambda c: c.dialogs.paste(),
            (_Standard.Paste,),
            help="Copy them from a PDF or a web page first. Cells of a spreadsheet do too.",
        ),
        ActionSpec("command", "Type a &Command", lambda c: c.panels.command.emit(""), ("Ctrl+K",)),
        ActionSpec(
            "note",
            "Write a &Note",
            lambda c: c.panels.command.emit("note "),
            ("J",),
            "note TEXT",
            icon="note",
            short="Note",
        ),
        ActionSpec(
            "secret",
            "Write a S&ecret Note",
            lambda c: c.panels.command.emit("secret "),
            ("Shift+J",),
            "secret TEXT",
        ),
        ActionSpec(
            "chapter",
            "Begin a Cha&pter",
            lambda c: c.panels.command.emit("chapter "),
            ("Shift+C",),
            "chapter TITLE",
            icon="chapter",
            help="A recap covers one. In Rogue Trader, spent Fate Points come back.",
        ),
        None,
        ActionSpec(
            "filter",
            "&Filter the Roster",
            lambda c: c.panels.filter.emit(),
            (_Standard.Find,),
        ),
        ActionSpec("search", "Search the &Journal", lambda c: c.panels.search.emit(), ("Ctrl+J",)),
        ActionSpec("home", "&Back to the Roster", lambda c: c.panels.home.emit(), ("Esc",)),
        None,
        ActionSpec(
            "stores",
            "&Stores…",
            lambda c: c.dialogs.stores(),
            ("O",),
            "stores food=N water=N",
            icon="stores",
            used_by=attrgetter("stores"),
        ),
        ActionSpec(
            "house_rules",
            "&House Rules…",
            lambda c: c.dialogs.house_rules(),
            ("Ctrl+,",),
            "option name=value",
        ),
    ]


def view_menu() -> Items:
    return [
        ActionSpec(
            "player_screen",
            "&Player Screen",
            lambda c: c.panels.player_screen.emit(),
            ("F5",),
            icon="screen",
            help="F11 there fills the screen.",
            checked=lambda c: c.panels.player_screen_is_open,
        ),
        None,
        _theme("system", "Follow the &System"),
        _theme("light", "&Light"),
        _theme("dark", "&Dark"),
        None,
        ActionSpec(
            "zoom_in",
            "Zoom &In",
            lambda c: c.appearance.zoom_by(1),
            ("Ctrl++", "Ctrl+="),
            needs="nothing",
        ),
        ActionSpec(
            "zoom_out",
            "Zoom &Out",
            lambda c: c.appearance.zoom_by(-1),
            ("Ctrl+-",),
            needs="nothing",
        ),
        ActionSpec(
            "zoom_reset",
            "&Usual Size",
            lambda c: c.appearance.zoom_by(0),
            ("Ctrl+0",),
            needs="nothing",
        ),
    ]


def help_menu() -> Items:
    return [
        ActionSpec(
            "shortcuts",
            "&Keys and Commands",
            lambda c: c.panels.shortcuts.emit(),
            ("F1",),
            needs="nothing",
        ),
        ActionSpec("about", "&About Winded", lambda c: c.dialogs.about(), needs="nothing"),
    ]


def _theme(choice: str, text: str) -> ActionSpec:
    return ActionSpec(
        f"theme_{choice}",
        text,
        lambda c: c.appearance.choose_theme(choice),
        needs="nothing",
        checked=lambda c: c.appearance.theme_choice == choice,
    )
