from django.urls import path

from tallyport.app.web.manage import destinations, hosts, schedules, sources

_OF_PARTNER = "manage/partners/<int:partner_id>/sources/"
_SOURCE = "manage/sources/<int:source_id>/"
_DESTINATION = "manage/destinations/<int:destination_id>/"

urlpatterns = [
    path(_OF_PARTNER, sources.of_partner, name="manage_sources"),
    path(f"{_OF_PARTNER}new/", sources.new_source, name="manage_new_source"),
    path(f"{_OF_PARTNER}runs/", schedules.preview, name="manage_next_runs"),
    path("manage/sources/", sources.overview, name="manage_all_sources"),
    path(_SOURCE, sources.source, name="manage_source"),
    path(f"{_SOURCE}act/", sources.act, name="manage_source_act"),
    path("manage/destinations/", destinations.destinations, name="manage_destinations"),
    path("manage/destinations/new/", destinations.new_destination, name="manage_new_destination"),
    path(_DESTINATION, destinations.destination, name="manage_destination"),
    path(f"{_DESTINATION}act/", destinations.act, name="manage_destination_act"),
    path("manage/hosts/", hosts.hosts, name="manage_hosts"),
]
