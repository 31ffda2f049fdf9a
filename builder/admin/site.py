"""Django's admin, with a front page that says how the site is and finds anything by its link."""

import shutil
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse

from builder.admin.tables import ADMINS, admin_url, link_to
from builder.backups import automatic
from builder.commands import whereabouts
from builder.common.forms import NextForm
from rosters.admin import disk
from rosters.admin.finding import found_by
from rosters.models import Feedback

LARGEST_OWNERS = 25


class OperatorsSite(admin.AdminSite):
    site_header = site_title = "Muster’s admin"
    index_title = "This site"
    index_template = "front.html"
    enable_nav_sidebar = False

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Staff sign in where players do, as that page limits guesses."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise Http404
        return redirect_to_login(NextForm(request.GET).address(request, otherwise=reverse("admin:index")))

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        facts = {
            "database": whereabouts.in_words(),
            "backups": automatic.in_words(),
            "free": shutil.disk_usage(settings.DATA_DIR).free,
            "reports": Feedback.objects.filter(is_done=False).count(),
        }
        return super().index(request, facts)

    def find(self, request: HttpRequest) -> HttpResponse:
        """By POST, as a link may hold a key."""
        if thing := found_by(request.POST.get("link", "")):
            return redirect(admin_url(thing))
        messages.warning(request, "Nothing on this site has that link or name. It may have been removed.")
        return redirect("admin:index")

    def disk(self, request: HttpRequest) -> HttpResponse:
        facts = {
            "title": "What uses the disk",
            "tables": disk.by_table(),
            "owners": [(owner and link_to(owner), size) for owner, size in disk.by_owner(LARGEST_OWNERS)],
            "backups": [(file.name, file.stat().st_size) for file in automatic.newest_first()],
        }
        return TemplateResponse(request, "disk.html", self.each_context(request) | facts)

    def get_urls(self) -> list[Any]:
        own = [
            path("find/", self.admin_view(self.find), name="find"),
            path("disk/", self.admin_view(self.disk), name="disk"),
        ]
        return [*own, *super().get_urls()]


admin_site = OperatorsSite()
for model, pages in ADMINS.items():
    admin_site.register(model, pages)
