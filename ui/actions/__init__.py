"""Every action, declared once: its menu, words, keys, icon, command line and effect."""
