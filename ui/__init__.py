"""All that a person touches: the command line and the window. Every name here is private."""

__all__: list[str] = []
