"""Reads a list as people write it. A line is accounted for, or the list is unverified.

`rows` takes off what chats and forums add, and `side` finds the game and faction. `tokens` marks the names and
numbers of a row. The first of `rules` that fits takes the row, and claims the tokens that it gives a meaning; for a
line of units, `phrases` does that. `numbers`, `nesting` and `gear` make units of the lines, and `figures` finds the
limit. Last, `accounting` turns each token that nothing claimed into a doubt.
"""
