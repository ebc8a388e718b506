from django.apps import AppConfig


class LabelsConfig(AppConfig):
    name = "labels"
    verbose_name = "Learn"

    def ready(self) -> None:
        from labels import drawing, study_settings  # noqa: F401
        from labels.exports import receivers  # noqa: F401
        from labels.reports import queueing  # noqa: F401
        from labels.rounds import queueing as round_queueing  # noqa: F401
