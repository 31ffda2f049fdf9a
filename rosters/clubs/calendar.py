"""A club's events: which are to come, and all of them as a calendar feed."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

import icalendar
from django.db.models import Count, Q, QuerySet

from rosters.models import Club, Event

USUAL_LENGTH = timedelta(hours=4)  # An event has no end of its own.


class Programme(NamedTuple):
    coming: list[Event]
    under_way: list[Event]
    played: list[Event]


def programme(events: QuerySet[Event]) -> Programme:
    found = list(events.annotate(paired=Count("rounds", filter=Q(rounds__is_paired=True))))
    found.sort(key=lambda event: event.starts or event.created)
    coming = [event for event in found if not (event.is_closed or event.paired)]
    return Programme(
        coming=sorted(coming, key=lambda event: event.starts is None),
        under_way=[event for event in found if event.paired and not event.is_closed],
        played=[event for event in reversed(found) if event.is_closed],
    )


def dates_of(event: Event, site: str) -> Iterable[icalendar.Event]:
    about = {"url": site + event.get_absolute_url(), "dtstamp": event.created}
    about |= {name: text for name, text in (("location", event.place), ("description", event.description)) if text}
    dates: list[dict[str, object]] = []
    if event.starts:
        dates.append({"uid": event.pk, "summary": event.name, "dtstart": event.starts, "duration": USUAL_LENGTH})
    for one in event.rounds.all():
        if one.due:
            summary = f"{event.name}: the last day for round {one.number}"
            dates.append({"uid": f"{event.pk}-{one.number}", "summary": summary, "dtstart": one.due})
    for date in dates:
        entry = icalendar.Event()
        for name, value in (date | about).items():
            entry.add(name, value)
        yield entry


def feed(club: Club, site: str) -> bytes:
    calendar = icalendar.Calendar()
    for name, value in (("version", "2.0"), ("prodid", "-//Muster//Clubs//EN"), ("x-wr-calname", club.name)):
        calendar.add(name, value)
    for event in club.events.prefetch_related("rounds").order_by("created"):
        for entry in dates_of(event, site):
            calendar.add_component(entry)
    return bytes(calendar.to_ical())
