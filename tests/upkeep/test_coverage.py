"""A new model has to say what erasing a partner does to it."""

# Removal.carry_out removes these with the last file that has them.
WITH_THEIR_FILES = {"Reading", "Consultation"}
OF_THE_OFFICE = {
    *("Office", "Website", "PostTemplate", "Destination", "Outbox", "DigestMail", "Retention"),
    *("ApiToken", "SignInLink", "SigningKey", "ModelBudget", "ModelDay", "Erasure"),
    *("WorkerBeat", "StageTally", "Night"),
}
"""They hold nothing that a partner sent."""


def test_every_model_is_erased_or_holds_nothing_of_a_partner(site):
    from django.apps import apps
    from django.db.models import SET_NULL

    from tallyport.app.store.models import Partner
    from tallyport.app.upkeep.erasing.mentions import MENTIONS
    from tallyport.app.upkeep.erasing.removal import references_to

    reached = [Partner]
    for model in reached:
        found = {one.related_model for one in references_to(model) if one.on_delete is not SET_NULL}
        reached += found.difference(reached)
    others = set(apps.get_app_config("store").get_models()).difference(reached, MENTIONS)
    assert {model.__name__ for model in others} == WITH_THEIR_FILES | OF_THE_OFFICE


def test_an_admin_asks_on_the_partners_page(site):
    from tests.web.documents import send, versions
    from tests.web.managing import undone_afterwards

    send(site, "Item: Tea\nPrice: 5")
    admin, partner = site.client(site.person("admin", everywhere=True)), site.partner
    page, action = f"/manage/partners/{partner.pk}/", f"/manage/erasures/{partner.pk}/"
    with undone_afterwards():
        admin.post(action, {"confirm": "yes"})
        assert action in admin.get(page).text
        assert len(versions(site, "published")) == 1
        admin.post(action, {"confirm": partner.slug})
        assert "It is being erased" in admin.get(page).text
        assert len(versions(site, "withdrawn")) == 1
