"""Characters in from stat blocks, spreadsheets, Foundry VTT and other campaigns, and out as CSV."""
