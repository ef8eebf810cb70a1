"""A campaign on disk: its format, its journal and history, the lock and the backups."""
