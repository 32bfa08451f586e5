from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="lasting",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="asides",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="table",
            name="intents",
            field=models.JSONField(default=dict),
        ),
    ]
