import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import characters.models.campaign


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
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=characters.models.campaign.new_key, editable=False, max_length=12
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "title",
                    models.CharField(
                        blank=True, max_length=80, verbose_name="title for the players"
                    ),
                ),
                (
                    "notes",
                    models.TextField(blank=True, max_length=10000, verbose_name="private notes"),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="characters.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveBigIntegerField()),
                ("fight", models.PositiveIntegerField()),
                ("reinforcement", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80)),
                ("title", models.CharField(blank=True, max_length=80)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="characters.campaign",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="appearances",
                        to="combat.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="EncounterFoe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(default=characters.models.campaign.new_key, max_length=12),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("record", models.JSONField(blank=True, default=dict)),
                ("notes", models.TextField(blank=True, max_length=10000)),
                ("orphaned", models.BooleanField(default=False)),
                (
                    "count",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(120),
                        ],
                        verbose_name="how many",
                    ),
                ),
                ("hidden", models.BooleanField(default=False, verbose_name="hidden")),
                ("group", models.CharField(blank=True, max_length=40, verbose_name="morale group")),
                ("leader", models.BooleanField(default=False, verbose_name="leader")),
                (
                    "block",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.statblock",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="foes",
                        to="combat.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="MapPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=characters.models.campaign.new_key,
                        editable=False,
                        max_length=12,
                        validators=[django.core.validators.RegexValidator("\\A[A-Za-z0-9_-]+\\Z")],
                    ),
                ),
                ("aspect", models.FloatField(default=1)),
                ("content", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="map_pictures",
                        to="characters.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Battlefield",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=characters.models.campaign.new_key,
                        editable=False,
                        max_length=12,
                        validators=[django.core.validators.RegexValidator("\\A[A-Za-z0-9_-]+\\Z")],
                    ),
                ),
                ("fight", models.PositiveIntegerField(blank=True, null=True)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("on", models.BooleanField(default=True)),
                ("contents", models.JSONField(blank=True, default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="battlefields",
                        to="characters.campaign",
                    ),
                ),
                (
                    "encounter",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="combat.encounter",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="combat.mappicture",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="SceneRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("values", models.JSONField(default=dict)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scene_rows",
                        to="combat.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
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
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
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
        ),
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="encounter_key"),
        ),
        migrations.AddConstraint(
            model_name="mappicture",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="picture_key"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("table", "version"), name="step_version"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                condition=models.Q(("request", ""), _negated=True),
                fields=("table", "request"),
                name="step_request",
            ),
        ),
    ]
