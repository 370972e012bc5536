from django.urls import path

from tallyport.app.features.catalogue import change_views, views

urlpatterns = [
    path("tours/", views.tours, name="tours"),
    path("tours/<int:record_id>/", views.tour, name="tour"),
    path("tours/<int:record_id>/news", views.tell, name="tour_news"),
    path("changes/", change_views.changes, name="changes"),
]
