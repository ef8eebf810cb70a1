"""Dialogs. Those used in play are not modal."""
