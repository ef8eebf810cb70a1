"""This package stores a campaign on disk, with its journal, undo history, lock and backups."""
