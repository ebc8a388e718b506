from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse


class Link(NamedTuple):
    title: str
    icon: str
    url_name: str
    permission: str


SIDEBAR = {
    "Collect": [
        Link("Home", "home", "admin:index", "studies.view_study"),
        Link("Ads", "library_music", "admin:studies_ad_changelist", "studies.view_ad"),
        Link("Studies", "science", "admin:studies_study_changelist", "studies.view_study"),
        Link("Panels", "groups", "admin:studies_panel_changelist", "studies.view_panel"),
    ],
    "Learn": [
        Link("Label sets", "sell", "admin:labels_labelset_changelist", "labels.view_labelset"),
        Link("Import a table", "upload_file", "table-upload", "labels.add_upload"),
        Link(
            "Models",
            "neurology",
            "admin:modeling_trainedmodel_changelist",
            "modeling.view_trainedmodel",
        ),
        Link("Check an ad", "fact_check", "ad-check", "modeling.view_adcheck"),
        Link(
            "Sequences", "queue_music", "admin:sequences_lineup_changelist", "sequences.view_lineup"
        ),
        Link(
            "Keyword lists",
            "record_voice_over",
            "admin:keyword_lists_trainedlist_changelist",
            "keyword_lists.view_trainedlist",
        ),
    ],
    "Installation": [
        Link("Jobs", "pending_actions", "admin:adjury_job_changelist", "adjury.view_job"),
        Link("API", "api", "api-token", "studies.view_study"),
        Link("Users", "person", "admin:auth_user_changelist", "auth.view_user"),
    ],
}


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    sections = []
    for title, links in SIDEBAR.items():
        items = [
            {"title": link.title, "icon": link.icon, "link": reverse(link.url_name)}
            for link in links
            if request.user.has_perm(link.permission)
        ]
        if items:
            sections.append({"title": title, "items": items})
    return sections
