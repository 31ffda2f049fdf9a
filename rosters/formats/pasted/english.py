"""The plain English around a list. A game's own words are in its fixtures."""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


SPELT = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {word: number for number, word in enumerate(f"{SPELT} seventeen eighteen nineteen twenty".split(), 1)}
NUMBERS |= {"single": 1, "pair": 2, "couple": 2, "double": 2, "twice": 2, "trio": 3, "triple": 3, "dozen": 12}
TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
NUMBERS |= {word: 10 * number for number, word in enumerate(TENS.split(), 3)} | {"thousand": 1000}
ARTICLES = word_set("a an another")
FILLER = ARTICLES | word_set(
    "the of armed equipped carrying each ea all both has have led by free x total also extra additional"
)

TAKING = word_set("add added adding also plus take taking bring bringing run running field fielding")
ADDING = word_set("another again more extra")
EVERYONE = word_set("all every everyone everybody")
# With one of these, a line may speak of what is not in the list.
HEDGES = word_set(
    "maybe might could should would if perhaps possibly probably considering think thinking either swap swapping "
    "replace drop dropping dropped remove removed swapped edit cut lose against vs versus opponent "
    "last was were had dont didnt wont cant never"
)
DROPPED = word_set("not dropped cut benched bench sideboard")
UNDECIDED = DROPPED | word_set(
    "maybe maybes alternatives alternative later wishlist purchases buy old previous home paint"
)
VERBS = word_set("is are was were will can should would might isnt keeps goes does needs")
CHAT = (TAKING | HEDGES | VERBS) - FILLER | word_set(
    "i im ill ive id my me mine we our us you your youre u ur he she they them it its this that these those there here "
    "am be been do did not no yes yeah yep nope may got get go going play playing thoughts know let what why how when "
    "where which who any some so but or to at on in for from about just still really sure ok okay please pls thx ty "
    "thanks cheers sorry lmk lol lmao haha gg glhf gl hf btw imo idk tbh fyi omg wip nice good great cool ready looks "
    "looking feedback welcome comments ideas tonight tomorrow today later soon see need want like love hope edited "
    "omitted deleted attached forwarded wrote created exported generated made built view version morning evening guys "
    "folks everyone too then more oh monday tuesday wednesday thursday friday saturday sunday"
)
GREETING = re.compile(r"(hi|hiya|hello|hey|dear|good (morning|afternoon|evening)|here('s|’s| is| are))\b", re.I)
APP_FOOTER = re.compile(r"(created|exported|generated|made|built) (with|by|using|in|on)\b", re.I)
SIGN_OFF = re.compile(
    r"((many )?thanks|thank you|cheers|(kind |best )?regards|best wishes|see you|good luck|sent from)\b|"
    + APP_FOOTER.pattern,
    re.I,
)

LIST_WORDS = word_set("army force warband band roster list game battle team crew match")
HEADINGS = LIST_WORDS | word_set(
    "model hq troop elite character hero heavy support fast attack core special configuration uncategorised "
    "uncategorized other char infantry vehicle reserve ally mercenary section regiment battalion detachment company "
    "group wave fireteam formation auxiliary battleline reinforced first second third"
)
GEAR_LABELS = word_set("gear wargear weapon equipment loadout selection upgrade item kit ability option")

# What the words beside a number say that it is.
LIMIT = word_set("limit max maximum cap budget allowed agreed")
TOTAL = word_set("total spent used sum")
COST = word_set("cost price value subtotal")
QUANTITY = word_set("qty quantity copies")
COUNT = QUANTITY | word_set("size count number models figures strength")
REST = word_set("left remaining unspent spare under over")
NUMBERED = word_set("round week table turn version edition page season")
OTHER = REST | NUMBERED | {"half"}

# What a label before a colon says that its line is.
LABELS = {
    "game": ("game", "system", "game system", "ruleset", "edition"),
    "faction": ("faction", "faction keyword", "army faction", "race", "catalogue", "allegiance"),
    "army": ("army", "warband", "force", "team", "list", "army list", "roster"),  # Its faction, or its name.
    "name": ("name", "title", "list name", "army name", "warband name", "force name", "roster name", "team name"),
    "player": ("player", "player name", "author", "by"),
    "options": ("options", "option"),
}
NOTE_LABELS = word_set(
    "note notes role type category categories keywords rules profiles verdict date event club subject from to sent "
    "status story"
)
