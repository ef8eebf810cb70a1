"""Characters in from spreadsheets, Foundry VTT and other campaigns, and out as CSV."""

from tracker.exchange.export import roster_csv, write_export
from tracker.exchange.intake import Intake
from tracker.exchange.sources import SUFFIXES, read_source

__all__ = ["SUFFIXES", "Intake", "read_source", "roster_csv", "write_export"]
