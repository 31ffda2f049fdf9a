"""What a line is. The first rule of `RULES` that fits takes it, and claims the tokens that it gives a meaning."""

import re
from collections import Counter
from collections.abc import Callable

from factions.names import key, listing, loose_key, words
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.lines import ListLine, on_line, parse_unit
from rosters.formats.lookup import find_choice
from rosters.formats.pasted import english
from rosters.formats.pasted.draft import Draft, Gear, Means, Number, Place, UnitLine, is_under
from rosters.formats.pasted.figures import is_round, take_figures, with_words
from rosters.formats.pasted.headers import split_label
from rosters.formats.pasted.lexicon import BREAK, is_plural, shortened
from rosters.formats.pasted.phrases import Clause
from rosters.formats.pasted.rows import TALK, Row
from rosters.formats.pasted.tokens import NUMERIC, Token, having, match
from rosters.formats.syntax import QUOTED

OWN_HEAD = re.compile(
    rf"(?:[0-9]+x )?(?:\*\*)?(?:{QUOTED}|[^\W\d][^:\"“\[\]*]*?|[0-9]+[a-wyz][^:\"“\[\]*]*?)(?:\*\*)?(?: {QUOTED})?"
    r"(?: \[(?P<cost>[0-9]+)\])?(?::|$)"
)
SIGNED = re.compile(r"\s*([-+])([0-9]{1,3}) ?(?=[^\W\d])")
SAID = "NAME|SLIP|WORD|NEGATION"
FIGURE_WORDS = english.LIMIT | english.TOTAL | english.COST | english.COUNT | english.OTHER
MOST_TOKENS = 600
MOST_SCANNED = 100_000


def units_in(tokens: list[Token]) -> list[Token]:
    """The names that can only mean units, whole, misspelt or cut short in the plural or behind a count."""
    counted = {after for one, after in zip(tokens, tokens[1:], strict=False) if one.fits("AMOUNT|PRODUCT|of")}
    short = [one for one in having(tokens, "SHORT") if one in counted or (one.fits("PLAIN") and one.text[-1] in "sS")]
    return [one for one in tokens if (one.fits("UNIT|NEAR_UNIT") or one in short) and not one.fits("FACTION")]


def words_in(tokens: list[Token]) -> list[str]:
    return [word for token in having(tokens, "WORD|NEGATION") for word in words(token.text)]


def is_courtesy(text: str) -> bool:
    return bool(english.GREETING.match(text) or english.SIGN_OFF.match(text))


def is_chat(text: str, tokens: list[Token]) -> bool:
    said, chat = words_in(tokens), having(tokens, "CHAT|NEGATION")
    in_small_letters = [word for token in having(tokens, "WORD") for word in token.text.split() if word.islower()]
    is_marked = is_courtesy(text) or text.endswith("?") or text.startswith("@") or having(tokens, "LINK")
    return bool(is_marked or (chat and len(chat) * 3 >= len(said)) or len(in_small_letters) >= 6)


def is_counted(tokens: list[Token]) -> bool:
    return bool(match("COUNT|NUMBER|TIMES|PRODUCT NAME|SLIP|PLAIN|HEADING", tokens, 0)) and not tokens[0].fits("SPELT")


def set_aside(draft: Draft, row: Row, became: str) -> bool:
    take_figures(draft, row, row.tokens)
    said = set(words(row.text))
    adds = said & (english.ADDING | english.EVERYONE | english.TAKING | {"too"})
    row.is_remark = not adds and not having(row.tokens, "HEDGE|NEGATION")
    if draft.units and said & english.ADDING and not is_courtesy(row.text):
        row.doubt("this may add to the list, but Muster could not tell what.")
    row.became = became
    if is_courtesy(row.text) or draft.has_signed_off:  # A person may have a sub-faction's name.
        row.claim(*having(row.tokens, "OPTION|NEAR_OPTION"))
    if english.APP_FOOTER.match(row.text) or english.GREETING.match(row.text):
        row.claim(*(one for one in having(row.tokens, NUMERIC) if not is_round(draft.game, one.value)))
    draft.has_signed_off |= bool(draft.units and english.SIGN_OFF.match(row.text))
    if not all(token.fits("GAME|FACTION|STOP|DASH") for token in row.tokens):
        draft.talk.append(row)
    return True


