"""The actions around play: files, undo, the look and help."""

from PySide6.QtGui import QKeySequence

from tracker.store.history import Redo, Undo
from ui.actions.spec import Items, Spec

_Standard = QKeySequence.StandardKey
RECENT = "Open &Recent"


def file_menu() -> Items:
    return [
        Spec("new", "&New Campaign…", lambda w: w.files.new(), (_Standard.New,), needs="nothing"),
        Spec(
            "open",
            "&Open…",
            lambda w: w.files.choose_and_open(),
            (_Standard.Open,),
            needs="nothing",
        ),
        {RECENT: []},
        Spec("demo", "Open the &Demo", lambda w: w.files.open_demo(), needs="nothing"),
        None,
        Spec("save_copy", "Save a &Copy…", lambda w: w.files.save_copy(), ("Ctrl+Shift+S",)),
        Spec("restore", "Restore a &Backup…", lambda w: w.files.choose_backup()),
        None,
        Spec("import", "&Import Characters…", lambda w: w.paperwork.choose_import(), ("Ctrl+I",)),
        Spec("export", "&Export the Roster…", lambda w: w.paperwork.export_roster()),
        Spec("recap", "Rec&ap…", lambda w: w.paperwork.recap(), icon="recap"),
        None,
        Spec("preview", "Print Pre&view…", lambda w: w.paperwork.sheets("Preview…")),
        Spec("pdf", "Export PD&F…", lambda w: w.paperwork.sheets("Export PDF…")),
        Spec(
            "print",
            "&Print…",
            lambda w: w.paperwork.sheets("Print…"),
            (_Standard.Print,),
            icon="print",
        ),
        None,
        Spec("quit", "&Quit", lambda w: w.close(), ("Ctrl+Q",), needs="nothing"),
    ]


def edit_menu() -> Items:
    redo_keys = (_Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
    return [
        Spec(
            "undo",
            "&Undo",
            lambda w: w.session.send(Undo()),
            (_Standard.Undo,),
            "undo",
            "undo",
            "undo",
        ),
        Spec("redo", "&Redo", lambda w: w.session.send(Redo()), redo_keys, "redo", "redo", "redo"),
        None,
        Spec("command", "Type a &Command", lambda w: w.command_bar.begin(), ("Ctrl+K",)),
        Spec(
            "note",
            "Write a &Note",
            lambda w: w.command_bar.begin("note "),
            ("J",),
            "note TEXT",
            icon="note",
            short="Note",
        ),
        Spec(
            "filter",
            "&Filter the Roster",
            lambda w: w.clock_bar.filter.setFocus(),
            (_Standard.Find,),
        ),
        Spec("search", "Search the &Journal", lambda w: w.journal.begin_search(), ("Ctrl+J",)),
        Spec("home", "&Back to the Roster", lambda w: w.go_home(), ("Esc",)),
        None,
        Spec(
            "stores",
            "&Stores…",
            lambda w: w.dialogs.stores(),
            ("O",),
            "stores food=N water=N",
            icon="stores",
        ),
        Spec(
            "house_rules",
            "&House Rules…",
            lambda w: w.dialogs.house_rules(),
            ("Ctrl+,",),
            "option name=value",
        ),
    ]


def view_menu() -> Items:
    return [
        Spec(
            "player_screen",
            "&Player Screen",
            lambda w: w.toggle_player_screen(),
            ("F5",),
            icon="screen",
            help="F11 there fills the screen.",
            checked=lambda w: w.player_screen is not None,
        ),
        None,
        _theme("system", "Follow the &System"),
        _theme("light", "&Light"),
        _theme("dark", "&Dark"),
        None,
        Spec(
            "zoom_in",
            "Zoom &In",
            lambda w: w.looks.zoom_by(1),
            ("Ctrl++", "Ctrl+="),
            needs="nothing",
        ),
        Spec("zoom_out", "Zoom &Out", lambda w: w.looks.zoom_by(-1), ("Ctrl+-",), needs="nothing"),
        Spec(
            "zoom_reset", "&Usual Size", lambda w: w.looks.zoom_by(0), ("Ctrl+0",), needs="nothing"
        ),
    ]


def help_menu() -> Items:
    return [
        Spec(
            "shortcuts",
            "&Keys and Commands",
            lambda w: w.dialogs.shortcuts(w.menus.keyed()),
            ("F1",),
            needs="nothing",
        ),
        Spec("about", "&About Winded", lambda w: w.dialogs.about(), needs="nothing"),
    ]


def _theme(choice: str, text: str) -> Spec:
    return Spec(
        f"theme_{choice}",
        text,
        lambda w: w.looks.choose_theme(choice),
        needs="nothing",
        checked=lambda w: w.looks.theme_choice == choice,
    )
