"""What is shown: summaries, previews and the JSON report. Nothing here changes a world."""
