"""The Pass time dialog: waiting, resting, sleeping, travel and downtime, with their odds."""
