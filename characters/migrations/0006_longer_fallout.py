from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_faces"),
    ]

    operations = [
        migrations.AlterField(
            model_name="falloutentry",
            name="text",
            field=models.CharField(blank=True, max_length=2000, verbose_name="description"),
        ),
    ]
