"""This package applies commands to a world: its clock, characters and settings."""
