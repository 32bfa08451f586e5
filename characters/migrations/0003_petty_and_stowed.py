from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_undo")]

    operations = [
        migrations.AddField(
            model_name="liminalitem",
            name="petty",
            field=models.BooleanField(
                default=False, help_text="Takes no slot.", verbose_name="petty"
            ),
        ),
        migrations.AddField(
            model_name="liminalitem",
            name="stowed",
            field=models.BooleanField(
                default=False,
                help_text="Left in a vehicle or a stash, so takes no slot.",
                verbose_name="stowed",
            ),
        ),
    ]
