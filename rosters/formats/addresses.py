"""Muster stores no mail address, so one is taken out of what it keeps of a paste."""

import re

ADDRESS = re.compile(
    r"[<(]?(?:mailto:)?(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})*\.[a-z]{2,24}\b[>)]?", re.I
)


def without_addresses(text: str) -> str:
    return ADDRESS.sub("", text) if "@" in text else text
