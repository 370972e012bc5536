import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0002_models"),
    ]

    operations = [
        migrations.CreateModel(
            name="Archive",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sha256", models.CharField(db_index=True, max_length=64)),
                ("members", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asked_by", models.TextField()),
                ("asked_at", models.DateTimeField()),
                ("abandons_copies", models.BooleanField(default=False)),
                ("done_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(unique=True)),
                ("finished_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Pin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("partner", models.CharField(blank=True, max_length=100)),
                ("until", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Retention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("days", models.PositiveIntegerField(null=True)),
                ("applied_on", models.DateField(null=True)),
                ("applied_before", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="StageTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.CharField(max_length=20)),
                ("outcome", models.CharField(max_length=10)),
                ("bucket", models.PositiveSmallIntegerField()),
                ("jobs", models.PositiveBigIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="WorkerBeat",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("host", models.TextField()),
                ("pid", models.PositiveIntegerField()),
                ("capacity", models.PositiveSmallIntegerField()),
                ("session", models.TextField(default="")),
                ("setup", models.JSONField(default=dict)),
                (
                    "started_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                (
                    "beat_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="consultation",
            name="consultation_state_known",
        ),
        migrations.RemoveField(
            model_name="outbox",
            name="held_until",
        ),
        migrations.RemoveField(
            model_name="outbox",
            name="holder",
        ),
        migrations.AddField(
            model_name="consultation",
            name="traits",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="delivery",
            name="awaited_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="modelcall",
            name="session",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="submission",
            name="is_finished",
            field=models.BooleanField(default=True),
        ),
        migrations.AddIndex(
            model_name="file",
            index=models.Index(fields=["state", "delivery", "id"], name="files_in_line"),
        ),
        migrations.AddConstraint(
            model_name="consultation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("state__in", ["ahead", "answered", "failed", "postponed", "ready", "wanted"])
                ),
                name="consultation_state_known",
            ),
        ),
        migrations.AddField(
            model_name="archive",
            name="partner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="archives",
                to="store.partner",
            ),
        ),
        migrations.AddField(
            model_name="erasure",
            name="partner",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="erasure",
                to="store.partner",
            ),
        ),
        migrations.AddConstraint(
            model_name="pin",
            constraint=models.UniqueConstraint(fields=("key", "partner"), name="one_pin"),
        ),
        migrations.AddConstraint(
            model_name="stagetally",
            constraint=models.UniqueConstraint(
                fields=("stage", "outcome", "bucket"), name="one_tally"
            ),
        ),
        migrations.AddConstraint(
            model_name="archive",
            constraint=models.UniqueConstraint(fields=("partner", "sha256"), name="one_archive"),
        ),
    ]
