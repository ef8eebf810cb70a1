"""Characters in from spreadsheets, Foundry VTT and other campaigns, and out as CSV."""
