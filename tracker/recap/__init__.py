"""What has happened, as Markdown: a digest to read aloud, or the full record."""
