"""Each model's attacks and defences as plain figures, which static/battle/attack/ adds up with no signal."""
