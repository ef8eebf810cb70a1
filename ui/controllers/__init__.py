"""Gestures become commands here, and only here. No rule does, and no dialog is opened."""
