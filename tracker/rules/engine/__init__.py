"""What a command does to a world: the clock, actions, the roster and the settings."""
