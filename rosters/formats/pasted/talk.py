"""Tells talk and headings from lines that are meant as units."""

from itertools import pairwise

from factions.caches import game_cache
from factions.catalogue import Catalogue
from factions.names import key, loose_key, stem, words
from rosters.formats.pasted.tokens import Token, having
from rosters.formats.prose import GREETING, SIGN_OFF

CHAT_WORDS = """
i im ill ive id my me mine we our us you your youre u ur he she they them it its this that these those there here is
are am was were be been do does did dont not no yes yeah yep nope can cant could should would will wont might may have
has had got get go going bring bringing take taking run running play playing think thinking thoughts know let what why
how when where which who any some so but if or to at on in for from about just still really maybe probably sure ok
okay please pls thx ty thanks cheers sorry lmk lol lmao haha gg glhf gl hf btw imo idk tbh fyi omg wip nice good great
cool ready looks looking feedback welcome comments ideas tonight tomorrow today later soon see need want like love
hope swap drop instead list lists edited omitted deleted attached forwarded wrote created exported generated made
built version morning evening guys folks everyone monday tuesday wednesday thursday friday saturday sunday
"""
CHAT = frozenset(CHAT_WORDS.split())
VERBS = {
    "is",
    "are",
    "was",
    "were",
    "will",
    "can",
    "should",
    "would",
    "might",
    "isnt",
    "keeps",
    "goes",
    "does",
    "needs",
}
DOUBT = {"not", "no", "maybe", "maybes", "dropped", "cut", "bench", "sideboard", "alternatives", "alternative", "later"}
HEADINGS = (
    "unit, model, hq, troop, elite, leader, character, hero, support, heavy support, fast attack, core, special, "
    "configuration, uncategorised, uncategorized, other, army, force, warband, roster, list, army list, army roster, "
    "char, infantry, vehicle, mech, asset, officer, squad, platoon, reserve, ally, mercenary, section, team"
)
GEAR_LABELS = "gear, wargear, weapon, equipment, loadout, selection, upgrade, item, kit, ability, primary, secondary"


@game_cache(16)
def headings(catalogue: Catalogue) -> frozenset[str]:
    """What a game calls its kinds of unit."""
    units = catalogue.units.things
    names = [
        *HEADINGS.split(", "),
        *(e.group for e in units),
        *(e.role for e in units),
        *catalogue.game.badges.values(),
    ]
    return frozenset(map(loose_key, filter(None, names)))


@game_cache(16)
def gear_labels(catalogue: Catalogue) -> frozenset[str]:
    slots = {slot.name for entry in catalogue.units.things for slot in entry.slots}
    lists = {entry.group for entry in catalogue.gear.things}
    return frozenset(map(loose_key, filter(None, [*GEAR_LABELS.split(", "), *slots, *lists])))


def label_key(text: str) -> str:
    """`Char1` and `Squad 2` are labels as `Char` and `Squad` are."""
    return "".join(stem(word.rstrip("0123456789")) for word in words(text))


def is_courtesy(text: str) -> bool:
    return bool(GREETING.match(text) or SIGN_OFF.match(text))


def is_chat(text: str, tokens: list[Token]) -> bool:
    if is_courtesy(text) or text.endswith("?") or having(tokens, "link") or "@" in text[:1]:
        return True
    said = [word for token in having(tokens, "word") for word in words(token.text)]
    chat = sum(word in CHAT for word in said)
    return chat > 0 and chat * 3 >= len(said) or sum(token.text.islower() for token in having(tokens, "word")) >= 6


def is_prose(text: str, tokens: list[Token]) -> bool:
    """A sentence about a unit, rather than a unit with a remark behind it."""
    said = having(tokens, "name", "word")
    after = next((b for a, b in pairwise(said) if "unit" in a.meanings), None)
    plain = [token for token in having(tokens, "word") if token.text.islower() and len(token.text) > 3]
    return (after is not None and key(after.text) in VERBS) or (text.endswith((".", "!")) and len(plain) > 2)
