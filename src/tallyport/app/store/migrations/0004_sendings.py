from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0003_reports"),
    ]

    operations = [
        migrations.AddField(
            model_name="file",
            name="sending",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
