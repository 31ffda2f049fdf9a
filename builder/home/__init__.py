"""The home page, and starting a roster."""
