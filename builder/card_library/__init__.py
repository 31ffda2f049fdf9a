"""The pages of a player’s own stat cards, and the form that enters one."""
