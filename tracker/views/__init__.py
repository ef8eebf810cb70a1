"""A campaign as it is shown outside the GM's window: on sheets, in recaps and to the players."""
