"""Draws a scenario's deployment map. It holds numbers alone, so a page and a PDF can both take it as it is."""

from factions.schema import MapSpec

COLOURS = ("#1d4ed8", "#b91c1c", "#15803d", "#7e22ce", "#b45309", "#0f766e")
WIDTH = 300


def draw_map(spec: MapSpec) -> str:
    scale = WIDTH / max(spec.size)
    width, depth = (round(inches * scale) for inches in spec.size)
    shapes = [f'<rect width="{width}" height="{depth}" fill="#f4f1e8"/>']
    for side, *box in spec.zones:
        x, y, across, down = (round(inches * scale, 1) for inches in box)
        shapes.append(f'<rect x="{x}" y="{y}" width="{across}" height="{down}" fill="{COLOURS[(side - 1) % 6]}"/>')
        shapes.append(f'<text x="{x + across / 2:g}" y="{y + down / 2 + 6:g}" fill="#fff">{side}</text>')
    parts = spec.grid if spec.grid > 1 else 2  # With no sectors, the centre lines.
    lines = "".join(f"M{width * n / parts:g} 0v{depth}M0 {depth * n / parts:g}h{width}" for n in range(1, parts))
    dashes = "" if spec.grid > 1 else ' stroke-dasharray="3 5"'
    shapes.append(f'<path d="{lines}" stroke="#57534e"{dashes}/>')
    for east, south in spec.markers:
        centre = f'cx="{east * scale:g}" cy="{south * scale:g}"'
        shapes.append(f'<circle {centre} r="8" fill="#facc15" stroke="#1c1917" stroke-width="2"/>')
    shapes.append(f'<rect width="{width}" height="{depth}" fill="none" stroke="#1c1917" stroke-width="2"/>')
    font = 'font-family="Muster Cards, sans-serif" font-size="17" font-weight="bold" text-anchor="middle"'
    view = f"-1 -1 {width + 2} {depth + 2}"
    label = 'role="img" aria-label="Deployment map"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" {label} {font}>{"".join(shapes)}</svg>'
