from typing import Any

from django.db import migrations

from rosters.models import secret_key


def own_keys(apps: Any, schema_editor: Any) -> None:
    """A new column's default is worked out once, so every player would share one private link."""
    entries = apps.get_model("rosters", "EventEntry").objects
    for entry_id in list(entries.values_list("pk", flat=True)):
        entries.filter(pk=entry_id).update(key=secret_key())


class Migration(migrations.Migration):
    dependencies = [("rosters", "0007_tournaments")]

    operations = [migrations.RunPython(own_keys, migrations.RunPython.noop)]
