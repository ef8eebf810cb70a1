"""The commands that need no window. Only `sheet` goes on to import Qt."""
