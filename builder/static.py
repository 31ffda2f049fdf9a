"""Static URLs carry a digest of the file, so browsers may keep them for good."""

import hashlib
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@lru_cache(maxsize=256)
def version(name: str) -> str:
    path = finders.find(name)
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:8] if path and Path(path).is_file() else ""


class VersionedFiles(StaticFilesStorage):
    @lru_cache(maxsize=256)  # noqa: B019 - a process has one of these
    def url(self, name: str | None) -> str:
        digest = version(name) if name and not settings.DEBUG else ""
        return super().url(name) + (f"?v={digest}" if digest else "")
