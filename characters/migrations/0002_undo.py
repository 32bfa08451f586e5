from django.apps.registry import Apps
from django.db import migrations, models

NAMED = ("liminalattack", "liminalitem", "npqskill", "npqweapon", "npqspell", "npqitem")


def identify_rows(apps: Apps, schema_editor: object) -> None:
    """By name, as the rules do when they read an older snapshot."""
    for model in NAMED:
        rows = apps.get_model("characters", model).objects.filter(block__is_character=True)
        rows.update(row_id=models.F("name"))


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        *(
            migrations.AddField(
                model_name=model,
                name="row_id",
                field=models.CharField(blank=True, editable=False, max_length=84),
            )
            for model in (*NAMED, "liminalfallout")
        ),
        migrations.AddField(
            model_name="statblock",
            name="fresh",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.RunPython(identify_rows, migrations.RunPython.noop),
    ]
