"""An event's lists become one table, with a row for each player's list in each round."""

from collections.abc import Iterable, Mapping
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

MOVED = ("copy_id", "card_values", "list_round", "handed_in")


def move_lists(lists: Any, entries: Iterable[Mapping[str, Any]]) -> None:
    """`entries` are rows as they were, each with the one list that counted. An older backup is restored by this too."""
    for entry in entries:
        list_round = entry.get("list_round", 1)
        earlier = lists.objects.filter(entry=entry["id"], entry__event__is_league=True, waits_because="")
        latest = dict(earlier.exclude(list_round=list_round).order_by("pk").values_list("list_round", "pk"))
        lists.objects.filter(pk__in=latest.values()).update(is_replaced=False)
        if entry["copy_id"]:
            moved = {name: entry[name] for name in MOVED if name in entry}
            lists.objects.create(entry_id=entry["id"], sender_id=entry["owner_id"], is_replaced=False, **moved)


def forwards(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("rosters", "EventEntry").objects.values("id", "owner_id", *MOVED)
    move_lists(apps.get_model("rosters", "EventList"), list(entries))


class Migration(migrations.Migration):
    dependencies = [("rosters", "0012_jobs_of_tasks")]

    operations = [
        migrations.RenameModel("OtherList", "EventList"),
        migrations.AlterField(
            "eventlist",
            "entry",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="lists", to="rosters.evententry"
            ),
        ),
        migrations.AddField("eventlist", "card_values", models.JSONField(default=list)),
        migrations.AddField("eventlist", "handed_in", models.DateTimeField(null=True)),
        migrations.AddField("eventlist", "is_replaced", models.BooleanField(default=True)),
        migrations.RunPython(forwards),
    ]
