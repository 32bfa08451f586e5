import characters.models.campaign
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="characters.campaign",
                    ),
                ),
                ("version", models.PositiveBigIntegerField(default=0)),
                (
                    "epoch",
                    models.CharField(default=characters.models.campaign.new_key, max_length=12),
                ),
                ("head", models.PositiveBigIntegerField(default=0)),
                ("prompts", models.JSONField(default=dict)),
                ("redo", models.JSONField(default=list)),
                ("kept", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveBigIntegerField()),
                ("parent", models.PositiveBigIntegerField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("author", models.CharField(blank=True, max_length=150)),
                ("request", models.CharField(blank=True, max_length=100)),
                ("verb", models.CharField(max_length=40)),
                ("command", models.JSONField(default=dict)),
                ("dice", models.JSONField(default=dict)),
                ("events", models.JSONField(default=list)),
                ("snapshot", models.BinaryField(null=True)),
                ("stop", models.PositiveBigIntegerField(default=0)),
                ("stop_verb", models.CharField(blank=True, max_length=40)),
                ("undone", models.BooleanField(default=False)),
                ("fight", models.PositiveIntegerField(default=0)),
                ("round", models.PositiveIntegerField(default=0)),
                ("logged", models.BooleanField(default=False)),
                ("public", models.BooleanField(default=False)),
                ("whisper", models.CharField(blank=True, max_length=12)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="combat.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "version"), name="step_version"),
                    models.UniqueConstraint(
                        condition=models.Q(("request", ""), _negated=True),
                        fields=("table", "request"),
                        name="step_request",
                    ),
                ],
            },
        ),
    ]
