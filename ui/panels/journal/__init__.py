"""What has happened, as entries and as a chart."""
