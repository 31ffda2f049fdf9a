import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import rosters.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=rosters.models.public_id, max_length=16, primary_key=True, serialize=False
                    ),
                ),
                ("key", models.CharField(default=rosters.models.secret_key, max_length=32)),
                ("name", models.CharField(max_length=120)),
                ("game", models.CharField(max_length=120)),
                ("limit", models.PositiveIntegerField()),
                ("lists_shown", models.BooleanField(default=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("hour", models.PositiveIntegerField(db_index=True)),
                ("count", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Owner",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, null=True, unique=True)),
                (
                    "user",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FrozenCopy",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=rosters.models.public_id, max_length=16, primary_key=True, serialize=False
                    ),
                ),
                ("title", models.TextField()),
                ("sheet", models.TextField()),
                ("document", models.TextField()),
                ("text", models.TextField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="frozen",
                        to="rosters.owner",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EventEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("player", models.TextField()),
                ("card_values", models.JSONField(default=list)),
                ("error", models.TextField(blank=True)),
                ("source", models.TextField(blank=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="rosters.event"
                    ),
                ),
                (
                    "copy",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="rosters.frozencopy"
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="rosters.owner",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="organisers",
            field=models.ManyToManyField(related_name="events", to="rosters.owner"),
        ),
        migrations.AddField(
            model_name="event",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="own_events", to="rosters.owner"
            ),
        ),
        migrations.CreateModel(
            name="StoredRoster",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=rosters.models.public_id, max_length=16, primary_key=True, serialize=False
                    ),
                ),
                ("key", models.CharField(default=rosters.models.secret_key, max_length=32)),
                ("version", models.PositiveIntegerField(default=1)),
                ("deleted", models.DateTimeField(null=True)),
                ("editors", models.ManyToManyField(related_name="rosters", to="rosters.owner")),
                (
                    "owner",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="owned", to="rosters.owner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("label", models.TextField()),
                ("made_by", models.TextField()),
                ("document", models.TextField()),
                ("receipt", models.TextField()),
                ("token", models.CharField(blank=True, max_length=32)),
                ("undo", models.PositiveIntegerField(null=True)),
                ("redo", models.PositiveIntegerField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "roster",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="rosters.storedroster",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedCard",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=120)),
                ("faction", models.CharField(max_length=120)),
                ("model", models.TextField()),
                ("document", models.TextField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="rosters.owner"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "game", "faction", "model"), name="one_card_per_model")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="storedroster",
            index=models.Index(condition=models.Q(("deleted__isnull", False)), fields=["deleted"], name="in_the_bin"),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("roster", "number"), name="one_revision_per_number"),
        ),
    ]
