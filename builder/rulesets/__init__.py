"""House rules and games of a player’s own: making, sharing and using them."""
