"""Every route outside the API, and every action, against what each role may do.

The tables here say who may do what without asking the code. A new route or action fails
these tests until it has its line.
"""

import inspect
import pkgutil
import re
from importlib import import_module
from importlib.resources import files
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from tallyport.core.access import Access, ForbiddenError, Right
from tests.line.files import write_pdf
from tests.web.managing import form_with, undone_afterwards
from tests.web.mornings import post_digest_and_team

EVERYONE = {"admin", "data_team", "analyst", "leadership"}
WORKERS = {"admin", "data_team", "analyst"}
REVIEWERS = {"admin", "data_team"}
WRITERS = {"admin", "analyst"}
ADMINS = {"admin"}

PUBLIC = {"sign_in", "sign_in_by_link", "send"}
PUBLIC |= {"robots", "catalogue", "catalogue_tour", "catalogue_feed", "catalogue_sitemap"}
PUBLIC |= {"catalogue_photo", "catalogue_logo", "catalogue_nowhere"}
_ROUTES = [
    (EVERYONE, "account sign_out tokens revoke_token notices board card_list card overview"),
    (EVERYONE, "tours tour clients client contracts contract cell report report_document"),
    (EVERYONE, "alert_ribbon"),
    (EVERYONE, "digests digest"),
    (EVERYONE, "lists list_changes list_of_file"),
    (REVIEWERS, "model_calls model_call forget_answer"),
    (REVIEWERS, "posts discard_posts post check_post post_text post_picture"),
    (WORKERS, "new_card change_card upload add_files retry_file"),
    # Of a tape, in which no tax id can be masked.
    (REVIEWERS, "original"),
    (REVIEWERS, "review_queue approve_records review_record check_record pick_value tour_news"),
    (REVIEWERS, "approve_record reject_record add_record record_pages arrange_pages"),
    (EVERYONE, "tour_listing"),
    (REVIEWERS, "tour_photo"),
    (EVERYONE, "changes"),
    (REVIEWERS, "places answer_place undo_place"),
    (REVIEWERS, "identify_record reconfirm_record"),
    (REVIEWERS, "layout_partners partner_layouts lesson_outcome undo_lesson"),
    (REVIEWERS, "review_file add_record_to_file page_picture page_words ask_model"),
    (REVIEWERS, "review_table preview_table save_table approve_table reject_table table_problems"),
    (WRITERS, "edit_report preview_report suggest_report deliver_report"),
]
ALLOWED = {name: roles for roles, names in _ROUTES for name in names.split()}
POSTS_A_PARTNER = {"new_card", "upload"}

_ACTIONS = [
    (Right.SEE, "tokens: make_token revoke_token"),
    (Right.SEE, "users: change_own_details"),
    (Right.WORK, "cards: create_card move_card advance_cards wait_for_partner resume cancel"),
    (Right.WORK, "cards: assign rename"),
    (Right.WORK, "card_notes: comment add_task tick_task remove_task"),
    (Right.UPLOAD, "upload: upload"),
    (Right.UPLOAD, "retry: retry"),
    (Right.UPLOAD, "fetch: ask_for_fetch fetch"),
    (Right.MANAGE, "fetch: accept_shorter_listing"),
    (Right.MANAGE, "timetable: set_schedule"),
    (Right.REVIEW, "review: approve reject withdraw approve_each"),
    (Right.REVIEW, "add_record: add_record"),
    (Right.REVIEW, "ask_model: ask_model"),
    (Right.REVIEW, "place_names: set_alias forget_alias"),
    (Right.REVIEW, "identify: merge keep_apart"),
    (Right.REVIEW, "reconfirm: confirm"),
    (Right.REVIEW, "lessons: undo_lesson"),
    (Right.REVIEW, "arrange_pages: arrange_pages"),
    (Right.REVIEW, "table_as_shown: as_shown approve_previewed"),
    (Right.REVIEW, "news: mark_date reprice reprice_date withdraw restore"),
    (Right.REVIEW, "review_tables: amend approve reject"),
    (Right.REPORT, "approving: save_text approve mark_delivered"),
    (Right.MANAGE, "sign_in: sign_in_link"),
    (Right.MANAGE, "configure: change_settings import_layout forget_layout"),
    (Right.MANAGE, "users: add_user change_user disable_user enable_user"),
    (Right.MANAGE, "partners: add_partner change_partner expect change_thresholds"),
    (Right.MANAGE, "erasing: ask_to_erase set_retention"),
    (Right.MANAGE, "phases: set_phases set_partner_phases"),
    (Right.MANAGE, "working_hours: change_office set_partner_calendar"),
    (Right.MANAGE, "upload_links: make_upload_link revoke_upload_link"),
    (Right.MANAGE, "outbox: send_again"),
    (Right.MANAGE, "connections: add_source add_destination change pause resume remove"),
    (Right.MANAGE, "hosts: allow_hosts remove_hosts"),
    (Right.MANAGE, "trials: try_connection"),
    (Right.MANAGE, "model_limits: set_budget set_policy set_policy_by_slug dismiss_versions"),
    (Right.REVIEW, "model_limits: forget_answer"),
    (Right.MANAGE, "digest_teams: save_team remove_team send_test"),
    (Right.MANAGE, "digest_mail: mail_again"),
    (Right.MANAGE, "presenting: change_website set_rates set_terms"),
    (Right.REVIEW, "presenting: upload_photo use_crop use_no_photo"),
    (Right.MANAGE, "export: keep_export"),
    (Right.MANAGE, "create: import_cards"),
    # These are reached only through a caller that checks, or by no person at all.
    (None, "receive: receive"),
    (None, "digests: send_digests"),
    (None, "ageing: age_records"),
    (None, "outbox: deliver"),
    (None, "schedule: expect_deliveries"),
    (None, "card_notes: mark_seen"),
]
NEEDS = {
    f"{line.split(':')[0]}.{name}": right for right, line in _ACTIONS for name in line.split()[1:]
}
OF_NO_PARTNER = {"tokens.make_token", "tokens.revoke_token", "users.change_own_details"}

