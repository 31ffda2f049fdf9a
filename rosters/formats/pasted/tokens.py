"""Finds the known names in a line first, and then the numbers, words and punctuation between them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from factions.caches import game_cache
from factions.catalogue import Catalogue, Entry, Faction
from factions.names import BRACKET, Named, stem, words
from rosters.formats.syntax import QUOTED, unquote, whole_number

SHORT = {"st": "saint", "sgt": "sergeant", "sarge": "sergeant", "cpl": "corporal", "lcpl": "lancecorporal"}
SHORT |= {
    "pvt": "private",
    "pte": "private",
    "lt": "lieutenant",
    "lieut": "lieutenant",
    "cpt": "captain",
    "capt": "captain",
}
SPELT_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
WORD = re.compile(r"[0-9]+[x×](?=[^\W\d]{2})|[^\W_]+(?:['’][^\W_]+)*|&")
BREAK = re.compile(r"[,;:|\t+=\[\]]|\s[-–—/]+\s")
NUMBER = r"(?:[0-9]{1,3}(?:[,.'][0-9]{3})+(?![0-9])|[0-9]+)(?:\.0+)?"
TOKEN = re.compile(
    rf"""(?P<name>\0+)
    |(?P<link>(?:https?://|www\.|/[rf]/)\S+)
    |(?P<quote>(?<![0-9]){QUOTED}|(?<![\w\0])['‘](?:[^'‘’]|(?<=\w)['’](?=\w)){{1,120}}['’](?!\w))
    |(?P<product>[0-9]+\s?(?:[x×]|\s(?:units?|squads?)\sof)\s?[0-9]+(?![\w"”])(?:\s?CURRENCY)?)
    |(?P<range>[0-9]{{1,2}}-[0-9]{{1,2}}(?![\w-]))
    |(?P<price>[0-9](?:\.[0-9]{{1,2}})?k\b(?:\s?CURRENCY)?|(?:pv\s?:?|[=@])\s*{NUMBER}(?:\s?CURRENCY)?|{NUMBER}\+?[\s-]?CURRENCY)
    |(?P<size>[0-9]+[\s-]?(?:models?|man|men|strong|figs?|figures?|minis?|miniatures?|of\sthem)\b)
    |(?P<count>[0-9]+(?:\s?×|x(?![0-9])|\sx\b(?!\s?[0-9]))|(?:\bx|×)\s?[0-9]+\b)
    |(?P<number>{NUMBER}(?![\w"”]))
    |(?P<join>\bw/(?!o)|\b(?:with|and|plus|w)\b|&)
    |(?P<word>[^\W_]+(?:['’.-][^\W_]+)*)
    |(?P<open>[(\[{{])|(?P<close>[)\]}}])
    |(?P<stop>[,;:|\t+/]|(?<!\S)[-–—]+|[–—]|[.!](?!\S))""".replace("CURRENCY", r"(?:uc|pts?|points?|pv|p|credits)\b"),
    re.I | re.X,
)


class Token(NamedTuple):
    kind: str  # A group of TOKEN.
    text: str  # For a name, as the catalogue spells it.
    start: int
    end: int
    meanings: frozenset[str] = frozenset()  # What a name can be: unit, gear, option, faction or game.

    @property
    def values(self) -> list[int]:
        return [whole_number(digits) for digits in re.findall("[0-9]+", self.text)]

    @property
    def value(self) -> int:
        text = self.text.lower()
        if text in SPELT_NUMBERS:
            return SPELT_NUMBERS.index(text) + 1
        if thousands := re.match(r"([0-9](?:\.[0-9]+)?)k\b", text):
            return round(float(thousands[1]) * 1000)
        if self.kind == "range":
            first, last = self.values
            return max(1, last - first + 1)
        return whole_number(re.sub(r"\D", "", re.sub(r"\.0{1,2}\b", "", text)))


@lru_cache(maxsize=8192)
def spellings(word: str) -> tuple[str, str]:
    """A word in full, and what its singular and plural share."""
    plain = "".join(words(word))
    plain = SHORT.get(plain, plain)
    return plain, stem(plain) or plain


def keys_of(name: str) -> tuple[str, str]:
    parts = [spellings(word) for word in WORD.findall(name)]
    parts = parts[1:] if len(parts) > 1 and parts[0][0] == "the" else parts
    return "".join(exact for exact, _ in parts), "".join(loose for _, loose in parts)


class Lexicon:
    """Names, each with what it can mean. Of two that overlap in a line, the longer wins."""

    def __init__(self, **named: Iterable[Named]) -> None:
        self.exact: dict[str, str] = {}
        self.loose: dict[str, str] = {}
        self.meanings: dict[str, set[str]] = defaultdict(set)  # By loose key.
        for meaning, things in named.items():
            for thing in things:
                names = {name: name for name in (thing.name, *thing.aliases, BRACKET.sub("", thing.name))}
                if meaning == "option":  # Its middle word may be left out before a number.
                    names.setdefault(re.sub(r" \w+ (?=[0-9]+$)", " ", thing.name), thing.name)
                for spelling, name in names.items():
                    exact, loose = keys_of(spelling)
                    self.exact.setdefault(exact, name)
                    self.loose.setdefault(loose, name)
                    self.meanings[loose].add(meaning)
        self.beginnings = {key[:length] for key in (*self.exact, *self.loose) for length in range(len(key) + 1)}

    def longest(self, text: str, found: list[re.Match[str]], first: int) -> tuple[str, int]:
        """The name that starts at a word, and the word after its end."""
        exact = loose = ""
        best = "", first + 1
        for at in range(first, len(found)):
            more = spellings(found[at][0])
            exact, loose = exact + more[0], loose + more[1]
            if not more[0] or (exact not in self.beginnings and loose not in self.beginnings):
                break
            if at > first and BREAK.search(text, found[at - 1].end(), found[at].start()):
                break
            if name := self.exact.get(exact) or self.loose.get(loose):
                best = name, at + 1
        return best

    def names_in(self, text: str) -> Iterator[Token]:
        found, at = list(WORD.finditer(text)), 0
        while at < len(found):
            name, after = self.longest(text, found, at)
            if name:
                start, end = found[at].start(), found[after - 1].end()
                end += text[end : end + 1] == ")" and "(" in text[start:end]
                end += text[end : end + 1] == "." and found[after - 1][0].lower() in SHORT
                yield Token("name", name, start, end, frozenset(self.meanings[keys_of(name)[1]]))
            at = after

    def scan(self, text: str) -> list[Token]:
        names = {token.start: token for token in self.names_in(text)}
        masked = list(text)
        for name in names.values():
            masked[name.start : name.end] = "\0" * (name.end - name.start)
        tokens = []
        for match in TOKEN.finditer("".join(masked)):
            kind, said = str(match.lastgroup), text[match.start() : match.end()]
            if kind == "name" and match.start() in names:
                tokens.append(names[match.start()])
                continue
            kind = "count" if said.lower() in SPELT_NUMBERS else "word" if kind == "name" else kind
            tokens.append(Token(kind, unquote(said) if kind == "quote" else said, *match.span()))
        return tokens


def gear_of(faction: Faction) -> list[Entry]:
    """What its units can take or always have."""
    granted = [
        grant.entry for entry in (*faction.fielded, *faction.on_sale) for grant in entry.grants if grant.entry.id
    ]
    return [*(entry for unit in faction.fielded for entry in unit.on_sale.things), *granted]


@game_cache(64)
def faction_lexicon(catalogue: Catalogue, faction: Faction, added: tuple[Entry, ...] = ()) -> Lexicon:
    return Lexicon(
        unit=(*faction.fielded, *added),
        gear=gear_of(faction),
        option=faction.roster.on_sale.things,
        faction=[faction],
        game=[catalogue],
    )


@game_cache(16)
def game_lexicon(catalogue: Catalogue) -> Lexicon:
    """For a list whose faction is still to be found."""
    factions = catalogue.factions.values()
    gear = dict.fromkeys(entry for faction in factions for entry in gear_of(faction))
    return Lexicon(unit=catalogue.units.things, gear=gear, faction=factions, game=[catalogue])


def having(tokens: list[Token], *wanted: str) -> list[Token]:
    """The tokens of those kinds or meanings."""
    return [token for token in tokens if token.kind in wanted or token.meanings.intersection(wanted)]
