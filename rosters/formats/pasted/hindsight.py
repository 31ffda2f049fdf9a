"""What can be told only once every line has been read."""

from factions.names import key, listing, loose_key
from rosters.engine import bounds
from rosters.formats.pasted import english
from rosters.formats.pasted.draft import Draft, Means, UnitLine
from rosters.formats.pasted.lexicon import shortened
from rosters.formats.pasted.rows import TALK
from rosters.formats.pasted.rules import set_aside, words_in
from rosters.formats.pasted.tokens import NUMERIC, having, match

WORDS_IN_A_NAME = 6


def what_it_is(draft: Draft, line: UnitLine) -> str:
    entry = draft.entry(line.name)
    return entry.key if entry else loose_key(line.name)


def drop_pointers(draft: Draft) -> None:
    """`General: Warlock` fields him only if no other line does."""
    fielded = {what_it_is(draft, line): line for line in reversed(draft.units) if not line.is_pointer}
    for line in [line for line in draft.units if line.is_pointer and what_it_is(draft, line) in fielded]:
        other = fielded[what_it_is(draft, line)]
        draft.units.remove(line)
        line.row.became = f"Points at line {other.number}"
        if line.choices and sorted(line.choices) != sorted(other.choices):
            line.row.doubt(f"this was read as the {line.name} of line {other.number}, and not as a second one.")


def drop_sentences(draft: Draft) -> None:
    """Beside plain lines, a sentence fields units only if it says that they are taken, and no line has them."""
    listed = {what_it_is(draft, line) for line in draft.units if not line.is_told}
    for row in dict.fromkeys(line.row for line in draft.units if line.is_told and listed):
        told = [line for line in draft.units if line.row is row]
        is_taking = english.TAKING.intersection([*words_in(row.tokens), *(key(one.text) for one in row.tokens)])
        if not is_taking or any(what_it_is(draft, line) in listed for line in told):
            draft.units = [line for line in draft.units if line.row is not row]
            row.claimed, row.notices, row.doubts, row.became = set(), [], [], TALK


def is_like_the_units(draft: Draft, stranger: UnitLine, real: list[UnitLine]) -> bool:
    def is_priced_below(line: UnitLine) -> bool:
        later = min((other.number for other in draft.units if other.number > line.number), default=10**9)
        sums = (one for one in draft.figures if one.means is Means.SUM and line.number < one.row.number < later)
        return any(sums)

    def is_priced(line: UnitLine) -> bool:
        return line.cost is not None or bool(line.numbers) or is_priced_below(line)

    tokens = stranger.row.tokens
    if match("WORD+ COLON NUMBER", tokens, 0):  # `Drops: 2`
        return any(match("UNIT COLON NUMBER", line.row.tokens, 0) for line in real)
    if all(line.is_literal and not line.row.bullet for line in real) and not any(map(is_priced_below, real)):
        return True
    if match("WORD+ COLON WORD", tokens, 0):  # `Realm: Fire`
        return any(match("UNIT COLON", line.row.tokens, 0) or (line.is_literal and ":" in line.text) for line in real)
    numbering = match("WORD+ NUMBER COLON?", tokens, 0)
    if having(tokens, NUMERIC) and not (numbering and numbering[1][0].value < 10):
        return True
    is_bare = numbering or not is_priced(stranger)
    is_unmarked = not stranger.row.bullet and all(line.row.bullet or line.is_counted for line in real) and len(real) > 1
    return not (is_bare and all(map(is_priced, real))) and not is_unmarked


def drop_strangers(draft: Draft) -> None:
    """Unknown words are an unknown unit if they are written as the list's units are, and else a heading."""
    real = [line for line in draft.units if not line.is_stranger][:50]
    for line in [line for line in draft.units if line.is_stranger and real][:200]:
        has_gear = any(draft.shelf.faction.gear.find(name) for name in line.choices)
        if not has_gear and not is_like_the_units(draft, line, real):
            draft.units.remove(line)
            set_aside(draft, line.row, TALK)
            line.row.claimed -= {one for one in having(line.row.tokens, NUMERIC) if one.value in draft.game.sizes}


def chosen_options(draft: Draft, stated: list[str]) -> list[str]:
    """Those that lines state, and those that a title names while their slot has room."""
    roster, chosen = draft.shelf.faction.roster, [*stated, *draft.options]
    for row, token in sorted(draft.hinted, key=lambda pair: pair[1].fits("HEADING") and pair[0].became != "A title"):
        entry = roster.on_sale.find(token.text)
        slot = next((slot for slot in roster.slots if entry and entry.key in slot.stock), None)
        rivals = [one for name in chosen if slot and (one := roster.on_sale.find(name)) and one.key in slot.stock]
        if slot and entry not in rivals and len(rivals) < slot.max:
            chosen.append(token.text)
        elif entry not in rivals and not token.fits("HEADING"):
            row.doubt(f"it names {token.text}, but the list has {listing(one.name for one in rivals)}.")
        row.claim(token)
        models = [one for one in shortened(token.text, draft.shelf.faction.fielded) if one.kind == "model"]
        is_bare = not having(row.tokens, "FACTION|GAME") and all(
            one.fits("NAME") for one in having(row.tokens, "HEADING")
        )
        if models and is_bare and not any(draft.entry(line.name) in models for line in draft.units):
            ways = (row.reworded(f"Field {one.name}", one.name, token) for one in models[:3])
            row.doubt(f"“{token.text}” was read as an option, and not as a model.", *ways)
    # With no header to declare it in, a model that a sub-faction is named after stands for both.
    for line in () if chosen or draft.first_header else draft.units:
        if roster.on_sale.find(line.name):
            line.row.notice("no line names an option, so this was read as one too.")
            return [line.name]
    return chosen


def name_in_title(draft: Draft) -> str:
    """What stands before the size or the faction on the first line, as in `Iron Wolves - 120 UC`."""
    row = next(iter(draft.talk), None)
    if row is None or row.speaker or any(line.number <= row.number for line in draft.units):
        return ""
    facts = having(row.tokens, "PRICE|OUT_OF|GAME|FACTION")
    if not facts:
        return ""
    name = row.text[: facts[0].start].strip(" \t*_-–—:,|([")
    said = [token for token in having(row.tokens, "WORD|NAME|LINK") if token.start < facts[0].start]
    is_chat = english.GREETING.match(name) or any(token.text.islower() for token in having(row.tokens, "CHAT"))
    says_little = said in (having(said, "CHAT"), having(said, "HEADING")) or name in draft.shelf.catalogue.name
    if is_chat or says_little or having(said, "LINK") or len(said) > WORDS_IN_A_NAME:
        return ""
    return name[: bounds.NAME]
