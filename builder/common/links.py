"""Whole URLs, for links that leave the browser: QR codes, chat previews and API answers."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])(:\d+)?")


def is_at_the_network_address(request: HttpRequest) -> bool:
    host = request.get_host()
    return not LOOPBACK.fullmatch(host) and host != urlsplit(settings.LASTING_URL).netloc


def absolute(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    # "localhost" means something else on the phone that scans the code, and that phone may not know the name.
    if settings.NETWORK_URL and not is_at_the_network_address(request):
        return f"{settings.NETWORK_URL}{path}"
    return request.build_absolute_uri(path)
