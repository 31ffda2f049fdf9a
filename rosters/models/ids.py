"""The random ids and keys in links."""

import secrets

ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def public_id() -> str:
    """80 random bits, without letters that look alike."""
    return "".join(secrets.choice(ID_LETTERS) for _ in range(16))


def secret_key() -> str:
    return secrets.token_urlsafe(24)
