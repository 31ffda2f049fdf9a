"""Fills in a page's forms as a browser would, hidden fields and all."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin


class Form:
    def __init__(self, client, action):
        self.client, self.action = client, action
        self.values, self.boxes, self.names = {}, [], set()

    def send(self, follow=True, **changes):
        return self.client.post(self.action, self.values | changes, follow=follow)


class Forms(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.client, self.url = response.client, response.wsgi_request.get_full_path()
        self.found, self.form, self.select, self.textarea = [], None, None, None
        self.feed(response.content.decode())

    def add(self, name, value):
        self.form.values.setdefault(name, []).append(value)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self.form = Form(self.client, urljoin(self.url, given.get("action") or self.url))
            self.found.append(self.form)
        elif self.form and tag == "option" and self.select:
            if self.select not in self.form.values or "selected" in given:
                self.form.values[self.select] = [value]
        elif self.form and name:
            self.form.names.add(name)
            self.select, self.textarea = (name if tag == kind else None for kind in ("select", "textarea"))
            if given.get("type") in ("checkbox", "radio"):
                self.form.boxes.append(value)
                if "checked" in given:
                    self.add(name, value or "on")
            elif tag == "textarea" or (tag == "input" and given.get("type") != "file"):
                self.add(name, value)

    def handle_data(self, data):
        if self.textarea:
            self.form.values[self.textarea][-1] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.textarea = None
        self.form = None if tag == "form" else self.form


def form_with(response, name):
    """The first form that has a field of that name."""
    return next(form for form in Forms(response).found if name in form.names)


def review_of(response):
    return response.client.get(response.url) if response.status_code == 302 else response


def accept(response, everything=False):
    """Takes what a review has ticked, or all that it offers. Gives the review itself if it offers nothing."""
    page = review_of(response)
    form = next((form for form in Forms(page).found if "take" in form.names), None)
    if form is None:
        return page
    return form.send(take=[*form.values.get("take", []), *(form.boxes if everything else ())])


def undo(done):
    """Takes back the import that a page has just announced."""
    (made,) = re.findall(r'href="([^"]+)">See or undo the import', done.content.decode())
    return done.client.post(f"{made}undo/", follow=True)
