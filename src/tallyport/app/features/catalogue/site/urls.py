from django.urls import path, re_path

from tallyport.app.features.catalogue.site import machines, views

_ID = r"(?P<record_id>[0-9]{1,15})"

urlpatterns = [
    path("robots.txt", machines.robots, name="robots"),
    path("catalogue/", views.tours, name="catalogue"),
    path("catalogue/feed.json", machines.feed, name="catalogue_feed"),
    path("catalogue/sitemap.xml", machines.sitemap, name="catalogue_sitemap"),
    re_path(rf"^catalogue/tours/{_ID}(?:-[^/]*)?/?$", views.tour, name="catalogue_tour"),
    re_path(rf"^catalogue/photos/{_ID}-\w+\.jpg$", machines.photo, name="catalogue_photo"),
    re_path(r"^catalogue/logo/\w+\.png$", machines.logo, name="catalogue_logo"),
    re_path(r"^catalogue/.", views.nowhere, name="catalogue_nowhere"),
]
