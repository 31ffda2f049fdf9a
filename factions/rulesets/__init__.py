"""A player’s own rules: YAML that lies over a game, or is a whole one. It is a stranger’s input."""
