import django.db.models.deletion
from django.db import migrations, models

import characters.models.campaign


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_longer_fallout"),
        ("combat", "0005_handouts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Oracle",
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
                ("name", models.CharField(max_length=80)),
                ("source", models.TextField(blank=True, max_length=100000)),
                ("chosen_die", models.CharField(blank=True, max_length=60)),
                ("die", models.CharField(blank=True, max_length=60)),
                ("by_column", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="oracles",
                        to="characters.campaign",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="oracles",
                        to="combat.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="oracle_key")
                ],
            },
        ),
    ]
