from datetime import UTC, datetime
from typing import Any

from django.db import migrations

FIRST, LAST = datetime(1, 1, 2, tzinfo=UTC), datetime(9999, 12, 30, tzinfo=UTC)


def readable_dates(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL stores moments that Python cannot load, and one of them stops every backup."""
    events = apps.get_model("rosters", "Event").objects
    for field in ("starts", "deadline"):
        events.filter(**{f"{field}__lt": FIRST}).update(**{field: FIRST})
        events.filter(**{f"{field}__gt": LAST}).update(**{field: LAST})


class Migration(migrations.Migration):
    dependencies = [("rosters", "0009_variants")]

    operations = [
        migrations.RenameField("storedroster", "editors", "members"),
        migrations.RenameField("storedruleset", "editors", "members"),
        migrations.RenameField("event", "organisers", "members"),
        migrations.RenameField("battle", "players", "members"),
        migrations.RenameField("evententry", "sender", "owner"),
        migrations.RunPython(readable_dates, migrations.RunPython.noop),
    ]
