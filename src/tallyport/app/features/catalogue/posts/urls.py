from django.urls import path

from tallyport.app.features.catalogue.posts import template_views, views

_POST = "posts/<int:post_id>/"

urlpatterns = [
    path("posts/", views.posts, name="posts"),
    path("posts/discard", views.discard_many, name="discard_posts"),
    path(_POST, views.post_page, name="post"),
    path(_POST + "check", views.check, name="check_post"),
    path(_POST + "text", views.text, name="post_text"),
    path(_POST + "picture.jpg", views.picture, name="post_picture"),
    path("manage/posts/", template_views.template, name="manage_posts"),
    path("manage/posts/preview", template_views.preview, name="manage_preview_post"),
]