def pass_over(row: Row, became: str) -> bool:
    """The line itself says that it is no part of the list."""
    if names := [token.text for token in units_in(row.tokens)]:
        row.notice(f"it names {listing(dict.fromkeys(names[:5]))}, but was not read as a unit.", "not-fielded")
    row.claim(*row.tokens)
    row.became = became
    return True


def quoted_reply(draft: Draft, row: Row) -> bool:
    return row.is_quoted and draft.is_a_reply and pass_over(row, "Quoted")


def undecided(draft: Draft, row: Row) -> bool:
    """`Maybe:`, and the lines under it."""
    is_heading = len(row.tokens) <= 5 and row.text.endswith(":") and english.UNDECIDED.intersection(words(row.text))
    if (is_heading and draft.units and not having(row.tokens, "NAME")) or row.number == draft.undecided_line:
        draft.undecided_line = row.number + 1
        return pass_over(row, "Under consideration")
    return False


def comment(draft: Draft, row: Row) -> bool:
    if row.is_comment and not draft.units and not units_in(row.tokens):
        return title(draft, row) or set_aside(draft, row, "A comment")
    return row.is_comment and pass_over(row, "A comment")


def question(draft: Draft, row: Row) -> bool:
    is_asked = row.text.endswith("?") and row.tokens[0].fits("CHAT") and draft.units
    return bool(is_asked and units_in(row.tokens)) and pass_over(row, "A question")


def signed_count(draft: Draft, row: Row) -> bool:
    """`+2 Gunners` under a squad adds to it. `-1 Gunner` among plain lines may take one away."""
    signed, above = SIGNED.match(row.raw), draft.units[-1] if draft.units else None
    if not signed or not above or SIGNED.match(above.row.raw):
        return False
    entry = draft.entry(above.name)
    if signed[1] == "+" and entry and shortened(row.raw[signed.end() :], entry.starts[-1:]):
        above.more, row.became = int(signed[2]), f"For line {above.number}: {signed[2]} more"
        row.claim(*row.tokens)
        return True
    if signed[1] == "-" and units_in(row.tokens):
        row.doubt("its sign was read as a bullet, so this was added to the list.")
    return False


def own_form(draft: Draft, row: Row) -> bool:
    """`3x Gunner "Ilse" [8]: Rifle`. Its unknown names stay as they are."""
    head, line = OWN_HEAD.match(row.text), ListLine(row.number, row.indent, row.text)
    try:
        parse_unit(line)
    except RosterError:
        return False
    if not head or (line.count > 1 and not row.text[0].isdigit()) or not is_own(draft, row, line):
        return False
    unit = UnitLine(row.number, row.indent, row.text, line.name, line.count, line.nickname, row=row, is_literal=True)
    entry = draft.entry(line.name)
    unit.is_counted = bool(re.match("[0-9]+x ", row.text))
    unit.is_plural = entry is not None and is_plural(line.name, entry.name)
    for name, count in Counter(line.choices).items():
        unit.take(Gear(name, count if count > 1 or f"1x {name}" in row.text else None))
        if not find_choice(draft.shelf, entry, name):
            slips = having(draft.lexicon.scan(name), "SLIP")
            row.rewordings += [
                row.reworded(near, row.text.replace(name, near)) for one in slips for near in one.near[:3]
            ]
    if head["cost"] and line.cost is not None:
        unit.numbers = [Number(line.cost, Place.BRACKETS, Token(frozenset(), head["cost"], *head.span("cost")))]
    row.claim(*row.tokens)
    draft.add(unit)
    return True


def is_own(draft: Draft, row: Row, line: ListLine) -> bool:
    """Its unit is known or quoted, and each choice is known or is an unknown name with nothing to find in it."""
    entry, faction, above = draft.entry(line.name), draft.shelf.faction, draft.units[-1] if draft.units else None
    if not row.text.lstrip("0123456789x *").startswith('"'):
        is_gear = above and is_under(row, above) and draft.sells(above, line.name)
        if entry is None or is_gear or BREAK.search(line.name) or row.text.endswith("?"):
            return False
        is_ours = entry in (*faction.units.things, *faction.fielded, *draft.shelf.added.things)
        is_exact = is_ours and key(line.name) in map(key, (entry.name, *entry.aliases))
        means_more = () if is_exact else having(draft.lexicon.scan(line.name), "HEADING|FACTION|OPTION|GEAR|SHORT")
        if means_more and not (is_ours and (line.count > 1 or line.choices)):
            return False
    unknown = {name for name in line.choices if not find_choice(draft.shelf, entry, name)}
    scanned = (token for name in unknown for token in draft.lexicon.scan(name[:200]))
    return all(token.fits("WORD|NEAR_GEAR") and not token.fits("SHORT|HEDGE") for token in scanned)


