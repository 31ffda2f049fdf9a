"""What a player chose: the engine, list formats, sheets, storage and the API."""

from rosters.engine import worth
from rosters.odds.worth import Valuer

# The odds stand on the engine, so the engine cannot import them. It is handed what it needs of them here.
worth.worth_for = Valuer
