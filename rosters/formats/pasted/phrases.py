"""Reads a line of units and gear. At each token the first phrase of `PHRASES` that fits takes what it matches."""

from collections.abc import Callable

from factions.names import key, listing, words
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.pasted import english
from rosters.formats.pasted.draft import Draft, Gear, Number, Place, UnitLine, is_under
from rosters.formats.pasted.lexicon import is_plural, shortened
from rosters.formats.pasted.rows import Row
from rosters.formats.pasted.tokens import NOTHING, Token, having, match

Tokens = list[Token]
A_GAP = "NOTHING|STOP|JOIN|OPEN|CLOSE|COLON|DASH|PLUS"


class Clause:
    """Each phrase gets the tokens of its pattern's steps, and says whether it took them."""

    def __init__(self, draft: Draft, row: Row, tokens: Tokens, above: UnitLine | None, is_sentence: bool) -> None:
        """`above` takes any gear that comes before a unit here. A sentence's unknown words are passed over."""
        self.draft, self.row, self.tokens, self.above, self.is_sentence = draft, row, tokens, above, is_sentence
        self.units: list[UnitLine] = []
        self.waiting: Tokens = []  # Numbers and a nickname that come before their unit.
        self.last_gear = ""
        self.gear_is_priced = self.is_pointer = self.is_enclosed = False
        self.before = NOTHING
        self.rest: Tokens = []

    def read(self) -> None:
        at = 0
        while at < len(self.tokens):
            self.before = self.tokens[at - 1] if at else NOTHING
            taken = self.take_phrase(at)
            self.row.claim(*taken)
            for token in taken or self.tokens[at : at + 1]:
                self.is_enclosed = token.fits("OPEN") or (self.is_enclosed and not token.fits("CLOSE"))
                at += 1
        self.row.claimed -= set(self.waiting)

    def take_phrase(self, at: int) -> Tokens:
        for pattern, phrase in PHRASES:
            if steps := match(pattern, self.tokens, at):
                taken = [token for step in steps for token in step]
                self.rest = self.tokens[at + len(taken) :]
                if phrase(self, *steps):
                    return taken
        return []

    @property
    def after(self) -> Token:
        return self.rest[0] if self.rest else NOTHING

    @property
    def bearer(self) -> UnitLine | None:
        return self.units[-1] if self.units else self.above

    def typed(self, *tokens: Token) -> str:
        return " ".join(self.row.text[tokens[0].start : tokens[-1].end].split())

    def add_unit(self, name: str, amount: Tokens, is_many: bool = False) -> UnitLine:
        row = self.row
        unit = UnitLine(row.number, row.indent, row.text, name, row=row, is_plural=is_many, is_told=self.is_sentence)
        unit.is_pointer, self.is_pointer = self.is_pointer and not amount, False
        self.waiting = [token for token in (*self.waiting, *amount) if not self.give(unit, token, Place.BEFORE)]
        self.units.append(self.draft.add(unit))
        self.last_gear = ""
        return unit

    def give(self, unit: UnitLine, token: Token, place: Place) -> bool:
        if token.fits("QUOTE"):
            bounds.check_text(token.text)
            unit.nickname = unit.nickname or token.text
        elif token.fits("PRICE"):
            unit.cost = token.value
        elif token.fits("SIZE"):
            unit.size = token.value
        elif token.fits("PRODUCT") and place is Place.BEFORE:
            (unit.count, unit.size), unit.is_counted, unit.counts_squads = token.values, True, True
        elif token.fits("PRODUCT|NUMBER"):
            unit.numbers += [Number(value, place, token) for value in token.values]
        elif token.value == 0:
            raise RosterError("a count must be 1 or more.")
        elif unit.is_counted and unit.count not in (1, token.value):
            return False
        else:
            unit.count, unit.is_counted, unit.is_counted_after = token.value, True, place is not Place.BEFORE
        return True

    def add_gear(self, name: str, amount: Tokens, is_many: bool = False) -> None:
        assert self.bearer
        count = amount[0].value if amount and not amount[0].fits("FILLER") else None
        entry = self.draft.shelf.faction.gear.find(name)
        is_said_twice = name in self.bearer.choices and entry is not None and not entry.repeats and count is None
        if count != 0 and not (is_said_twice and self.draft.sells(self.bearer, name)):
            is_for_all = bool(having(self.tokens, "each|all|both"))
            self.bearer.take(Gear(name, count, count is None and (is_many or is_for_all)))
            self.last_gear = name

    def name_it(self, unit: UnitLine | None, typed: str) -> None:
        nickname = Token(frozenset({"QUOTE"}), typed, 0, 0)
        if unit:
            self.give(unit, nickname, Place.AFTER)
        else:
            self.waiting.append(nickname)
        self.row.notice(f"“{typed[:120]}” was read as a nickname.")

    def is_a_unit(self, token: Token, amount: Tokens) -> bool:
        """Part of a name is a unit only where it is counted, is in the plural, or stands alone."""
        if token.fits("UNIT"):
            bearer = self.bearer if self.units or (self.above and is_under(self.row, self.above)) else None
            return not (bearer and self.draft.sells(bearer, token.text))
        is_alone = self.before.fits(A_GAP) and self.after.fits(f"{A_GAP}|PRICE|NUMBER|TIMES") and not self.is_enclosed
        is_gear = self.bearer is not None and bool(shortened(token.text, self.draft.on_offer(self.bearer)))
        is_meant = bool(amount) or (token.fits("PLAIN") and (is_alone or key(token.text).endswith("s")))
        return is_meant and not (is_gear and not self.before.fits("NOTHING"))

    # The phrases.

    def taken_back(self, _: Tokens, said: Tokens, __: Tokens) -> bool:
        if not self.units or words(said[0].text)[0] not in english.DROPPED:
            return False
        self.row.struck = self.units.pop().name
        self.draft.units.pop()
        return True

    def not_taken(self, negation: Tokens, _: Tokens, amount: Tokens, name: Tokens) -> bool:
        if amount and negation[0].fits("no"):  # `No 2 Gunner`
            return False
        self.row.denied += [token.text for token in having(name, "UNIT")]
        self.row.became = self.row.became or "Not taken"
        if match("and FILLER* NAME", self.rest, 0):
            self.row.doubt(f"only {name[0].text} was read as not taken.")
        return True

    def alternative(self, either: Tokens, _: Tokens, amount: Tokens, name: Tokens) -> bool:
        if not self.row.denied and not having(self.tokens, "NEGATION"):
            instead = self.row.reworded(f"{name[0].text} instead", self.row.text[either[0].end :].strip())
            second = self.row.reworded(f"Take {name[0].text} too", "and", either[0])
            self.row.doubt("of these alternatives, the first was taken.", *[instead] * name[0].fits("UNIT"), second)
        return True

    def label(self, said: Tokens, number: Tokens, _: Tokens) -> bool:
        if having(said, "UNIT") and not (said[-1].fits("LEADER") and self.after.fits("UNIT")):
            return False
        if having(said, "SOLD") or (number and self.units):
            return False
        self.is_pointer = bool(having(said, "LEADER")) and not number
        self.draft.starts_a_squad |= said[-1].fits("SQUAD")
        return True

    def nickname_before(self, said: Tokens, gap: Tokens) -> bool:
        if self.units or self.is_sentence or not match("the? AMOUNT? UNIT", self.rest, 0):
            return False
        units = [*(token.text for token in having(said, "UNIT")), *(name for token in said for name in token.near)]
        entries = [entry for name in units if (entry := self.draft.entry(name))]
        holds = any(entry.kind != "model" or entry.on_sale.find(self.after.text) for entry in entries)
        if holds or (having(said, "UNIT|SOLD") and not (gap[0].fits("OPEN") and match("UNIT CLOSE", self.rest, 0))):
            return False
        if having(said, "SLIP|SHORT") and (gap[0].fits("STOP") or self.after.fits("AMOUNT")):
            return False
        if not self.after.fits("AMOUNT"):
            self.name_it(None, self.typed(*said))
        if having(said, "UNIT|SOLD"):
            self.row.doubt(f"“{self.typed(*said)[:120]}” was read as a nickname, though the faction has that name too.")
        return True

    def squads_of(self, amount: Tokens, _: Tokens, __: Tokens, size: Tokens, ___: Tokens, name: Tokens) -> bool:
        unit = self.add_unit(name[0].text, [])
        unit.count, unit.size = (tokens[0].value if tokens else usual for tokens, usual in ((amount, 1), (size, 0)))
        unit.count, unit.is_counted, unit.counts_squads = max(1, unit.count), True, True
        return True

    def named_squads(self, amount: Tokens, name: Tokens, squad: Tokens) -> bool:
        return self.squads_of(amount, squad, [], [], [], name)

    def in_squads(self, amount: Tokens, _: Tokens, __: Tokens, size: Tokens) -> bool:
        if not self.units:
            return False
        unit = self.units[-1]
        unit.count, unit.size, unit.numbers = max(1, amount[0].value), size[0].value, []
        unit.is_counted = unit.counts_squads = True
        return True

    def its_size(self, label: Tokens, _: Tokens, size: Tokens) -> bool:
        if (
            not self.units
            or self.after.fits("UNIT|GEAR")
            or not (label[0].fits("of") or key(label[0].text) in english.COUNT)
        ):
            return False
        self.units[-1].size = size[0].value
        self.row.claim(*having([self.after], "SHORT"))
        return True

    def its_models(self, plus: Tokens, amount: Tokens, _: Tokens, name: Tokens) -> bool:
        entry = self.draft.entry(self.bearer.name) if self.bearer else None
        if not (self.bearer and entry and entry.kind == "squad" and shortened(name[0].text, entry.starts[-1:])):
            return False
        if plus:
            self.bearer.more = amount[0].value
        elif name[0].fits("FACTION") or (self.is_enclosed and not name[0].fits("UNIT")):
            self.bearer.size = amount[0].value
        return bool(self.bearer.more or self.bearer.size)

    def more_models(self, _: Tokens, amount: Tokens) -> bool:
        entry = self.draft.entry(self.units[0].name) if self.units else None
        if not (entry and entry.kind == "squad" and entry.starts) or self.after.fits("NAME|WORD|SLIP"):
            return False
        if len(self.units) == 1:
            self.units[0].more = amount[0].value
        else:
            self.add_unit(entry.starts[-1].name, amount)
        return True

    def its_leader(self, _: Tokens, amount: Tokens, name: Tokens) -> bool:
        entry = self.draft.entry(f"{self.units[-1].name} {name[0].text}") if self.units else None
        return entry is not None and bool(self.add_unit(entry.name, amount))

    def some_with(self, amount: Tokens, _: Tokens, __: Tokens, ___: Tokens, name: Tokens) -> bool:
        """But `Gunner - 16 with Rifle` gives a price."""
        if not self.bearer or not (self.before.fits("NOTHING|COLON|STOP|OPEN|JOIN") or amount[0].fits("SPELT")):
            return False
        self.bearer.is_shared = True
        return self.gear(amount, [], name) or self.unknown(amount, name)

    def number_behind(self, number: Tokens) -> bool:
        """In `Gunner 7 Rifle` it is the gunner's, and in `Gunner 2 Grenades` not."""
        follows = self.before.fits("UNIT") and self.after.fits("NAME")
        return follows and not is_plural(self.typed(self.after), self.after.text) and self.value(number)

    def longer_name(self, amount: Tokens, plain: Tokens, name: Tokens) -> bool:
        if self.is_sentence:
            return self.unit(amount, [], [], name) or self.gear(amount, [], name)
        if self.before.fits("UNIT"):
            return False
        if name[0].fits("UNIT") and self.unit(amount, [], [], name):
            self.name_it(self.units[-1], plain[0].text)
            self.row.doubt(f"“{self.typed(*plain, *name)[:120]}” was read as {name[0].text}.")
        elif self.bearer:
            self.add_gear(self.typed(*plain, *name), amount)
        else:
            self.add_unit(self.typed(*plain, *name), amount)
        return True

    def unit(self, amount: Tokens, _: Tokens, __: Tokens, name: Tokens) -> bool:
        token = name[0]
        if not token.fits("UNIT|SHORT") or not self.is_a_unit(token, amount):
            return False
        if self.is_enclosed and self.units and self.before.fits("CHAT"):  # `Gunner (proxied by my Rider)`
            return False
        is_many = is_plural(self.typed(token), token.text if token.fits("UNIT") else "")
        self.add_unit(token.text, amount, is_many)
        return True

    def gear(self, amount: Tokens, _: Tokens, name: Tokens) -> bool:
        token = name[0]
        if not token.fits("GEAR") or (token.fits("HEADING") and not token.fits("SOLD")):
            return False
        if self.bearer:
            self.add_gear(token.text, amount, is_plural(self.typed(token), token.text))
        elif not self.is_sentence:
            self.add_unit(token.text, amount)  # It stays, as a problem.
        return self.bearer is not None

    def gear_count(self, _: Tokens, times: Tokens) -> bool:
        if not (self.bearer and self.last_gear and self.before.fits("GEAR|PLAIN|SLIP")):
            return False
        if times[0].fits("COUNT") and self.after.fits("NAME|WORD|SLIP"):
            return False
        last = self.bearer.gear.pop()
        self.bearer.choices.remove(last.name)
        if times[0].value:
            self.bearer.take(Gear(last.name, times[0].value))
        return True

    def gear_price(self, opening: Tokens, price: Tokens) -> bool:
        """A number behind gear is the gear's price, unless it closes the line and does not fit."""
        is_attached = self.before.fits("GEAR|PLAIN|SLIP") or (self.before.fits("TIMES") and not self.units)
        if not (self.bearer and self.last_gear and is_attached) or (not opening and self.after.fits("NAME")):
            return False
        token, entry = price[0], self.draft.entry(self.bearer.name)
        stocks = (stock for slot in (entry.slots if entry else ()) for stock in slot.stock.get(key(self.last_gear), ()))
        prices = {0, *(stock.price * count for stock in stocks for count in (1, self.bearer.gear[-1].stated or 1))}
        gear = self.draft.shelf.faction.gear.find(self.last_gear)
        if token.value not in prices and token.fits("NUMBER") and gear and gear.repeats and 1 < token.value < 5:
            as_count = self.row.reworded(f"{token.value}x {gear.name}", f"x{token.value}", token)
            self.row.doubt(f"{token.value} is not the price of {gear.name}, and was not read as a count.", as_count)
        elif self.units and not (token.value in prices or self.gear_is_priced or having(self.rest, "NAME|PLAIN")):
            self.units[-1].cost = token.value if self.units[-1].cost is None else self.units[-1].cost
        else:
            self.gear_is_priced = True
        return True

    def labelled_number(self, label: Tokens, _: Tokens, number: Tokens) -> bool:
        if not self.units or self.before.fits("UNIT") or self.after.fits("NAME"):
            return False
        if english.COST.intersection(words(label[0].text)):
            self.units[-1].cost = number[0].value
        return True

    def value(self, value: Tokens) -> bool:
        if not self.units and not self.after.fits("CHAT"):
            self.waiting += value
            return True
        if not self.units or value[0].fits("SPELT") or (value[0].fits("NUMBER") and self.after.fits("SQUAD|CHAT")):
            return False
        if self.is_sentence and not self.before.fits("UNIT|GEAR|OPEN|DASH|at|for"):
            return False
        return self.give(self.units[-1], value[0], Place.BRACKETS if self.is_enclosed else Place.AFTER)

    def option(self, name: Tokens) -> bool:
        self.draft.hinted.append((self.row, name[0]))
        return True

    def slip(self, amount: Tokens, _: Tokens, name: Tokens) -> bool:
        """It stays in the roster as a problem, and the review offers what was meant."""
        token = name[0]
        is_gear = token.fits("NEAR_GEAR") and self.bearer is not None
        is_gear = is_gear and (
            not token.fits("NEAR_UNIT") or any(self.draft.sells(self.units[-1], n) for n in token.near if self.units)
        )
        if self.units and not amount and not is_gear and (self.before.fits("UNIT") or self.is_enclosed):
            entry = self.draft.entry(self.units[-1].name)
            if entry and entry.kind == "model":
                self.name_it(self.units[-1], token.text)
                return True
        self.row.rewordings += [self.row.reworded(near, near, token) for near in token.near[:3]]
        if self.is_sentence and not amount:
            return False
        if is_gear:
            self.add_gear(token.text, amount)
        else:
            self.add_unit(token.text, amount)
        return True

    def unknown(self, amount: Tokens, name: Tokens) -> bool:
        """What is not known stays in the roster as a problem, unless it is plainly a nickname or a remark."""
        typed, bearer = name[0].text, self.bearer
        meant = shortened(typed, self.draft.on_offer(bearer)) if bearer else []
        is_nickname = bool(self.units) and self.before.fits("UNIT") and not amount
        is_loose = self.is_enclosed or self.is_sentence or self.before.fits("CHAT") or self.after.fits("CHAT")
        if len(meant) == 1 and not (is_nickname and typed.istitle() and self.after.fits("COLON|DASH|JOIN")):
            self.add_gear(meant[0].name, amount, is_plural(typed, meant[0].name))
            say = self.row.doubt if is_nickname or self.is_sentence else self.row.notice
            say(f"“{typed}” was read as {meant[0].name}.")
        elif meant and (is_nickname or is_loose):
            choices = (self.row.reworded(entry.name, entry.name, name[0]) for entry in meant[:3])
            self.row.doubt(f"“{typed}” could be {listing((entry.name for entry in meant[:3]), 'or')}.", *choices)
        elif self.is_sentence and not self.before.fits("with|w"):
            return False
        elif is_nickname:
            self.name_it(self.units[-1], typed)
        elif is_loose and bearer and not self.is_sentence:
            if not (self.last_gear and self.is_enclosed):
                self.row.notice(f"“{typed[:120]}” was left out, as it is nothing that Muster knows.")
            return not amount
        elif bearer and not (amount and self.units and self.before.fits("STOP") and not bearer.choices):
            self.row.rewordings += [self.row.reworded(entry.name, entry.name, name[0]) for entry in meant[:3]]
            self.add_gear(typed, amount)
        else:
            self.add_unit(typed, amount)
        return True


