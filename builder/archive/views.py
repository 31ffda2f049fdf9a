"""The download, and the form that imports one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from builder.archive.importing import import_download, import_page
from builder.common.downloads import download
from builder.owners.visitors import owner_of
from rosters import long_work
from rosters.archive.packing import pack
from rosters.engine.intents import whole_number


@require_safe
def download_all(request: HttpRequest) -> HttpResponse:
    long_work.hand_over(long_work.SLOW, "Packing your download")
    part = whole_number(request.GET.get("part", ""))
    content, parts = pack(owner_of(request), part or 1)
    if part > parts:
        raise Http404
    if parts > 1 and not part:
        return render(request, "archive/parts.html", {"parts": range(1, parts + 1)})
    ending = f"-{part}-of-{parts}.zip" if parts > 1 else ".zip"
    return download(content, "application/zip", "muster-rosters", ending, attach=True)


@require_http_methods(["GET", "HEAD", "POST"])
def import_all(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return import_page(request)
    upload = request.FILES.get("file")
    return import_download(request, upload.read() if upload else b"")
