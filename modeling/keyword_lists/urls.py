from django.urls import path

from modeling.keyword_lists import pages

LISTS = "admin/keyword_lists/trainedlist"

urlpatterns = [
    path(f"{LISTS}/add/", pages.new_list, name="keyword-list-new"),
    path(f"{LISTS}/<int:pk>/change/", pages.list_page, name="keyword-list"),
    path(f"{LISTS}/<int:pk>/keywords.<slug:kind>", pages.download, name="keyword-list-download"),
]
