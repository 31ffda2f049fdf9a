"""Each kind of thing that can be imported: how to read the player’s own, compare it and write it."""
