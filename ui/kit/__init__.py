"""Layouts, controls, editors, the gauge and the theme. Nothing here knows a campaign."""
