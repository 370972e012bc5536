from django.urls import path

from tallyport.app.features.catalogue.manage import views

urlpatterns = [
    path("manage/website/", views.website, name="manage_website"),
    path("manage/markup/", views.markups, name="manage_markups"),
    path("manage/markup/<int:partner_id>/", views.markup, name="manage_markup"),
    path("tours/<int:record_id>/listing", views.photo_panel, name="tour_listing"),
    path("tours/<int:record_id>/photo", views.change_photo, name="tour_photo"),
]
