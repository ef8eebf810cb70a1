"""Only these controllers turn gestures into commands. They hold no rule and open no dialog."""
