from django.apps import AppConfig


class KeywordListsConfig(AppConfig):
    name = "modeling.keyword_lists"
    verbose_name = "Learn"

    def ready(self) -> None:
        from modeling.keyword_lists import queueing  # noqa: F401
