"""Play mode and battles. A page carries all that a game needs, and static/battle/ keeps its log of marks."""