def options(draft: Draft, row: Row) -> bool:
    """`PL2`, `Sub-faction: Mary`. A bare name may also head the models of that sub-faction."""
    roster, (label, value) = draft.shelf.faction.roster, split_label(row.text)
    names = having(row.tokens, "OPTION")
    if value and loose_key(label) in ("subfaction", *(loose_key(slot.name) for slot in roster.slots)) and roster.slots:
        spellings = [value, f"{label} {value}"]
        chosen = list(filter(roster.on_sale.find, spellings))[:1] or [token.text for token in names] or [value]
        draft.options += chosen
        row.claim(*(row.tokens if len(chosen) == 1 and chosen[0] in spellings else having(row.tokens, "NAME")))
    elif names and all(one.fits("OPTION|HEADING") and not one.fits("UNIT") for one in having(row.tokens, SAID)):
        if draft.has_signed_off or any(draft.sells(one, names[0].text) for one in draft.units[-1:]):
            return False
        chosen = [token.text for token in names]
        draft.hinted += [(row, token) for token in names]
        take_figures(draft, row, row.tokens)
    else:
        return False
    row.became = f"Options: {listing(chosen)}"
    return True


def figures_alone(draft: Draft, row: Row) -> bool:
    """`Total: 65/60`, `1500 points`, `Unit cost: 5`, `Quantity: 3`."""
    found = list(with_words(row.tokens))
    if not found or units_in(row.tokens) or having(row.tokens, "SOLD|SLIP|OPTION|FACTION") or is_counted(row.tokens):
        return False
    known = FIGURE_WORDS | draft.game.currency_words
    is_bare = all(set(words_in([one])) <= known or one.fits("FILLER|in") for one in having(row.tokens, SAID))
    if not (is_bare or any(before & known for before, _, _ in found)):
        return False
    had, above = len(draft.figures), draft.units[-1] if draft.units else None
    take_figures(draft, row, row.tokens)
    row.became = "A figure"
    for figure in draft.figures[had:]:
        if above and figure.means is Means.MODELS and not above.size and is_in_its_block(draft, row, above):
            is_count = bool(english.QUANTITY.intersection(words(row.text)))
            above.count, above.size = (max(1, figure.value), 0) if is_count else (above.count, figure.value)
            above.is_counted, row.became = above.is_counted or is_count, f"For line {above.number}: {figure.value}"
            draft.figures.remove(figure)
        elif figure.means in (Means.TOTAL, Means.SUM):
            row.became = "A stated total"
    return True


def is_in_its_block(draft: Draft, row: Row, above: UnitLine) -> bool:
    """Under the last unit, `Models: 6` may count the whole list's."""
    is_habit = any(unit.size for unit in draft.units) or row.indent > above.indent or len(draft.units) == 1
    said = set(words(row.text))
    return bool(is_habit or said & {*english.QUANTITY, "size"}) and not said & (english.TOTAL | english.LIST_WORDS)


def heading(draft: Draft, row: Row) -> bool:
    """`Specialists`, `Squad 2:`, `+ Troops [40] +`."""
    said = having(row.tokens, SAID)
    if not said or is_counted(row.tokens) or not all(token.fits("HEADING|FILLER") for token in said):
        return False
    names = having(said, "UNIT|SOLD")
    is_exact = any(key(row.text[one.start : one.end]) == key(one.text) for one in names)
    if names and (is_exact or not (row.is_framed or row.text.endswith(":") or len(row.tokens) == 1)):
        return False
    take_figures(draft, row, row.tokens, is_heading=True)
    row.claim(*said)
    draft.starts_a_squad = said[-1].fits("SQUAD") and not key(said[-1].text).endswith("s")
    row.became = "A heading"
    return True


