"""This package defines the basic data types: the world, commands, dice and game time."""
