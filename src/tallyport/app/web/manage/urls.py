from django.urls import path

from tallyport.app.web.manage import (
    calendars,
    erasing,
    imports,
    layouts,
    outbox,
    partner_packs,
    partners,
    phases,
    send,
    tokens,
    users,
)

_USER = "manage/users/<int:user_id>/"
_PARTNER = "manage/partners/<int:partner_id>/"

urlpatterns = [
    path("manage/", users.start, name="manage"),
    path("manage/users/", users.users, name="manage_users"),
    path("manage/users/new/", users.new_user, name="manage_new_user"),
    path(_USER, users.user, name="manage_user"),
    path(f"{_USER}disable/", users.disable, name="manage_disable"),
    path(f"{_USER}enable/", users.enable, name="manage_enable"),
    path(f"{_USER}link/", users.link, name="manage_sign_in_link"),
    path("manage/partners/", partners.partners, name="manage_partners"),
    path("manage/partners/new/", partners.new_partner, name="manage_new_partner"),
    path(_PARTNER, partners.partner, name="manage_partner"),
    path("manage/erasures/<int:partner_id>/", erasing.erase_partner, name="manage_erase_partner"),
    path(f"{_PARTNER}<str:pack>/", partner_packs.partner_pack, name="manage_partner_pack"),
    path(f"{_PARTNER}<str:pack>/links/", partner_packs.new_link, name="manage_new_link"),
    path(f"{_PARTNER}<str:pack>/layouts/", layouts.load, name="manage_load_layout"),
    path(
        "manage/links/<int:link_id>/revoke/", partner_packs.revoke_link, name="manage_revoke_link"
    ),
    path("manage/layouts/<int:layout_id>/", layouts.download, name="manage_layout"),
    path("manage/layouts/<int:layout_id>/forget/", layouts.forget, name="manage_forget_layout"),
    path("manage/phases/", phases.first_pack, name="manage_first_pack"),
    path("manage/phases/<str:pack>/", phases.phases, name="manage_phases"),
    path("manage/office/", calendars.office, name="manage_office"),
    path("manage/subdivisions/", calendars.subdivisions, name="manage_subdivisions"),
    path(
        "manage/destinations/<int:destination_id>/retry/", outbox.retry, name="manage_outbox_retry"
    ),
    path("manage/import/", imports.choose_file, name="manage_import"),
    path("manage/import/match/", imports.match, name="manage_import_match"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("send/<str:secret>/", send.send, name="send"),
]
