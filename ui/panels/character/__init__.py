"""The panel that shows the selected characters, with the forms for their actions."""
