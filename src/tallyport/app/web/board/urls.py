from django.urls import path

from tallyport.app.web.board import card, columns, files, notices, overview

urlpatterns = [
    path("", columns.board, name="board"),
    path("cards/", columns.card_list, name="card_list"),
    path("cards/new/", card.new_card, name="new_card"),
    path("cards/<int:card_id>/", card.show, name="card"),
    path("cards/<int:card_id>/change/", card.change, name="change_card"),
    path("cards/<int:card_id>/files/", files.add_to_card, name="add_files"),
    path("upload/", files.upload_page, name="upload"),
    path("files/<int:file_id>/retry/", files.retry_file, name="retry_file"),
    path("files/<int:file_id>/original", files.original, name="original"),
    path("notices/", notices.notices, name="notices"),
    path("notices/alerts/", notices.alert_ribbon, name="alert_ribbon"),
    path("overview/", overview.overview_page, name="overview"),
]
