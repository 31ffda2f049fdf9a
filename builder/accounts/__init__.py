"""Optional accounts. They need no mail: signing in only gathers a player's rosters in one place."""
