"""Icons, themes and the sample campaign."""
