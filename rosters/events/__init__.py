"""Events: their players and lists, rounds, results and standings. The names here are those that releases had."""

from rosters.events.lists import LINK, OUR_PATH, Source, judged, look_up, names_a_unit, reading_for, sources_in
from rosters.events.players import BATCH, ENTRIES, check_room, enter, enter_all, hand_in, withdraw
from rosters.events.typed import RIVALS_SHOWN, Typed, card_values, typed_values

__all__ = [
    "BATCH",
    "ENTRIES",
    "LINK",
    "OUR_PATH",
    "RIVALS_SHOWN",
    "Source",
    "Typed",
    "card_values",
    "check_room",
    "enter",
    "enter_all",
    "hand_in",
    "judged",
    "look_up",
    "names_a_unit",
    "reading_for",
    "sources_in",
    "typed_values",
    "withdraw",
]
