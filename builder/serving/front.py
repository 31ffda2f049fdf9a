"""Gives each whole request to one of a few working threads, and long ones to a helper process."""

import logging
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from builder.serving.calls import REFUSAL, Answer, Request, call
from builder.serving.lanes import Busy, Lane
from builder.serving.progress import Followed
from rosters.long_work import QUICK, SLOW, HandOver

WORKING_THREADS = 4  # More would only queue for Python's lock and SQLite's.
ROOM = {QUICK: 64, SLOW: 12}
PATIENCE = 1.5  # Seconds, after which a browser is shown the progress.


class Front:
    """The server's own threads only wait here, so they can be many."""

    def __init__(self, site: WSGIApplication, application: str) -> None:
        self.site = site
        self.working = ThreadPoolExecutor(WORKING_THREADS)
        self.lanes = {name: Lane(application, name, room) for name, room in ROOM.items()}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        body = environ["wsgi.input"].read(length) if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE else b""
        answer = self.answer(Request({name: value for name, value in environ.items() if isinstance(value, str)}, body))
        start_response(answer.status, answer.headers)
        return [answer.body]

    def answer(self, request: Request) -> Answer:
        outcome = self.working.submit(call, self.site, request, (QUICK, SLOW)).result()
        if isinstance(outcome, Answer):
            return outcome
        followed = Followed(outcome.title, outcome.owner_id, self.working)
        done: Future[Answer] = Future()
        self.send(request, outcome.lane, followed, done)
        is_a_page = "text/html" in request.environ.get("HTTP_ACCEPT", "") and "HTTP_HX_REQUEST" not in request.environ
        if is_a_page and outcome.title and not wait([done], PATIENCE).done:
            return followed.detach(request, done) or done.result()
        return done.result()

    def send(self, request: Request, lane: str, followed: Followed, done: Future[Answer]) -> None:
        def finished(future: Future[Answer | HandOver]) -> None:
            try:
                outcome = future.result()
            except Exception as error:
                logging.getLogger("django.request").error("A helper process ended: %r", error)
                done.set_result(self.refusal(request, HTTPStatus.INTERNAL_SERVER_ERROR))
                return
            if isinstance(outcome, Answer):
                done.set_result(outcome)
            else:
                self.send(request, outcome.lane, followed, done)

        try:
            self.lanes[lane].submit(request, followed.step).add_done_callback(finished)
        except Busy:
            done.set_result(self.refusal(request, HTTPStatus.SERVICE_UNAVAILABLE))

    def refusal(self, request: Request, status: HTTPStatus) -> Answer:
        """The site words it, as a page or as JSON."""
        refused = Request(request.environ | {REFUSAL: str(status.value)}, request.body)
        answer = self.working.submit(call, self.site, refused, ()).result()
        assert isinstance(answer, Answer)
        return answer
