from django.urls import path

from tallyport.app.web.digests import archive, teams

_TEAM = "manage/digests/<int:team_id>/"

urlpatterns = [
    path("digests/", archive.digests, name="digests"),
    path("digests/<int:digest_id>/", archive.digest, name="digest"),
    path("manage/digests/", teams.team_list, name="manage_digests"),
    path("manage/digests/new/", teams.edit, name="manage_new_team"),
    path("manage/digests/test/", teams.test, name="manage_test_office_digest"),
    path("manage/digests/again/<int:digest_id>/", archive.again, name="manage_mail_again"),
    path(_TEAM, teams.edit, name="manage_team"),
    path(f"{_TEAM}test/", teams.test, name="manage_test_digest"),
    path(f"{_TEAM}remove/", teams.remove, name="manage_remove_team"),
]