TAPE = files("tallyport.packs.receivables") / "samples/faz-de-conta/carteira-2026-11.xlsx"
FLYER = (
    "Kyoto Autumn Leaves",
    "5 Days 4 Nights",
    "From USD 1,299 per person",
    "Travel dates: March 10-14, 2099",
)
_made = []


@pytest.fixture
def things(site, tmp_path):
    """One partner's tour, tape and approved report. They are made once, and never changed."""
    from tallyport.app.store import models

    if not _made:
        partner, flyer = site.partner, write_pdf(tmp_path / "flyer.pdf", *FLYER)
        for pack, path in (("receivables", TAPE), ("tours", flyer)):
            site.line.call("run", path, "--pack", pack, "--partner", partner.slug)
        dataset, record = partner.datasets.get(), partner.records.get()
        assert site.line.approve(record.ref).status == 0
        writer, editor = site.client("analyst"), f"/reports/{dataset.pk}/edit/"
        writer.post(editor, form_with(writer.get(editor), "stamp") | {"text": "Fine", "approve": 1})
        version = record.versions.latest("id")
        _made.append(
            SimpleNamespace(
                partner=partner,
                dataset=dataset,
                tape=dataset.tables.get().file,
                flyer=version.document.first_file,
                version=version,
                report=dataset.report.versions.get(),
                layout=partner.layouts.get(reads="tables"),
                lesson=partner.lessons.get(),
                link=models.UploadLink.objects.create(
                    partner=partner, pack="tours", sha256="0", created_at=version.events.last().at
                ),
                user=writer.user,
            )
        )
    with undone_afterwards():
        _made[0].source = _made[0].partner.sources.create(kind="folder", pack="tours", settings={})
        _made[0].destination = models.Destination.objects.create(kind="webhook", settings={})
        now = _made[0].link.created_at
        _made[0].call = _made[0].partner.model_calls.create(at=now, day=now.date(), counted=0)
        vars(_made[0]).update(post_digest_and_team(_made[0].partner))
        yield _made[0]


def routes(patterns=None, prefix=""):
    from django.urls import URLResolver, get_resolver

    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if route.startswith("api/"):
            continue
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield SimpleNamespace(route=route, name=pattern.name, view=pattern.callback)


def allowed(route):
    return ADMINS if route.route.startswith("manage/") else ALLOWED[route.name]


def guarded(things):
    """Each route that is not public, with a path to this partner's things."""
    from tallyport.app.features.indicators.history import published_tape
    from tallyport.app.features.indicators.listings import listing_of

    row = listing_of(published_tape(things.dataset), "outstanding_balance").rows.row(0, named=True)
    contract = "?" + urlencode({"in": row["project"] or "", "contract": row["contract"]})
    for route in routes():
        if route.name not in PUBLIC:
            file = things.flyer if route.route.startswith("review/files/") else things.tape
            parts = {
                "card_id": things.tape.delivery_id,
                "file_id": file.pk,
                "record_id": things.version.record_id,
                "version_id": things.version.pk,
                "pk": things.dataset.pk,
                "edition_id": things.dataset.published_id,
                "slug": things.partner.slug,
                "partner_id": things.partner.pk,
                "layout_id": things.layout.pk,
                "lesson_id": things.lesson.pk,
                "link_id": things.link.pk,
                "user_id": things.user.pk,
                "source_id": things.source.pk,
                "destination_id": things.destination.pk,
                "token_id": 0,
                "call_id": things.call.pk,
                "post_id": things.post.pk,
                "digest_id": things.digest.pk,
                "team_id": things.team.pk,
                "pack": "receivables",
                "name": "outstanding_balance",
                "field": "amount",
                "position": 0,
                "number": 1,
                "language": "en",
                "format": "xlsx",
            }
            path = "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route.route).format(**parts)
            yield route, path + (contract if route.name in ("contract", "cell") else "")


