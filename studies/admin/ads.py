from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from unfold.admin import ModelAdmin

from adjury.errors import InputError
from adjury.pages import admin_page
from studies.ads.editing import change_ads, delete_ads
from studies.ads.forms import ChangeAdsForm
from studies.ads.pages import upload
from studies.ads.panels import AD_PANELS
from studies.models import Ad, Tag


class KindFilter(admin.SimpleListFilter):
    title = parameter_name = "kind"
    KINDS: dict[str, tuple[str, dict[str, bool]]] = {
        "audio": ("Audio", {"media__is_video": False, "is_gold": False}),
        "video": ("Video", {"media__is_video": True, "is_gold": False}),
        "gold": ("Gold", {"is_gold": True}),
        "simulated": ("Simulated", {"simulated": True}),
        "unheard": ("Without a file", {"media__isnull": True}),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, label) for name, (label, _) in self.KINDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Ad]) -> QuerySet[Ad]:
        _, conditions = self.KINDS.get(self.value() or "", ("", {}))
        return queryset.filter(**conditions)


@admin.register(Ad)
class AdAdmin(ModelAdmin):
    list_display = ["ad", "category", "advertiser", "tagged", "length"]
    list_display_links = None
    list_filter = [KindFilter, "category", "tags"]
    list_per_page = 50
    list_before_template = "studies/ads/list_heading.html"
    change_form_outer_before_template = "studies/ads/ad_heading.html"
    change_form_outer_after_template = "studies/ads/ad_panels.html"
    search_fields = ["key", "title", "advertiser", "category"]
    autocomplete_fields = ["tags"]
    fields = ["key", "title", "category", "advertiser", "tags", "is_gold"]
    readonly_fields = ["key"]  # Logs and tables go by it.
    actions = ["change_selected"]

    class Media:
        css = {"all": ["studies/ads.css"]}
        js = ["studies/ads.js"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ad]:
        return super().get_queryset(request).select_related("media").prefetch_related("tags")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return upload(request)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["show_save_and_add_another"] = False  # Ads are uploaded, not typed in.
        context["panels"] = AD_PANELS
        return super().render_change_form(request, context, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Ad) -> None:
        delete_ads(Ad.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Ad]) -> None:
        delete_ads(queryset)

    @admin.display(ordering="key")
    def ad(self, ad: Ad) -> str:
        return render_to_string("studies/ads/ad.html", {"ad": ad})

    @admin.display(description="tags")
    def tagged(self, ad: Ad) -> str:
        return format_html_join(" ", '<span class="badge">{}</span>', ([t] for t in ad.tags.all()))

    @admin.display(ordering="media__duration")
    def length(self, ad: Ad) -> str | None:
        return f"{ad.media.duration:.1f} s" if ad.media else None

    @admin.action(description="Tag or categorise selected ads", permissions=["change"])
    def change_selected(self, request: HttpRequest, ads: QuerySet[Ad]) -> HttpResponse | None:
        form = ChangeAdsForm(request.POST if "confirmed" in request.POST else None)
        if form.is_valid():
            try:
                changed = change_ads(ads, **form.cleaned_data)
            except InputError as error:
                form.add_error(None, str(error))
            else:
                self.message_user(request, f"Changed {changed:,} ad{pluralize(changed)}.")
                return None
        title = f"Change {ads.count():,} ad{pluralize(ads.count())}"
        selected = request.POST.getlist("_selected_action")
        return admin_page(
            request, "studies/ads/change.html", title, Ad, form=form, selected=selected
        )


@admin.register(Tag)
class TagAdmin(ModelAdmin):
    list_display = ["name", "ad_count"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tag]:
        return super().get_queryset(request).annotate(ad_count=Count("ads")).order_by("name")

    @admin.display(description="ads", ordering="ad_count")
    def ad_count(self, tag: Any) -> int:
        return tag.ad_count
