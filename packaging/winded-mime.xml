<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-winded">
    <comment>Winded campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="winded"/>
    <glob pattern="*.winded"/>
  </mime-type>
</mime-info>
