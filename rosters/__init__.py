"""What a player chose: the engine, list formats, sheets, storage and the API."""
