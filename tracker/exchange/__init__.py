"""Import characters from stat blocks, spreadsheets, Foundry VTT and campaigns, and export CSV."""
