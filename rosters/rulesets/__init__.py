"""Rulesets as players keep and change them. `factions/rulesets/` turns one into a catalogue."""
