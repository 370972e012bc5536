import io
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone
from PIL import Image

from tests.web.documents import versions
from tests.web.managing import fill, form_with, undone_afterwards
from tests.web.mornings import at, draft, posts_of, publish


@pytest.fixture
def agency(site, monkeypatch):
    """With a markup of 10%, and no tours but this test's."""
    from tallyport.app.store.models import Office, Record, Website

    monkeypatch.setenv("TALLYPORT_URL", "https://trips.example.org")
    with undone_afterwards():
        Record.objects.update(published=None)
        for model in (Office, Website):
            model.objects.all().delete()
        Website.objects.create(settings={"name": "Harbour Travel", "phone": "+63 2 5550 0100"})
        mark_up(site, 10)
        site.reviewer = site.client("data_team")
        yield site


def mark_up(site, percent):
    from tallyport.app.store.models import Terms

    settings = {"settings": {"percent": str(percent)}}
    Terms.objects.update_or_create(partner=site.partner, defaults=settings)


def post(site, kind="new", network="facebook"):
    (only,) = posts_of(site.partner, kind=kind, network=network)
    return only


def tell(site, what, *arguments, **options):
    from tallyport.app.features.catalogue import news

    version = versions(site, "published")[0]
    work = at(timezone.now())
    getattr(news, what)(version, *arguments, **options, revision=version.revision, work=work)


def act(site, one, do, **fields):
    path = f"/posts/{one.pk}/"
    shown = form_with(site.reviewer.get(path), "revision")
    return site.reviewer.post(path, {"text": one.text} | shown | {"do": do, **fields})


def copied(site, one):
    """The text, if both it and the picture are given out."""
    text, picture = (
        site.reviewer.get(f"/posts/{one.pk}/{part}") for part in ("text", "picture.jpg?download")
    )
    assert text.status_code == picture.status_code
    return text.text if text.status_code == 200 else None


def test_a_new_tour_gets_one_draft_a_network_with_its_public_price(agency):
    publish(agency)
    draft()
    draft()
    facebook, instagram = posts_of(agency.partner)
    for one in (facebook, instagram):
        assert "From ₱38,280 per person\nPlus Travel tax P1,620" in one.text
        assert "34,800" not in one.text and "{" not in one.text and "\n\n\n" not in one.text
        assert not agency.reviewer.get(f"/posts/{one.pk}/").context["standing"].flags
    assert "https://trips.example.org/catalogue/tours/" in facebook.text
    assert "http" not in instagram.text and "#SouthKorea" in instagram.text
    assert copied(agency, facebook) is None
    act(agency, facebook, "approve")
    assert copied(agency, facebook) == facebook.text


def test_a_drop_is_from_one_public_price_to_another(agency):
    publish(agency)
    draft()
    publish(agency, price="P32,000/pax")
    draft()
    draft()
    assert "Was ₱38,280\n💰 From ₱35,200 per person\nPlus" in post(agency, "price_drop").text
    assert "From ₱35,200" in post(agency).text

    tell(agency, "reprice", Decimal(33000))
    draft()
    over = post(agency, "price_drop")
    assert over.state == "lapsed" and "no longer on offer" in act(agency, over, "approve").text


def test_a_drop_on_one_date_names_that_date(agency):
    publish(agency)
    draft()
    tell(agency, "reprice_date", 1, Decimal(35000))
    draft()
    assert "19–23 Oct 2045\n\nWas ₱40,480\n💰 ₱38,500 per" in post(agency, "price_drop").text


def test_neither_a_correction_nor_a_markup_makes_or_swells_a_drop(agency):
    from tallyport.app.actions.review import approve

    version = publish(agency)
    draft()
    right = {"price_from": Decimal(33000)}
    approve(version, changes=right, waivers={}, reason="", work=at(timezone.now()))
    draft()
    mark_up(agency, 5)
    draft()
    assert not posts_of(agency.partner, kind="price_drop")
    assert "From ₱34,650" in post(agency).text

    mark_up(agency, 0)
    tell(agency, "reprice", Decimal(32000))
    draft()
    assert "Was ₱33,000\n💰 From ₱32,000" in post(agency, "price_drop").text


def test_a_held_price_suspends_the_posts_and_its_drop_follows_the_approval(agency):
    from tallyport.app.actions.review import approve

    publish(agency)
    draft()
    publish(agency, price="P14,800/pax")
    draft()
    assert not posts_of(agency.partner, kind="price_drop")
    assert "being confirmed" in act(agency, post(agency), "approve").text
    (held,) = versions(agency, "needs_review")
    approve(held, changes={}, waivers={}, reason="", work=at(timezone.now()))
    draft()
    assert "Was ₱38,280\n💰 From ₱16,280" in post(agency, "price_drop").text


