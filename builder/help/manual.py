"""Turns a page of docs/ into HTML, with its links and pictures at the site's addresses."""

from typing import NamedTuple

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

INDEX = "README"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Manual(NamedTuple):
    title: str
    html: Markup


def address_of(link: str) -> str:
    name, ending, fragment = link.partition(".md")
    if not ending or "://" in link:
        return link
    return (reverse("help") if name == INDEX else reverse("help-topic", args=[name])) + fragment


def to_the_site(token: Token) -> None:
    if token.type == "link_open":
        token.attrSet("href", address_of(str(token.attrGet("href"))))
    if token.type == "image":
        token.attrSet("src", static(str(token.attrGet("src"))))


def manual_page(topic: str) -> Manual | None:
    """A heading gets the id that it has where the repository is shown, so one link serves both."""
    path = settings.ASSETS / "docs" / f"{topic}.md"
    if path not in path.parent.iterdir():
        return None
    tokens = MARKDOWN.parse(path.read_text(encoding="utf-8"))
    for token, after in zip(tokens, tokens[1:], strict=False):
        if token.type == "heading_open":
            token.attrSet("id", slugify(after.content))
        if token.type == "table_open":  # A wide one scrolls, which a keyboard must be able to do.
            token.attrSet("tabindex", "0")
        for child in token.children or ():
            to_the_site(child)
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}).replace("<pre>", '<pre tabindex="0">')
    return Manual(tokens[1].content, Markup(html))
