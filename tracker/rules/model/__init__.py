"""The values that everything else speaks in: the world, commands, dice and game time."""
