"""This package builds summaries, previews and the JSON report. It never changes a world."""
