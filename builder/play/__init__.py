"""Play mode. The page carries all that a game needs; static/play.js keeps the state, on the device."""
