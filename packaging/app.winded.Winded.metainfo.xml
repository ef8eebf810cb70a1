<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.winded.Winded</id>
  <name>Winded</name>
  <summary>Track a tabletop party's fatigue, survival and stamina</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Winded keeps a game master's books for Star Wars D6 fatigue, Rogue Trader fatigue and
      survival, and A.I.F. stamina, all on one game clock. It works offline, explains every
      number, forecasts a plan's odds and prints party status sheets.
    </p>
  </description>
  <launchable type="desktop-id">winded.desktop</launchable>
  <provides>
    <binary>winded</binary>
    <mediatype>application/x-winded</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="4.0.0" date="2027-01-04"/>
    <release version="3.0.0" date="2026-12-31"/>
    <release version="2.0.0" date="2026-12-26"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
