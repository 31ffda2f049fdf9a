"""Template filters that every template and component has."""

from functools import lru_cache

from django import template
from django.conf import settings
from markupsafe import Markup, escape

from builder.common.roster_urls import pattern
from factions.catalogue import Catalogue, Faction
from factions.maps import draw_map
from factions.names import counted, search_text
from factions.schema import MapSpec
from rosters.engine.smallest import smallest_limit
from rosters.rulesets.own_games import has_grids
from rosters.sheets.model import NO_VALUE, Figure, Line, Rule

register = template.Library()
register.filter("search_text", search_text)
register.filter("has_grids", has_grids)


@register.filter
def boxes(count: int) -> Markup:
    """Tick boxes, for health or uses."""
    return Markup(f'<span class="boxes" role="img" aria-label="{count:d} boxes">{"<i></i>" * count}</span>')


@register.filter
def times(name: str, count: int) -> str:
    return counted(count, name)


@register.filter
@lru_cache(maxsize=128)
def emblem(path: str) -> Markup:
    return Markup(f'<svg class="emblem" viewBox="0 0 48 48" aria-hidden="true"><path d="{escape(path)}"/></svg>')


@register.filter
def photo(photo_id: str, of: str) -> Markup:
    """As a background, so that one which this site lacks leaves no broken picture."""
    if not (photo_id and settings.PHOTOS):
        return Markup()
    tag = Markup('<span class="photo" role="img" aria-label="Photo of {}" style="background-image: url({})"></span>')
    return tag.format(of, pattern("photo", 1).format(photo_id))


@register.filter
def drawn(spec: MapSpec) -> Markup:
    return Markup(draw_map(spec).replace("<svg ", '<svg role="img" aria-label="Deployment map" ', 1))


@register.filter
def ruleset_url(version_id: str) -> str:
    return pattern("ruleset", 1).format(version_id)


@register.filter
def least_limit(faction: Faction, catalogue: Catalogue) -> int:
    return smallest_limit(catalogue, faction)


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


@register.filter
def term(line: Line, rule_base: str) -> Markup:
    """A name that opens its rule, if it has one."""
    return linked(line.name, line.count, line.rule and rule_base + line.rule)


@lru_cache(maxsize=4096)
def marked(value: str, cause: str) -> str:
    """A stat's value as HTML, marked if something changed it. A page repeats the same few."""
    return f'<mark title="Changed by {escape(cause)}">{escape(value)}†</mark>' if cause else str(escape(value))


@lru_cache(maxsize=4096)
def stat_cell(label: str, value: str, cause: str) -> str:
    return f"<span><small>{escape(label)}</small> <b>{marked(value, cause)}</b></span> "


@lru_cache(maxsize=4096)
def linked(name: str, count: int, address: str) -> Markup:
    words = escape(counted(count, name))
    return Markup(f'<a class="term" href="{escape(address)}">{words}</a>') if address else words


@register.filter
def terms(lines: list[Line], rule_base: str) -> Markup:
    """A run of items, each with its stats, cost and tick boxes."""

    def one(line: Line) -> str:
        if not (line.stats or line.keywords or line.cost or line.uses):
            return term(line, rule_base)
        parts: list[str] = [term(line, rule_base)]
        if stats := ", ".join(
            f"{escape(s.label)} {marked(s.value, s.cause)}" for s in line.stats if s.value != NO_VALUE
        ):
            parts.append(f'<span class="quiet">({stats})</span>')
        if line.keywords:
            parts.append(f"({terms(line.keywords, rule_base)})")
        if line.cost:
            parts.append(f'<span class="quiet">[{line.cost:d}]</span>')
        if line.uses:
            parts.append(boxes(line.uses))
        return " ".join(parts)

    return Markup(", ".join(map(one, lines)))


@register.filter
def stat_row(stats: list[Figure]) -> Markup:
    cells = "".join([stat_cell(stat.label, stat.value, stat.cause) for stat in stats])
    return Markup(f'<span class="stats">{cells}</span>' if cells else "")


@lru_cache(maxsize=64)
def weapon_heads(*columns: str) -> Markup:
    heads = "".join(f'<th scope="col">{escape(column)}</th>' for column in ("Weapon", *columns))
    return Markup(f"<tr>{heads}</tr>")


@lru_cache(maxsize=2048)
def defined(key: str, name: str, text: str, page: str) -> str:
    row = '<div id="rule-{}"><dt>{}</dt> <dd>{} <small class="quiet">{}</small></dd></div>'
    return row.format(*map(escape, (key, name, text, page)))


@register.filter
def definitions(rules: dict[str, Rule]) -> Markup:
    return Markup("".join([defined(key, rule.name, rule.text, rule.page) for key, rule in rules.items()]))


@register.filter
def stat_cells(stats: list[Figure]) -> Markup:
    return Markup("".join([f"<td>{marked(stat.value, stat.cause)}</td>" for stat in stats]))
