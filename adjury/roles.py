"""The two roles. Their permissions are set afresh after every migration."""

from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

APPS = ["adjury", "studies", "labels", "modeling", "keyword_lists", "sequences"]
# Panels list people by name.
HIDDEN_FROM_ANALYSTS = ["view_panel", "view_member"]


def create_roles(app_config: AppConfig, using: str, **_: Any) -> None:
    for label in APPS:
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
    everything = Permission.objects.filter(content_type__app_label__in=APPS)
    reading = everything.filter(codename__startswith="view_")
    roles = {
        "Researcher": everything,
        "Analyst": reading.exclude(codename__in=HIDDEN_FROM_ANALYSTS),
    }
    for name, permissions in roles.items():
        Group.objects.get_or_create(name=name)[0].permissions.set(permissions)
