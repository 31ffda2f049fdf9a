"""A player’s own stat cards. They change only when the player says so, and each change can be taken back."""
