"""Whole URLs, for links that leave the browser: QR codes, chat previews and API answers."""

import re

from django.conf import settings
from django.http import HttpRequest

LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])(:\d+)?")


def absolute(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    # "localhost" means something else on the phone that scans the code.
    if settings.NETWORK_URL and LOOPBACK.fullmatch(request.get_host()):
        return f"{settings.NETWORK_URL}{path}"
    return request.build_absolute_uri(path)
