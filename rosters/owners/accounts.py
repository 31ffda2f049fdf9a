"""Accounts: their names, and which of them run the site."""

import re
import unicodedata

from django.contrib.auth.models import User
from django.db.models import QuerySet


def named(typed: str) -> QuerySet[User]:
    """The accounts of that name in any case. A database's own `iexact` may know only A to Z."""

    def any_case(letter: str) -> str:
        forms = {letter, letter.lower(), letter.upper(), letter.casefold(), letter.title()}
        return f"({'|'.join(map(re.escape, sorted(forms)))})"

    letters = unicodedata.normalize("NFKC", typed)
    return User.objects.filter(username__regex=f"^{''.join(map(any_case, letters))}$").order_by("pk")


def set_staff(user: User, is_staff: bool) -> None:
    User.objects.filter(pk=user.pk).update(is_staff=is_staff)