def nickname(draft: Draft, row: Row) -> bool:
    """`Name: Ilse`, at the head of a unit's block."""
    label, value = split_label(row.text)
    if key(label) != "name" or units_in(row.tokens):
        return False
    bounds.check_text(value)
    draft.nickname, row.became = value, "The next unit’s nickname"
    row.claim(*row.tokens)
    return True


def note(draft: Draft, row: Row) -> bool:
    """`Notes: painted`, `Role: Leader`."""
    label, value = split_label(row.text)
    if not english.NOTE_LABELS.intersection(words(label)[-1:]) or (key(label) == "type" and units_in(row.tokens)):
        return False
    row.claim(*(token for token in having(row.tokens, "HEADING") if not token.fits("SOLD")))
    return set_aside(draft, row, "A remark")


def title(draft: Draft, row: Row) -> bool:
    """It names the game or the faction, and at most one unit, which it does not count."""
    tokens, units = row.tokens, units_in(row.tokens)
    named = [token for token in having(tokens, "FACTION|GAME") if not (token.fits("UNIT") and draft.units)]
    amounts = {after for one, after in zip(tokens, tokens[1:], strict=False) if one.fits("AMOUNT|PRODUCT|SQUAD")}
    if not named or amounts.intersection([*units, *having(named, "UNIT|SHORT|HEADING")]):
        return False
    if units and (draft.units or len(units) > 1 or having(tokens, "SOLD") or units[0].start < named[0].start):
        return False
    if units and tokens[tokens.index(units[0]) - 1].fits("COLON|JOIN|of") and not units[0].fits("OPTION"):
        return False
    draft.hinted += [(row, token) for token in having(tokens, "OPTION") if not token.fits("FACTION")]
    row.claim(*named, *having(tokens, "SHORT"))
    return set_aside(draft, row, "A title")


def sentence(draft: Draft, row: Row) -> bool:
    """`I am bringing a Gunner and 3 Riders` fields them, and `The Gunner keeps me alive` does not."""
    tokens, units = row.tokens, units_in(row.tokens)
    if not units:
        return False
    first = tokens.index(units[0])
    lead = [one for one in tokens[:first] if one.fits("WORD") and not one.fits("FILLER|SQUAD")]
    lead += [one for one in tokens[:first] if key(one.text) in english.EVERYONE]
    has_verb = english.VERBS.intersection(words_in(tokens[first + 1 : first + 2]))
    is_spoken = any(one.text[0].islower() or one.fits("i|im|ill|ive|my|we|HEDGE") for one in having(lead, "CHAT"))
    is_spoken |= any(key(one.text) in english.EVERYONE for one in lead)
    is_wordy = len(words_in([one for one in tokens if one.text.islower() and one.fits("PLAIN")])) > 2
    if not (has_verb or is_spoken or (is_wordy and (lead or row.text.endswith((".", "!"))))):
        return False
    is_listed = len(units) > 1 or having(tokens[max(0, first - 3) : first], "AMOUNT|PRODUCT")
    if has_verb or not is_listed or having(tokens, "HEDGE"):
        return set_aside(draft, row, TALK)
    read_clause(draft, row, None, is_sentence=True)
    take_figures(draft, row, [one for one in tokens if one not in row.claimed or not one.fits(NUMERIC)])
    row.notice("the units were picked out of this sentence.")
    return True


def talk(draft: Draft, row: Row) -> bool:
    """A line that names no unit, and is chat, or stands where a title or a signature does."""
    tokens = row.tokens
    said = having(tokens, SAID)
    is_opening = not draft.units and (row.number < draft.first_header or not draft.first_header)
    is_gear = draft.units and having(said[:2], "GEAR|NEAR_GEAR") and not having(said[:1], "CHAT")
    is_short = any(token.fits("SHORT") and token.fits("PLAIN") for token in said) and len(said) == 1
    if units_in(tokens) or is_gear or is_short or (is_counted(tokens) and not having(tokens, "CHAT")):
        return False
    is_size = not draft.units and any(one.value in draft.game.sizes for one in having(tokens, "PRICE"))
    is_size |= any(after & english.LIST_WORDS for _, _, after in with_words(tokens))
    is_size |= bool(having(tokens, "OUT_OF"))
    is_set_off = row.is_framed or row.text.rstrip("*_").endswith(":") or draft.has_signed_off
    has_gear = having(tokens, "SOLD") and having(tokens, "COLON|JOIN")
    if not (is_chat(row.text, tokens) or not said or ((is_opening or is_size or is_set_off) and not has_gear)):
        return False
    if is_opening or is_size:
        draft.hinted += [
            (row, one) for one in having(tokens, "OPTION") if not is_chat(row.text, tokens) or one.text[-1].isdigit()
        ]
    return set_aside(draft, row, TALK)