def test_near_departures_come_once_a_date_a_few_a_day_and_never_sold_out(agency):
    def drafted(month, day):
        now = datetime(2045, month, day, tzinfo=UTC)
        draft(now)
        draft(now)
        today = posts_of(agency.partner, kind="departure", network="facebook", drafted_on=now)
        return [(one.title[:4], one.facts["start"][5:]) for one in today]

    for title in ("KOREA AUTUMN", "TAIPEI LIGHTS", "BALI SUNSETS", "DUBAI DUNES"):
        publish(agency, title=title)
    tell(agency, "mark_date", 0, sold_out=True)
    publish(agency, title="PARIS IN STYLE", dates="TRAVEL DATES\nOCT 04-08")
    assert drafted(9, 12) == []
    assert drafted(9, 14) == [("PARI", "10-04"), ("TAIP", "10-05"), ("BALI", "10-05")]
    assert drafted(9, 15) == [("DUBA", "10-05")]
    assert drafted(9, 27) == []
    assert drafted(9, 28) == [("KORE", "10-19"), ("TAIP", "10-19"), ("BALI", "10-19")]
    assert {one.state for one in posts_of(agency.partner, kind="new")} == {"lapsed"}


def test_an_edit_is_never_overwritten_but_goes_out_of_date(agency):
    publish(agency)
    draft()
    mine = post(agency).text.replace("New tour", "Our favourite")
    act(agency, post(agency), "approve", text=mine)
    act(agency, post(agency, network="instagram"), "save", text="AUTUMN IN KOREA, so good")
    tell(agency, "reprice", Decimal(36000))
    assert copied(agency, post(agency)) is None
    draft()
    assert [one.text for one in posts_of(agency.partner)] == [mine, "AUTUMN IN KOREA, so good"]
    assert (
        "<del>From ₱38,280 per person</del>"
        in agency.reviewer.get(f"/posts/{post(agency).pk}/").text
    )
    assert "“₱38,280” matches nothing" in act(agency, post(agency), "approve").text

    act(agency, post(agency), "approve", text=mine.replace("38,280", "39,600"))
    assert "₱39,600" in copied(agency, post(agency))
    act(agency, post(agency), "rewrite")
    assert (post(agency).state, post(agency).edited_by) == ("draft", "")


def test_a_page_that_is_stale_decides_nothing_and_loses_no_typing(agency):
    publish(agency)
    draft()
    path = f"/posts/{post(agency).pk}/"
    shown = form_with(agency.reviewer.get(path), "revision") | {"once": "", "do": "approve"}
    tell(agency, "reprice", Decimal(36000))
    assert "39,600" in agency.reviewer.post(path, shown).context["text"]
    assert agency.reviewer.post(path, shown | {"text": "Mine"}).context["text"] == "Mine"
    assert post(agency).state == "draft"


def test_a_tour_that_came_down_cannot_be_approved_or_copied(agency):
    publish(agency)
    draft()
    facebook, instagram = posts_of(agency.partner)
    act(agency, facebook, "approve")
    tell(agency, "withdraw")
    assert "KOREA" not in agency.reviewer.get("/posts/").text
    assert copied(agency, facebook) is None
    assert "no longer on offer" in act(agency, instagram, "approve").text
    assert agency.reviewer.get(f"/posts/{facebook.pk}/picture.jpg").status_code == 404


def test_typed_figures_are_held_to_the_offer(agency):
    publish(agency)
    tell(agency, "mark_date", 2, sold_out=True)
    draft()
    one = post(agency, network="instagram")
    terms = " per person. Plus Travel tax P1,620"
    expected = {
        "P38,280 or PHP 40.480 on Oct 19-23, 5D4N, 5/10, #Korea2045" + terms: [],
        "Call +63 2 5550 0100 for the 5th of October": [],
        "Only ₱34,800, $38,280 or 38k" + terms: ["₱34,800", "$38,280", "38k"],
        "10% off, 4 days, 2 Nov, Oct 5-10, 7 seats": ["10%", "4 days", "2 Nov", "Oct 5-10", "7"],
        "₱38,280": ["fees Plus Travel tax P1,620", "basis per person"],
        "See www.example.org/9": ["link"],
    }
    for text, keys in expected.items():
        checked = agency.reviewer.post(f"/posts/{one.pk}/check", {"text": text})
        assert [flag.key for flag in checked.context["standing"].flags] == keys

    for text, refusal in {
        "7 seats": "flagged",
        "#a " * 6: "5 hashtags",
        "a" * 2201: "2200",
    }.items():
        assert refusal in act(agency, one, "approve", text=text).context["refusal"]
    act(agency, one, "approve", text="7 seats", seen="7")
    assert copied(agency, one) == "7 seats"