VALUES = "PRICE|SIZE|PRODUCT|RANGE|COUNT|TIMES|NUMBER|QUOTE"
PHRASES: tuple[tuple[str, Callable[..., bool]], ...] = (
    ("OPEN WORD|NEGATION+ CLOSE", Clause.taken_back),  # Gunner (not taking)
    ("NEGATION FILLER* AMOUNT? NAME|SLIP|PLAIN|HEADING", Clause.not_taken),  # w/o grenades, instead of the Gunner
    ("or FILLER* AMOUNT? NAME|SLIP", Clause.alternative),  # Gunner or Rider
    ("HEADING+ NUMBER? COLON|DASH", Clause.label),  # Squad 2:
    ("PLAIN|CHAT|HEADING|NAME|SLIP+ OPEN|DASH|COLON|STOP|the", Clause.nickname_before),  # Ilse Vane (Gunner)
    ("AMOUNT? SQUAD of AMOUNT? FACTION? UNIT|SHORT|SLIP", Clause.squads_of),  # 3 units of 10 Gunners
    ("AMOUNT? SQUAD of AMOUNT? HEADING? UNIT", Clause.squads_of),  # The same, where the faction's name is the unit's.
    ("AMOUNT SQUAD of AMOUNT", Clause.in_squads),  # 12 Gunners (3 units of 4)
    ("AMOUNT? UNIT|SHORT SQUAD", Clause.named_squads),  # 2 Gunner units
    ("WORD COLON? NUMBER|COUNT", Clause.its_size),  # a squad of 10
    ("PLUS? AMOUNT FILLER|more* UNIT|SHORT|FACTION", Clause.its_models),  # Gun Squad (+5 gunners)
    ("PLUS|JOIN AMOUNT? LEADER", Clause.its_leader),  # 3 Gunners + Leader
    ("PLUS NUMBER", Clause.more_models),  # Gun Squad (Leader + 7)
    ("NUMBER|COUNT of|them* with|w|has|have FILLER* GEAR|PLAIN", Clause.some_with),  # one with a Launcher
    ("NUMBER", Clause.number_behind),  # Gunner 7 Rifle
    ("OPEN? TIMES|COUNT", Clause.gear_count),  # Grenade x2
    ("OPEN|DASH|COLON? PRICE|NUMBER|PRODUCT", Clause.gear_price),  # Rifle (2)
    ("AMOUNT? PLAIN UNIT|GEAR", Clause.longer_name),  # Mega Rifle
    ("AMOUNT? FILLER|more* FACTION? UNIT|SHORT", Clause.unit),  # 3 Gunners
    ("AMOUNT? FILLER* HEADING? UNIT", Clause.unit),  # The same, where the faction's name is the unit's.
    ("AMOUNT? FILLER* GEAR", Clause.gear),  # 2x Grenade
    ("OPTION", Clause.option),
    ("AMOUNT? FILLER* SLIP", Clause.slip),  # 10 Guners
    ("PLAIN|HEADING COLON NUMBER|PRICE", Clause.labelled_number),  # Wounds: 2
    ("AMOUNT? PLAIN", Clause.unknown),
    (VALUES, Clause.value),
)
