import gzip
import json
import shutil

import pytest

from builder.backups.backup import read_backup, write_backup
from rosters.models import Owner, StoredRoster
from tests.helpers import TESTS

STEP = """from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies = [("rosters", "{}")]
    operations = [{}]
"""
# Read from the left, this leads to an older schema; from the right, back to today's.
NAMES = [
    ("RenameField", "'storedroster', ", "key", "secret"),
    ("RenameField", "'storedroster', ", "owner", "keeper"),
    ("RenameField", "'storedroster', ", "members", "guests"),
    ("RenameModel", "", "Owner", "Person"),
]


@pytest.mark.django_db(transaction=True)
def test_a_backup_survives_renamed_and_removed_fields_and_a_renamed_model(warband, settings, tmp_path, monkeypatch):
    stored, path = warband.stored, tmp_path / "site.backup"
    stored.admit(stored.owner)
    write_backup(path)
    header, *rows = gzip.decompress(path.read_bytes()).decode().splitlines()
    older = "\n".join(rows).replace('"rosters.owner"', '"rosters.person"').replace("_members", "_guests").splitlines()
    for at, row in enumerate(older):
        if row.startswith('["rosters.storedroster"'):
            older[at] = row.replace('"key"', '"dropped": 1, "secret"').replace('"owner_id"', '"keeper_id"')
        elif "_guests" in row:
            older[at] = row.replace('"owner_id"', '"person_id"')
    newest = json.loads(header)["migration"]
    path.write_bytes(gzip.compress("\n".join([header.replace(newest, "9001_then"), *older]).encode()))

    folder = shutil.copytree(TESTS.parent / "rosters/migrations", tmp_path / "longer_history")
    there = [f"migrations.{kind}({model}{now!r}, {then!r})" for kind, model, now, then in NAMES]
    back = [f"migrations.{kind}({model}{then!r}, {now!r})" for kind, model, now, then in NAMES[::-1]]
    there.append("migrations.AddField('storedroster', 'dropped', models.IntegerField(default=0))")
    back.append("migrations.RemoveField('storedroster', 'dropped')")
    (folder / "9001_then.py").write_text(STEP.format(newest, ", ".join(there)))
    (folder / "9002_now.py").write_text(STEP.format("9001_then", ", ".join(back)))
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"rosters": "longer_history"}

    read_backup(path, overwrite=True)
    again = StoredRoster.objects.get()
    assert (again.key, again.owner_id, list(again.members.all())) == (
        stored.key,
        stored.owner_id,
        [Owner.objects.get()],
    )
