"""The strips above and below the roster. None is a dialog."""
