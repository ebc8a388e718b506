from django.apps import AppConfig


class SequencesConfig(AppConfig):
    name = "modeling.sequences"
    verbose_name = "Learn"