def test_templates_take_placeholders_only_and_drafts_follow_them(agency):
    from tallyport.app.features.catalogue.posts.templating import built_in_templates, mistakes_in

    assert not [m for slot, text in built_in_templates().items() for m in mistakes_in(text, slot)]
    publish(agency)
    draft()
    admin = agency.client(agency.person("admin", everywhere=True))
    path = "/manage/posts/?network=instagram"
    for text, refusal in {
        "{title} from P9,999": "“P9,999” would go into every post",
        "{title} #only$99": "“$99”",
        "{title.__class__}": "is not a placeholder",
        "{{ title }}": "is not a placeholder",
        "{title} {price": "brace",
        "{title} {link}": "link cannot be opened",
        "{title} {hashtags} #a #b #c": "5 hashtags",
        "Hello": "needs {title}",
    }.items():
        assert refusal in fill(admin, path, text=text).context["refusal"]
    fill(admin, path, text="{title} by {agency}\nWas {old_price}\n{price}!")
    draft()
    assert post(agency, network="instagram").text == (
        "AUTUMN IN KOREA by Harbour Travel\nFrom ₱38,280 per person!\nPlus Travel tax P1,620"
    )


def test_posts_are_in_the_websites_language(agency):
    from tallyport.app.store.models import Website

    Website.objects.update(settings={"language": "pt-br"})
    publish(agency)
    draft()
    assert "Novo pacote" in post(agency).text and "38.280 por pessoa" in post(agency).text
    assert not agency.reviewer.get(f"/posts/{post(agency).pk}/").context["standing"].flags


def test_pictures_are_made_on_request_from_the_listings_photo(agency, monkeypatch):
    from django.core.files.base import ContentFile
    from django.core.files.storage import default_storage

    from tallyport.app.features.catalogue.posts import picture

    def shown(network):
        response = agency.reviewer.get(f"/posts/{post(agency, network=network).pk}/picture.jpg")
        return Image.open(io.BytesIO(response.content))

    cards, draw = [], picture.draw
    monkeypatch.setattr(
        picture, "draw", lambda card, **rest: cards.append(card) or draw(card, **rest)
    )
    publish(agency, title="KOREA IN PICTURES")
    draft()
    assert cards == []
    assert [shown(n).size for n in ("facebook", "instagram", "instagram")] == [
        (1200, 630),
        (1080, 1350),
        (1080, 1350),
    ]
    assert [(card.amount, card.basis, card.agency) for card in cards] == 2 * [
        ("PHP\xa038,280", "per person", "Harbour Travel")
    ]
    red, listing = io.BytesIO(), post(agency).listing
    Image.new("RGB", (90, 60), "red").save(red, "JPEG")
    listing.photo = default_storage.save("photos/red.jpg", ContentFile(red.getvalue()))
    listing.save()
    assert shown("instagram").getpixel((100, 400)) == pytest.approx((255, 0, 0), abs=4)


def test_discarding_a_list_spares_what_was_edited_and_nothing_returns(agency):
    for title in ("KOREA AUTUMN", "KOREA SPRING FLOWERS", "BALI SUNSETS"):
        publish(agency, title=title)
    draft()
    act(agency, posts_of(agency.partner)[0], "save", text="Mine")
    listed = agency.reviewer.get("/posts/?q=korea")
    agency.reviewer.post("/posts/discard", form_with(listed, "last"))
    mark_up(agency, 12)
    draft(timezone.now() + timedelta(1))
    states = [one.state for one in posts_of(agency.partner)]
    assert states == ["draft", *3 * ["discarded"], "draft", "draft"]


def test_actions_check_the_right_and_the_partner(agency):
    from tallyport.app.features.catalogue.posts import decisions
    from tallyport.app.store.models import Post
    from tallyport.core.access import Access, ForbiddenError, Right

    publish(agency)
    draft()
    one = post(agency)
    for access in (Access(frozenset({Right.SEE})), Access(frozenset(Right), frozenset({0}))):
        for action, arguments, options in (
            (decisions.edit, (one, "a"), {"revision": 0}),
            (decisions.approve, (one, "a"), {"revision": 0, "seen": []}),
            (decisions.rewrite, (one,), {"revision": 0}),
            (decisions.discard, (one,), {"revision": 0}),
            (decisions.discard_untouched, (Post.objects.all(),), {}),
            (decisions.release, (one,), {}),
            (decisions.save_template, (None, "a"), {"seen": ""}),
        ):
            with pytest.raises(ForbiddenError):
                action(*arguments, **options, work=at(timezone.now(), access=access))


def test_in_a_browser_a_person_previews_edits_approves_and_copies(site, visit):
    publish(site)
    draft()
    clipboard = ["clipboard-read", "clipboard-write"]
    page = visit(site.person("admin", everywhere=True), permissions=clipboard)
    page.goto("/manage/posts/")
    page.fill("#template", "Preview of ")
    page.get_by_role("button", name="{title}").click()
    page.locator("#preview .post-text", has_text="Preview of").wait_for()

    page.goto(f"/posts/{post(site).pk}/")
    page.get_by_label("Text of the post").fill("Korea <b>calls</b>: 7 seats")
    page.get_by_label("I have checked this").check()
    page.get_by_role("button", name="Approve").click()
    page.get_by_role("button", name="Copy the text").click()
    page.get_by_text("The text is copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == "Korea <b>calls</b>: 7 seats"