def answers(client, path, things):
    """For each method. Whatever a request changes is undone, signing out included."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    sent = {"version": things.version.pk, "partner": things.partner.pk, "pack": "receivables"}
    found = {}
    for method in ("get", "post"):
        with undone_afterwards():
            found[method] = getattr(client, method)(path, sent if method == "post" else {})
        client.cookies.clear()
        client.cookies.load(cookies)
    return found


def test_every_route_is_public_or_has_its_line(site):
    found = list(routes())
    assert [route.route for route in found if not hasattr(route.view, "right")] == []
    assert {route.name for route in found if route.view.right is None} == PUBLIC
    others = [route.name for route in found if not route.route.startswith("manage/")]
    assert sorted(others) == sorted({*PUBLIC, *ALLOWED})


def test_a_visitor_is_sent_to_sign_in(site, things):
    visitor = site.client()
    let_in = [
        (method, path)
        for _route, path in guarded(things)
        for method, response in answers(visitor, path, things).items()
        if not response.get("Location", "").startswith("/sign-in/?next=")
    ]
    assert let_in == []


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_a_role_is_refused_just_what_it_may_not_do(site, things, role):
    limits = None if role == "admin" else [things.partner.pk]
    client, wrong = site.client(site.person(role, partner_ids=limits)), {}
    for route, path in guarded(things):
        codes = {response.status_code for response in answers(client, path, things).values()}
        if role in allowed(route):
            # With a 404 here, the one that another partner's people get would prove nothing.
            is_right = 403 not in codes and (404 not in codes or route.name == "revoke_token")
        else:
            is_right = codes - {405} == {403}
        if not is_right:
            wrong[path] = codes
    assert wrong == {}


@pytest.mark.parametrize("role", ["data_team", "analyst"])
def test_another_partner_is_out_of_sight(site, things, role):
    from tallyport.app.store.models import Partner

    own = Partner.objects.create(slug="someone-else")
    Partner.objects.filter(pk=things.partner.pk).update(name="Unseen Partner")
    client, leaks = site.client(site.person(role, partner_ids=[own.pk])), []
    for route, path in guarded(things):
        for method, response in answers(client, path, things).items():
            names_it = "<" in route.route or (method == "post" and route.name in POSTS_A_PARTNER)
            # A digest is about all partners, and is cut to those of its reader.
            names_it = names_it and route.name != "digest"
            is_refused = not names_it or response.status_code in (403, 404, 405)
            if not is_refused or re.search(rb"Unseen Partner|Kyoto", response.getvalue()):
                leaks.append((method, path, response.status_code))
    assert leaks == []


def test_an_admin_who_was_limited_by_hand_manages_nothing(site, things):
    client = site.client(site.person("admin", partner_ids=[things.partner.pk]))
    paths = [path for _route, path in guarded(things) if path.startswith("/manage/")]
    codes = {r.status_code for path in paths for r in answers(client, path, things).values()}
    assert codes == {403, 405}


def actions():
    """Every function of theirs that is given a Work."""
    package = import_module("tallyport.app.actions")
    names = [m.name for m in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]
    names.append("tallyport.app.features.catalogue.presenting")
    names.append("tallyport.app.features.indicators.report.approving")
    for module in map(import_module, [*names, "tallyport.app.features.catalogue.news"]):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            is_own = function.__module__ == module.__name__ and not name.startswith("_")
            if is_own and "work" in inspect.signature(function).parameters:
                yield f"{module.__name__.rpartition('.')[2]}.{name}", function


def is_refused(name, action, things, access):
    from django.utils import timezone

    from tallyport.app.store.transitions import Work

    given = vars(things) | {
        "version": things.report if name.startswith("approving.") else things.version,
        "card": things.tape.delivery,
        "file": things.tape,
        "shown": [(things.version, 1)],
        "slug": things.partner.slug,
        "record": things.version.record,
        "row": 0,
        "price": 100,
        "work": Work("tester", clock=timezone.now, access=access),
    }
    try:
        with undone_afterwards():
            result = action(**{p: given.get(p) for p in inspect.signature(action).parameters})
            if hasattr(result, "__enter__"):
                with result:
                    pass
    except ForbiddenError:
        return True
    return False


def test_every_action_checks_the_right_and_the_partner(things):
    found = dict(actions())
    assert sorted(found) == sorted(NEEDS)
    elsewhere, unchecked = Access(frozenset(Right), partners=frozenset({0})), []
    for name, right in NEEDS.items():
        if right and not is_refused(name, found[name], things, Access(frozenset(Right) - {right})):
            unchecked.append((name, "right"))
        has_partner = right and name not in OF_NO_PARTNER
        if has_partner and not is_refused(name, found[name], things, elsewhere):
            unchecked.append((name, "partner"))
    assert unchecked == []
