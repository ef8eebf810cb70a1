"""Stores a campaign on disk, with its journal, undo history, lock and backups."""

from tracker.store.atomic import replace_file
from tracker.store.backups import Backup, Backups
from tracker.store.documents import read_character
from tracker.store.exporting import refuse_a_campaign, write_export
from tracker.store.faults import ChangedOnDisk, Damaged, SaveFailed, Vanished
from tracker.store.file import SUFFIX, CampaignFile, holds_a_campaign, read_campaign
from tracker.store.folders import data_folder
from tracker.store.history import Redo, Snapshot, Undo, UndoStep
from tracker.store.journal import VOLUME, Journal
from tracker.store.library import Keep, Library, Summon, Unkeep
from tracker.store.library_entry import LibraryEntry
from tracker.store.library_file import LibraryDamaged
from tracker.store.portraits import add_picture, picture_of
from tracker.store.step_titles import redo_title, undo_title
