"""Lets the players see their characters and answer their rolls on their own phones."""
