from django.urls import path

from studies.pages import actions, decisions, overview, people

urlpatterns = [
    path("<int:pk>/", overview.overview, name="study-overview"),
    path("<int:pk>/ads/", overview.ads, name="study-ads"),
    path("<int:pk>/checks/", overview.checks, name="study-checks"),
    path("<int:pk>/do/<slug:action>/", actions.act, name="study-action"),
    path("<int:pk>/top-up/", decisions.top_up, name="study-top-up"),
    path("<int:pk>/void/", decisions.void_check, name="study-void"),
    path("<int:pk>/participants/", people.participants, name="study-participants"),
    path("<int:pk>/pay/", people.pay, name="study-pay"),
    path("previews/<int:job_id>/", actions.preview, name="study-preview"),
    path("entries/<int:pk>/withdraw/", decisions.withdraw_ad, name="entry-withdraw"),
    path("participants/<int:pk>/", people.participant, name="participant"),
    path("participants/<int:pk>/erase/", decisions.erase, name="participant-erase"),
    path("recordings/<int:pk>/", people.recording, name="recording"),
    path("participations/<int:pk>/overrule/", decisions.overrule, name="participation-overrule"),
]
