"""Gestures become commands here. No rule does."""
