import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Cast, Concat


def name_places(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    maps = apps.get_model("combat", "Battlefield").objects.using(editor.connection.alias)
    place = Concat(models.Value("fight"), Cast("fight", models.CharField()))
    maps.filter(fight__isnull=False).update(place=place)


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0003_whispers"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="encounter",
            options={"ordering": ("position", "pk")},
        ),
        migrations.AddField(
            model_name="appearance",
            name="place",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="appearance",
            name="plan",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="battlefield",
            name="place",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="encounter",
            name="backdrop",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="combat.mappicture",
            ),
        ),
        migrations.AddField(
            model_name="encounter",
            name="position",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="props",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.RunPython(name_places),
        migrations.RemoveField(
            model_name="battlefield",
            name="fight",
        ),
    ]
