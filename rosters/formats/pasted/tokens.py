"""Splits a line into names, numbers, words and punctuation. A token has every kind that it can be."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from factions.names import key
from factions.schema import GameSpec
from rosters.formats.pasted import english
from rosters.formats.syntax import QUOTED, whole_number

NUMBER = r"(?:[0-9]{1,3}(?:[,.'][0-9]{3})+(?![0-9])|[0-9]+)(?:\.0+)?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|ember|ober)?\b"
STAT_VALUE = r"""[+-]?[0-9][0-9xd+/"”]*"""

# By kind, in the order that they are tried. A name has been masked with NULs by then.
SHAPES = {
    "NAME": r"\x00+",
    "LINK": r"(?:https?://|www\.|/[rf]/)\S+|(?<![\w.+-])[\w.+-]{1,64}@\S+\.\S+",
    "QUOTE": rf"(?<![0-9]){QUOTED}|(?<![\w\x00])['‘](?:[^'‘’]|(?<=\w)['’](?=\w)){{1,120}}['’](?!\w)",
    "ASIDE": r"[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4}\b|\bv[0-9][0-9.]*(?: \([0-9]+\))?|[0-9]{1,2}:[0-9]{2}\b"
    rf"|[0-9]{{1,2}}\s?[ap]m\b|[0-9]{{1,2}}(?:st|nd|rd|th)? {MONTH}|\b{MONTH} [0-9]{{1,2}}\b"
    r"|\bat (?:1?[0-9]|2[0-3])(?![0-9:]|\s?(?:CURRENCY|[ap]m))",
    "STAT": r"""STATS|[0-9]+(?:["”%]|\s?mm\b)|[0-9]?d[0-9]+\b|\b[0-9]\+(?![0-9]|\s*[\w\x00])""",
    "OUT_OF": rf"{NUMBER}\+?\s?(?:CURRENCY)?\s*(?:/|\bof\b|\bout of\b)\s*(?=[0-9][0-9,.']){NUMBER}(?:\s?CURRENCY)?",
    "PRODUCT": r"[0-9]+\s?[x×]\s?[0-9]+(?![\w\"”])(?:\s?CURRENCY)?",
    "RANGE": r"[0-9]{1,2}-[0-9]{1,2}(?![\w-])",
    "PRICE": rf"[0-9](?:\.[0-9]{{1,2}})?k\b(?:\s?CURRENCY)?|(?:\bCURRENCY\s?:|[=@])[\s*]*{NUMBER}(?![/0-9]|\s/)"
    rf"(?:\s?CURRENCY(?!\s?:))?|{NUMBER}\+?[\s-]?CURRENCY(?!\s?:\s*[0-9]+\s*$)",
    "SIZE": r"[0-9]+[\s-]?(?:models?|man|men|strong|figs?|figures?|minis?|miniatures?)\b",
    "COUNT": r"[0-9]+(?:\s?×|x(?![0-9])|\sx\b(?!\s?[0-9]))",
    "TIMES": r"(?:\bx|×)\s?[0-9]+\b",
    "NUMBER": rf"{NUMBER}(?!\w)",
    "NEGATION": r"\b(?:w/o(?:ut)?|without|minus|sans|no(?!\.)|not|instead of|in place of|rather than|replacing)\b",
    "JOIN": r"\bw/|\b(?:with|and|plus|w)\b|&",
    "WORD": r"[^\W_]+(?:['’.-][^\W_]+)*",
    "OPEN": r"[(\[{]",
    "CLOSE": r"[)\]}]",
    "COLON": ":",
    "PLUS": r"\+",
    "DASH": r"(?<!\S)[-–—]+|[–—]",
    "STOP": r"[,;|\t/]|[.!](?!\S)",
}
AMOUNTS = ("COUNT", "TIMES", "NUMBER")
NUMERIC = "OUT_OF|PRODUCT|RANGE|PRICE|SIZE|COUNT|TIMES|NUMBER"


class Token(NamedTuple):
    kinds: frozenset[str]  # In capitals; and a word itself, in small letters.
    text: str  # For a name, as the catalogue spells it.
    start: int
    end: int
    near: tuple[str, ...] = ()  # The names that a slip comes near.

    def fits(self, wanted: str) -> bool:
        """`wanted` is kinds or words, with bars between."""
        return not self.kinds.isdisjoint(wanted.split("|"))

    @property
    def values(self) -> list[int]:
        return [whole_number(re.sub(r"\.0+$|\D", "", number)) for number in re.findall(NUMBER, self.text)]

    @property
    def value(self) -> int:
        if thousands := re.match(r"([0-9](?:\.[0-9]+)?)k\b", self.text, re.I):
            return round(float(thousands[1]) * 1000)
        if self.fits("RANGE"):
            first, last = self.values
            return max(1, last - first + 1)
        return self.values[0] if self.values else english.NUMBERS.get(key(self.text), 1)


NOTHING = Token(frozenset({"NOTHING"}), "", 0, 0)  # What stands before a line's first token, and after its last.


def having(tokens: Iterable[Token], wanted: str) -> list[Token]:
    return [token for token in tokens if token.fits(wanted)]


def any_of(texts: Iterable[str]) -> str:
    return "(?:" + ("|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)") + ")"


def stat_shape(game: GameSpec) -> str:
    """`H10`, `Save: 4+`. A short name is a stat only in capitals, and "A 60 point force" has none."""
    names = {*game.stats, *game.weapon_stats, *game.stats.values(), *game.weapon_stats.values()} - {""}
    counts = {name for name in names if key(name) in english.COUNT}
    short, long = (any_of(name for name in names - counts if (len(name) < 4) is wanted) for wanted in (True, False))
    spaced = rf"(?:(?-i:{short})|{long})[:=]?\s{STAT_VALUE}(?![0-9]|\s?(?-i:[a-z\x00]))"
    named = rf"(?:{short}|{long})[:=]?{STAT_VALUE}|{spaced}"
    return rf"\b(?:{any_of(counts)}\W{{1,2}}[0-9]+\W{{1,3}})?(?:{named})"


def shapes_in(game: GameSpec) -> re.Pattern[str]:
    pattern = "|".join(f"(?P<{kind}>{shape})" for kind, shape in SHAPES.items())
    own = {"CURRENCY": any_of(game.currency_words) + r"(?!\w)", "STATS": stat_shape(game)}
    return re.compile(re.sub("CURRENCY|STATS", lambda found: own[found[0]], pattern), re.I)


def match(pattern: str, tokens: list[Token], at: int) -> list[list[Token]] | None:
    """The tokens of each step of a pattern such as `AMOUNT? FILLER* UNIT|GEAR+`. A step takes all that it can."""
    found = []
    for step in pattern.split():
        wanted, most = step.rstrip("?*+"), len(tokens) if step[-1] in "*+" else 1
        end = at
        while end < len(tokens) and end - at < most and tokens[end].fits(wanted):
            end += 1
        if end == at and step[-1] not in "?*":
            return None
        found.append(tokens[at:end])
        at = end
    return found
