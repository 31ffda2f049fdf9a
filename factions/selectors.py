"""Selectors say which things a rule is about: `(officer or hero) and not with jetpack`."""

import re
from dataclasses import dataclass, field
from functools import lru_cache, reduce

Tags = frozenset[str]

WITH = "+"  # A unit has the tag `+x` when it carries something tagged `x`.
NAME = "="  # Everything has the tag `=key` for its own name.
SAME = "same"
TERM = re.compile(r"(not )?(with )?([a-z0-9][a-z0-9-]*)")
MOST_CLAUSES = 200  # Once the brackets are multiplied out.
DEEPEST = 8

Clauses = list[tuple[Tags, Tags]]


@dataclass(frozen=True, slots=True, eq=False)
class Selector:
    """Alternatives, each a pair: the tags that it needs and the tags that it bans."""

    clauses: tuple[tuple[Tags, Tags], ...]
    reads: Tags | None = field(init=False)  # The tags that it goes by; None if it can match with none of them.

    def __post_init__(self) -> None:
        tags = frozenset(tag for needs, bans in self.clauses for tag in needs | bans)
        object.__setattr__(self, "reads", tags if all(needs for needs, _ in self.clauses) else None)

    def matches(self, tags: Tags) -> bool:
        for needs, bans in self.clauses:  # noqa: SIM110 - the engine's hottest loop
            if needs <= tags and bans.isdisjoint(tags):
                return True
        return False

    def is_within(self, tags: Tags) -> bool:
        """Whether anything that has some of these tags could match."""
        for needs, _ in self.clauses:  # noqa: SIM110 - as hot
            if needs <= tags:
                return True
        return False

    def surely_matches(self, tags: Tags, unknown: Tags) -> bool:
        return any(n <= tags and b.isdisjoint(tags) and b.isdisjoint(unknown) for n, b in self.clauses)

    def may_match(self, tags: Tags, unknown: Tags) -> bool:
        return any(n - tags <= unknown and b.isdisjoint(tags) for n, b in self.clauses)

    @property
    def words(self) -> set[str]:
        return {tag.removeprefix(WITH) for needs, bans in self.clauses for tag in needs | bans}


def both(first: Clauses, second: Clauses) -> Clauses:
    if len(first) * len(second) > MOST_CLAUSES:
        raise ValueError(f"without its brackets, this selector has over {MOST_CLAUSES} alternatives")
    return [(needs | more_needs, bans | more_bans) for needs, bans in first for more_needs, more_bans in second]


def opposite(clauses: Clauses) -> Clauses:
    none: Tags = frozenset()
    result = [(none, none)]
    for needs, bans in clauses:
        ways_to_fail = [(none, frozenset({tag})) for tag in sorted(needs)]
        ways_to_fail += [(frozenset({tag}), none) for tag in sorted(bans)]
        result = both(result, ways_to_fail)
    return result


def split_outside_brackets(text: str, word: str) -> list[str]:
    parts: list[str] = []
    for piece in text.split(f" {word} "):
        if parts and parts[-1].count("(") > parts[-1].count(")"):
            parts[-1] += f" {word} {piece}"
        else:
            parts.append(piece)
    return parts


def parse_term(term: str, depth: int) -> Clauses:
    if bracketed := re.fullmatch(r"(not ?)?(with ?)?\((.*)\)", term):
        clauses = parse_clauses(bracketed[3].strip(), depth + 1)
        if bracketed[2]:
            if any(bans or len(needs) > 1 or min(needs).startswith(WITH) for needs, bans in clauses):
                raise ValueError(f"'{term}': brackets after 'with' hold only tags, joined by 'or'")
            clauses = [(frozenset(WITH + tag for tag in needs), bans) for needs, bans in clauses]
        return opposite(clauses) if bracketed[1] else clauses
    if not (match := TERM.fullmatch(term)):
        raise ValueError(f"'{term}' is not a tag; join tags with 'and', 'or', 'not', 'with' and pairs of brackets")
    tags = frozenset({(WITH if match[2] else "") + match[3]})
    return [(frozenset(), tags) if match[1] else (tags, frozenset())]


def parse_clauses(text: str, depth: int) -> Clauses:
    if depth > DEEPEST:
        raise ValueError(f"a selector may have brackets {DEEPEST} deep")
    clauses: Clauses = []
    for alternative in split_outside_brackets(text, "or"):
        clauses += reduce(both, (parse_term(term, depth) for term in split_outside_brackets(alternative, "and")))
    return clauses


@lru_cache(maxsize=4096)
def parse_selector(text: str) -> Selector:
    return Selector(tuple(parse_clauses(" ".join(text.split()), 0)))


@lru_cache(maxsize=4096)
def about(selector: Selector, name_key: str) -> Selector:
    """The selector with `same` standing for one name."""
    swap = {SAME: NAME + name_key, WITH + SAME: WITH + NAME + name_key}

    def swapped(tags: Tags) -> Tags:
        return frozenset(swap.get(tag, tag) for tag in tags)

    return Selector(tuple((swapped(needs), swapped(bans)) for needs, bans in selector.clauses))
