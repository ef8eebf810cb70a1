"""The Players page, and what the rest of the window shows of the players' phones."""
