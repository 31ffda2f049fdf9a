"""A browser that would wait long is sent to a page that shows the progress, and at last the answer.

Both are in the database, as the browser's next request may reach another worker.
"""

import hashlib
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from django.db import Error, close_old_connections
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.shortcuts import render
from django.utils import timezone

from builder.owners.visitors import COOKIE, owner_of
from builder.serving.calls import Answer, Request
from rosters.models import Job, secret_key


def job_id(token: str, cookies: str) -> str:
    """A job's address is of use only to the browser that asked for it."""
    browser = parse_cookie(cookies).get(COOKIE, "")
    return hashlib.sha256(f"{token} {browser}".encode(errors="replace")).hexdigest()[:32]


class Followed:
    def __init__(self, title: str, owner_id: int | None, working: Executor) -> None:
        self.title, self.owner_id, self.working = title, owner_id, working
        self.job_id = ""
        self.told_at = 0.0

    def in_the_database(self, write: Callable[[], Any]) -> Future[Any]:
        """On a working thread, which has a connection. Progress is not worth failing a request for."""

        def attempt() -> Any:
            try:
                with suppress(Error):
                    return write()
            finally:
                close_old_connections()

        return self.working.submit(attempt)

    def step(self, done: int, total: int) -> None:
        if self.job_id and time.monotonic() - self.told_at > 0.5:
            self.told_at = time.monotonic()
            self.in_the_database(
                lambda: Job.objects.filter(pk=self.job_id).update(done=done, total=total, created=timezone.now())
            )

    def finish(self, done: Future[Answer]) -> None:
        status, headers, body = done.result()
        answer = {"status": int(status[:3]), "headers": headers, "body": body, "created": timezone.now()}
        self.in_the_database(lambda: Job.objects.filter(pk=self.job_id).update(**answer))

    def detach(self, request: Request, done: Future[Answer]) -> Answer | None:
        token = secret_key()

        def create() -> Job:
            Job.objects.forgotten(timezone.now()).delete()
            cookies = request.environ.get("HTTP_COOKIE", "")
            return Job.objects.create(id=job_id(token, cookies), title=self.title, owner_id=self.owner_id)

        if (job := self.in_the_database(create).result()) is None:
            return None
        self.job_id = job.pk
        done.add_done_callback(self.finish)
        path = quote(request.environ["PATH_INFO"].encode("latin-1"))
        kept = [p for p in request.environ.get("QUERY_STRING", "").split("&") if p and not p.startswith("job")]
        query = "&".join([*kept, f"job={token}"])
        return Answer("303 See Other", [("Location", f"{path}?{query}"), ("Cache-Control", "no-store")], b"")


def job_answers(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. The address stays the work's own, so once its job is forgotten it simply starts anew."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "GET" or "job" not in request.GET:
            return get_response(request)
        wanted = job_id(request.GET["job"], request.headers.get("Cookie", ""))
        job = Job.objects.current(timezone.now()).filter(pk=wanted).first()
        if job is None or job.owner not in (None, owner_of(request)):
            return get_response(request)
        is_a_file = "Content-Disposition" in dict(job.headers)
        # A browser that saves a file stays on the page before it, which must therefore say that it is ready.
        if job.status is None or (is_a_file and "job-file" not in request.GET):
            file = f"{request.get_full_path()}&job-file=1" if is_a_file else ""
            response = render(request, "progress.html", {"job": job, "file": file, "back": "./"}, status=202)
            response["Refresh"] = f"0; url={file}" if file else "1"
            return response
        response = HttpResponse(bytes(job.body), status=job.status)
        for name, value in job.headers:
            if name == "Set-Cookie":
                response.cookies.load(value)
            else:
                response[name] = value
        if not is_a_file:  # A viewer may ask for a PDF twice; a page gets old.
            job.delete()
        return response

    return middleware
