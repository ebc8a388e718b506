from django.apps import AppConfig


class ModelingConfig(AppConfig):
    name = "modeling"
    verbose_name = "Learn"

    def ready(self) -> None:
        from labels.exports import hooks
        from labels.panels import LABEL_SET_PANELS
        from modeling import receivers  # noqa: F401
        from modeling.comments import queueing  # noqa: F401
        from studies.ads.panels import AD_PANELS

        hooks.duplicate_marker = "modeling.similarity.duplicates.mark_duplicates"
        hooks.feature_source = "modeling.feature_store.feature_frames"
        LABEL_SET_PANELS.append("modeling/label_set_panel.html")
        AD_PANELS.append("modeling/similarity/ad_panel.html")