def bearer_of(draft: Draft, row: Row) -> UnitLine | None:
    """The unit that a line of gear stands under. A squad's choice may come after its models."""
    recent, gear = draft.units[:-20:-1], having(row.tokens, "GEAR")
    if not recent or not (having(row.tokens, "GEAR|NEAR_GEAR|NEGATION|FACTION") or is_under(row, recent[0])):
        return None
    if gear and not draft.sells(recent[0], gear[0].text) and row.indent <= recent[0].indent:
        holders = (unit for unit in recent if (entry := draft.entry(unit.name)) and entry.kind != "model")
        return next((unit for unit in list(holders)[:1] if draft.sells(unit, gear[0].text)), recent[0])
    return recent[0]


def read_clause(draft: Draft, row: Row, above: UnitLine | None, is_sentence: bool = False) -> None:
    tokens = row.tokens
    first = next((at for at, token in enumerate(tokens) if token in units_in(tokens)), 0)
    ends = [at for at, token in enumerate(tokens[:first], 1) if token.fits("COLON|DASH|STOP|PRICE|OUT_OF")]
    if ends and (is_sentence or (not draft.units and having(tokens[: ends[-1]], "FACTION|GAME"))):
        take_figures(draft, row, tokens[: ends[-1]])  # A title, and then the list on its line.
        draft.hinted += [(row, token) for token in having(tokens[: ends[-1]], "OPTION")]
        tokens = tokens[ends[-1] :]
    Clause(draft, row, tokens, above, is_sentence).read()


def units_and_gear(draft: Draft, row: Row) -> bool:
    above, had = bearer_of(draft, row), len(draft.units)
    if above and units_in(row.tokens) and not having(having(row.tokens, SAID)[:1], "GEAR|HEADING"):
        entry = draft.entry(above.name)
        above = above if entry and entry.kind == "squad" and having(row.tokens, "FACTION") else None
    choices = len(above.choices) if above else 0
    read_clause(draft, row, above)
    if above and len(draft.units) == had and english.EVERYONE.intersection(words(row.text)) and len(draft.units) > 1:
        row.doubt(f"this was given to line {above.number} alone.")
    if having(row.tokens, "HEDGE") or row.text.endswith("?"):
        row.doubt("this was fielded, though the line does not sound sure of it.")
    if above and len(above.choices) > choices:
        row.became = f"For line {above.number}: {listing(dict.fromkeys(above.choices[choices:]))}"
    if len(draft.units) == had + 1 and not having(row.tokens, "UNIT|SOLD|SLIP|SHORT") and not is_counted(row.tokens):
        draft.units[-1].is_stranger = not draft.entry(draft.units[-1].name)
    return True


RULES: tuple[Callable[[Draft, Row], bool], ...] = (
    quoted_reply,
    undecided,
    comment,
    question,
    signed_count,
    own_form,
    nickname,
    options,
    figures_alone,
    heading,
    note,
    title,
    sentence,
    talk,
    units_and_gear,
)


def apply_rules(draft: Draft, rows: list[Row]) -> None:
    scanned = 0
    for row in rows:
        with on_line(row.number):
            # A long list in the own form is not scanned, unless its place may make it something else.
            is_plain = not (row.is_quoted or row.is_comment or row.number == draft.undecided_line)
            if is_plain and not SIGNED.match(row.raw) and own_form(draft, row):
                continue
            scanned += len(row.text)
            bounds.check_count(
                scanned,
                MOST_SCANNED,
                "Lines that are not in Muster’s own form can have at most {most} characters in all.",
            )
            row.tokens = draft.lexicon.scan(row.text, with_slips=len(row.text) < 2000)
            if not row.tokens:
                bounds.check_text(row.text)
                continue
            length = len(row.tokens) if having(row.tokens, "NAME") else 0
            bounds.check_count(length, MOST_TOKENS, "A line can have at most {most} words.")
            any(rule(draft, row) for rule in RULES)
