from django.db import migrations


def queue_the_search_for_duplicates(apps, _):
    """Among the ads that are here already. A worker's sweep sends the job."""
    if apps.get_model("studies", "Media").objects.exists():
        apps.get_model("adjury", "Job").objects.create(
            function="modeling.similarity.duplicates.find_duplicates",
            title="Look for near-duplicates",
            queue="slow",
        )
    replaced = {"set_name": "fingerprint", "version__lt": 3}
    apps.get_model("modeling", "StoredFeatures").objects.filter(**replaced).delete()


class Migration(migrations.Migration):
    dependencies = [("modeling", "0005_neighbours")]

    operations = [migrations.RunPython(queue_the_search_for_duplicates, migrations.RunPython.noop)]
