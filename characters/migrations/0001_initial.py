import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import characters.models.campaign
import characters.models.statblock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StatBlock",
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
                ("notes", models.TextField(blank=True, max_length=10000, verbose_name="notes")),
                ("is_character", models.BooleanField(default=False, editable=False)),
                ("in_party", models.BooleanField(default=False, verbose_name="in the party")),
                ("retired", models.BooleanField(default=False, verbose_name="retired")),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Seat",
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
                        unique=True,
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=characters.models.campaign.new_secret, editable=False, max_length=40
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("real_dice", models.BooleanField(default=False, verbose_name="rolls real dice")),
                ("removed", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Campaign",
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
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "rules",
                    models.CharField(
                        choices=characters.models.campaign.rule_choices,
                        max_length=20,
                        verbose_name="rules",
                    ),
                ),
                (
                    "invite_secret",
                    models.CharField(
                        default=characters.models.campaign.new_secret, max_length=40, unique=True
                    ),
                ),
                (
                    "watch_secret",
                    models.CharField(
                        default=characters.models.campaign.new_secret, max_length=40, unique=True
                    ),
                ),
                ("closed", models.BooleanField(default=False, verbose_name="closed to newcomers")),
                ("archived", models.BooleanField(default=False, verbose_name="archived")),
                (
                    "real_dice",
                    models.BooleanField(default=False, verbose_name="everyone rolls real dice"),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "gms",
                    models.ManyToManyField(related_name="campaigns", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign",
                "verbose_name_plural": "campaigns",
                "ordering": ("name", "pk"),
            },
        ),
        migrations.CreateModel(
            name="LiminalBlock",
            fields=[
                (
                    "statblock_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="characters.statblock",
                    ),
                ),
                (
                    "hp",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="Hit protection. Damage and stress come off it first.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="HP",
                    ),
                ),
                (
                    "max_hp",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty to use the current value.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="maximum HP",
                    ),
                ),
                (
                    "armour",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Taken off all damage.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="Armour",
                    ),
                ),
                (
                    "stability",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Taken off all stress.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="Stability",
                    ),
                ),
                (
                    "strength",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="Damage beyond HP comes off it.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="STR",
                    ),
                ),
                (
                    "max_strength",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty to use the current value.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="maximum STR",
                    ),
                ),
                (
                    "dexterity",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="Saved to act in the first round, and to retreat.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="DEX",
                    ),
                ),
                (
                    "max_dexterity",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty to use the current value.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="maximum DEX",
                    ),
                ),
                (
                    "control",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="Stress beyond HP comes off it. Written as 0, it ignores stress and morale.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="CTRL",
                    ),
                ),
                (
                    "max_control",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty to use the current value.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="maximum CTRL",
                    ),
                ),
                (
                    "detachment",
                    models.BooleanField(
                        default=False,
                        help_text="A large group that fights as one.",
                        verbose_name="detachment",
                    ),
                ),
                (
                    "fearless",
                    models.BooleanField(
                        default=False, help_text="Never saves for morale.", verbose_name="fearless"
                    ),
                ),
                (
                    "critical",
                    models.BooleanField(
                        default=False,
                        help_text="Lasts until a week of care.",
                        verbose_name="critical damage",
                    ),
                ),
                (
                    "deprived",
                    models.BooleanField(
                        default=False,
                        help_text="Recovers nothing from rest.",
                        verbose_name="deprived",
                    ),
                ),
                (
                    "fatigue",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Each fills a slot. With all ten slots filled, HP counts as 0.",
                        validators=[django.core.validators.MaxValueValidator(10)],
                        verbose_name="Fatigue",
                    ),
                ),
            ],
            options={
                "verbose_name": "Liminal Horror stat block",
                "verbose_name_plural": "Liminal Horror stat blocks",
            },
            bases=("characters.statblock",),
        ),
        migrations.CreateModel(
            name="NpqBlock",
            fields=[
                (
                    "statblock_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="characters.statblock",
                    ),
                ),
                (
                    "extra",
                    models.BooleanField(
                        default=False,
                        help_text="A minor foe. Only Endurance, threshold, pool, move and weapons count.",
                        verbose_name="extra",
                    ),
                ),
                (
                    "strength",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Strength",
                    ),
                ),
                (
                    "agility",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Agility",
                    ),
                ),
                (
                    "endurance",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Endurance",
                    ),
                ),
                (
                    "presence",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Presence",
                    ),
                ),
                (
                    "will",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Will",
                    ),
                ),
                (
                    "intelligence",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Intelligence",
                    ),
                ),
                (
                    "intuition",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Intuition",
                    ),
                ),
                (
                    "armour",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Adds to a threshold that is worked out.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="armour",
                    ),
                ),
                (
                    "mental_protection",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Adds to the roll to keep concentration.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="mental protection",
                    ),
                ),
                (
                    "threshold",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=None,
                        help_text="Leave empty to work it out from Endurance, Strength and armour.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="threshold",
                    ),
                ),
                (
                    "pool",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="An extra's effort each round. Others pick an approach.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="pool",
                    ),
                ),
                (
                    "move",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=None,
                        help_text="In metres. Leave empty for Agility + Athletics.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="move",
                    ),
                ),
                (
                    "wounds",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Boxes marked on the wound tree, or Endurance lost.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="wounds",
                    ),
                ),
            ],
            options={
                "verbose_name": "NPQ stat block",
                "verbose_name_plural": "NPQ stat blocks",
            },
            bases=("characters.statblock",),
        ),
        migrations.AddField(
            model_name="statblock",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="blocks",
                to="characters.campaign",
                verbose_name="campaign",
            ),
        ),
        migrations.AddField(
            model_name="statblock",
            name="seat",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="characters",
                to="characters.seat",
                verbose_name="player",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="characters.campaign",
            ),
        ),
        migrations.CreateModel(
            name="OneTimeLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("new-gm", "New Gm"),
                            ("reset", "Reset"),
                            ("sign-in", "Sign In"),
                            ("co-gm", "Co Gm"),
                            ("seat-back", "Seat Back"),
                            ("seat-move", "Seat Move"),
                        ],
                        max_length=10,
                    ),
                ),
                ("expires", models.DateTimeField(db_index=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FalloutEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="entry",
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=80, verbose_name="title")),
                ("text", models.CharField(blank=True, max_length=500, verbose_name="description")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fallout_entries",
                        to="characters.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "Fallout entry",
                "verbose_name_plural": "Fallout entries",
                "ordering": ("number",),
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="fallout_entry")
                ],
            },
        ),
        migrations.CreateModel(
            name="LiminalItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "bulky",
                    models.BooleanField(
                        default=False, help_text="Takes two slots.", verbose_name="bulky"
                    ),
                ),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="characters.liminalblock",
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
                "verbose_name_plural": "items",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LiminalFallout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Its number on the Fallout table.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="entry",
                    ),
                ),
                (
                    "story_only",
                    models.BooleanField(
                        default=False,
                        help_text="The entry's mechanic does not apply.",
                        verbose_name="story only",
                    ),
                ),
                (
                    "uses",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Set it to 0 to offer a spent effect again.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="times used",
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fallout",
                        to="characters.liminalblock",
                    ),
                ),
            ],
            options={
                "verbose_name": "Fallout",
                "verbose_name_plural": "Fallout taken",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LiminalAttack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "dice",
                    models.CharField(
                        default="d6",
                        help_text="Such as d8 or d6+1. With two weapons, d6+d6, only the higher die counts.",
                        max_length=60,
                        validators=[characters.models.statblock.validate_dice],
                        verbose_name="dice",
                    ),
                ),
                (
                    "stress",
                    models.BooleanField(
                        default=False,
                        help_text="Meets Stability and CTRL, not Armour and STR.",
                        verbose_name="stress",
                    ),
                ),
                (
                    "blast",
                    models.BooleanField(
                        default=False,
                        help_text="Rolled separately for everyone in the area.",
                        verbose_name="blast",
                    ),
                ),
                (
                    "ignores_armour",
                    models.BooleanField(default=False, verbose_name="ignores Armour"),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True,
                        help_text="The log shows this when the victim fails the save.",
                        max_length=500,
                        verbose_name="on critical damage",
                    ),
                ),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attacks",
                        to="characters.liminalblock",
                    ),
                ),
            ],
            options={
                "verbose_name": "attack",
                "verbose_name_plural": "attacks",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LiminalCharacter",
            fields=[],
            options={
                "verbose_name": "Liminal Horror character",
                "verbose_name_plural": "Liminal Horror characters",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("characters.liminalblock",),
        ),
        migrations.CreateModel(
            name="LiminalCreature",
            fields=[],
            options={
                "verbose_name": "Liminal Horror creature",
                "verbose_name_plural": "Liminal Horror creatures",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("characters.liminalblock",),
        ),
        migrations.CreateModel(
            name="NpqWeapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "damage",
                    models.CharField(
                        default="d6",
                        help_text="Dice to add up, such as d8 or 2d6+1.",
                        max_length=30,
                        validators=[characters.models.statblock.validate_dice],
                        verbose_name="damage",
                    ),
                ),
                (
                    "skill",
                    models.CharField(
                        blank=True,
                        default="",
                        help_text="Using it outside your approach costs 1 more effort. Leave empty to always fit.",
                        max_length=40,
                        verbose_name="skill",
                    ),
                ),
                ("ranged", models.BooleanField(default=False, verbose_name="ranged")),
                (
                    "resistance",
                    models.PositiveSmallIntegerField(
                        default=13,
                        help_text="Replaces the threshold in a reflex parry.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="resistance",
                    ),
                ),
                (
                    "cracks",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(6),
                        ],
                        verbose_name="cracks",
                    ),
                ),
                ("broken", models.BooleanField(default=False, verbose_name="broken")),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="weapons",
                        to="characters.npqblock",
                    ),
                ),
            ],
            options={
                "verbose_name": "weapon",
                "verbose_name_plural": "weapons",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="NpqSpell",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "level",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Its cost in effort.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="level",
                    ),
                ),
                (
                    "skill",
                    models.CharField(
                        blank=True,
                        default="Magic",
                        help_text="Using it outside your approach costs 1 more effort. Leave empty to always fit.",
                        max_length=40,
                        verbose_name="skill",
                    ),
                ),
                (
                    "damage",
                    models.CharField(
                        blank=True,
                        default="",
                        help_text="Leave empty for a spell that does no damage.",
                        max_length=30,
                        validators=[characters.models.statblock.validate_dice],
                        verbose_name="damage",
                    ),
                ),
                (
                    "text",
                    models.CharField(blank=True, default="", max_length=500, verbose_name="effect"),
                ),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spells",
                        to="characters.npqblock",
                    ),
                ),
            ],
            options={
                "verbose_name": "spell",
                "verbose_name_plural": "spells",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="NpqSkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="Any name. The rules use Athletics, Mobility, Dodge and Brawl.",
                        max_length=40,
                        verbose_name="skill",
                    ),
                ),
                (
                    "score",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="score",
                    ),
                ),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="skills",
                        to="characters.npqblock",
                    ),
                ),
            ],
            options={
                "verbose_name": "skill",
                "verbose_name_plural": "skills",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="NpqItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "quantity",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="quantity",
                    ),
                ),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="characters.npqblock",
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
                "verbose_name_plural": "items",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="NpqCharacter",
            fields=[],
            options={
                "verbose_name": "NPQ character",
                "verbose_name_plural": "NPQ characters",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("characters.npqblock",),
        ),
        migrations.CreateModel(
            name="NpqCreature",
            fields=[],
            options={
                "verbose_name": "NPQ creature",
                "verbose_name_plural": "NPQ creatures",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("characters.npqblock",),
        ),
        migrations.AddIndex(
            model_name="statblock",
            index=models.Index(fields=["campaign", "is_character"], name="block_role"),
        ),
        migrations.AddConstraint(
            model_name="statblock",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="block_key"),
        ),
    ]
