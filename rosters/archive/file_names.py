"""Files named after what a player typed."""

import re


def file_name(title: str, ending: str) -> str:
    return (re.sub(r"[\W_]+", "-", title).strip("-")[:60] or "roster") + ending
