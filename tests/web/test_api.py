import io
import re

import pytest

from tests.web.tapes import TAX_IDS, as_csv, doubtful_lines, published, send_tape, tape_lines

EVERYONE = {"admin", "data_team", "analyst", "leadership"}
REVIEWERS = {"admin", "data_team"}
ROUTES = {
    "get /api/partners": EVERYONE,
    "post /api/uploads": EVERYONE - {"leadership"},
    "get /api/files": EVERYONE,
    "get /api/files/{file_id}": EVERYONE,
    "get /api/deliveries": EVERYONE,
    "get /api/deliveries/{delivery_id}": EVERYONE,
    "get /api/records": EVERYONE,
    "get /api/records/{record_id}": EVERYONE,
    "get /api/changes": EVERYONE,
    "get /api/datasets": EVERYONE,
    "get /api/datasets/{dataset_id}/rows": EVERYONE,
    "get /api/datasets/{dataset_id}/indicators": EVERYONE,
    "get /api/sources": EVERYONE,
    "post /api/sources/{source_id}/fetch": EVERYONE - {"leadership"},
    "get /api/alerts": EVERYONE,
    "get /api/review/records": REVIEWERS,
    "get /api/review/records/{record_id}": REVIEWERS,
    "get /api/review/checks": REVIEWERS,
    "get /api/review/error-rates": REVIEWERS,
    "get /api/review/layouts": REVIEWERS,
    "get /api/review/lessons": REVIEWERS,
    "get /api/review/lessons/{lesson_id}": REVIEWERS,
    "post /api/review/lessons/{lesson_id}/undo": REVIEWERS,
    "get /api/review/tables": REVIEWERS,
    "get /api/review/tables/{file_id}": REVIEWERS,
    "post /api/review/records/{record_id}/identify": REVIEWERS,
    "post /api/review/records/{record_id}/confirm": REVIEWERS,
    "post /api/review/records/{record_id}/approve": REVIEWERS,
    "post /api/review/tables/{file_id}/approve": REVIEWERS,
    "post /api/review/records/{record_id}/reject": REVIEWERS,
    "post /api/review/tables/{file_id}/reject": REVIEWERS,
}


def caller(site, who):
    from django.utils import timezone

    from tallyport.app.store.models import ApiToken
    from tallyport.app.store.secrets import issue

    client = site.client()
    client.user = site.person(who) if isinstance(who, str) else who
    token = issue(ApiToken, now=timezone.now(), user=client.user, name="test")
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    client.handler.enforce_csrf_checks = True
    return client


def decide(client, address, **body):
    return client.post(address, body, content_type="application/json")


def send(client, site, content, name="tape.csv", **form):
    stream = io.BytesIO(content)
    stream.name = name
    form = {"partner": site.partner.slug, "pack": "receivables", "files": [stream], **form}
    return client.post("/api/uploads", form)


@pytest.fixture
def failing_source(site):
    from django.utils import timezone

    source = site.partner.sources.create(kind="folder", pack="notices", settings={})
    alert = site.partner.alerts.create(about=source.ref, raised_at=timezone.now())
    yield source
    alert.delete()
    source.delete()


def with_a_layout_and_a_check(site, notice):
    """Returns a lesson's id."""
    from tallyport.documents.learning import Design

    site.line.call("settings", *site.line.scope, "--set", "spot_check_share=1")
    site.line.run(
        notice("c.pdf", "Item: Oil", "Price: 7"), notice("d.pdf", "Item: Fig", "Price: 8")
    )
    site.line.approve(site.partner.records.latest("id").ref)
    lesson, design = site.partner.lessons.get(), Design(key="9", pack="notices", taught_by=())
    facts = {"pack": "notices", "reads": "documents", "number": 9, "version": 1, "at": lesson.at}
    site.partner.layouts.create(content=design.model_dump(mode="json"), **facts)
    return lesson.pk


def test_every_route_against_every_role_no_token_and_another_partner(site, notice, failing_source):
    sure, unsure = notice("a.pdf", "Item: Tea", "Price: 5"), notice("b.pdf", "Item: Jam")
    site.line.run(sure, unsure)
    file = send_tape(site, tape_lines())
    send_tape(site, doubtful_lines(), "held.csv", as_of=None)
    ids = {
        "source_id": failing_source.pk,
        "file_id": file.pk,
        "delivery_id": file.delivery_id,
        "dataset_id": file.table.dataset_id,
        "record_id": site.partner.records.exclude(published=None).get().pk,
    }
    ids["lesson_id"] = with_a_layout_and_a_check(site, notice)
    paths = site.client().get("/api/openapi.json").json()["paths"]
    assert {f"{method} {path}" for path in paths for method in paths[path]} == set(ROUTES)
    callers = {role: caller(site, role) for role in sorted(EVERYONE)}
    outsider = caller(site, site.person("admin", partner_ids=[]))

    def ask(client, route):
        method, address = route.format(**ids).split()
        if address == "/api/uploads":
            return send(client, site, as_csv(tape_lines()), as_of="2026-09-30")
        return client.get(address) if method == "get" else decide(client, address)

    for route, allowed in ROUTES.items():
        for stranger in (site.client(), site.client("admin")):
            refusal = ask(stranger, route)
            assert (refusal.status_code, refusal.json()["code"]) == (401, "no_token"), route
        is_list = route.startswith("get") and "{" not in route
        answer = ask(outsider, route)
        if is_list:
            assert answer.json() == {"count": 0, "items": []}, route
        else:
            assert (answer.status_code, answer.json()["code"]) == (404, "not_found"), route
        for role, client in callers.items():
            answer, good = ask(client, route), 202 if route.endswith(("uploads", "fetch")) else 200
            assert answer.status_code == (good if role in allowed else 403), (route, role)
            assert not (is_list and role in allowed) or answer.json()["items"], (route, role)


def test_a_token_ends_when_it_is_revoked_or_its_owner_is_disabled(site):
    from django.utils import timezone

    revoked, disabled, wrong = (caller(site, "admin") for _ in range(3))
    assert {c.get("/api/files").status_code for c in (revoked, disabled, wrong)} == {200}
    revoked.user.api_tokens.update(ends_at=timezone.now())
    disabled.user.disabled_at = timezone.now()
    disabled.user.save()
    wrong.defaults["HTTP_AUTHORIZATION"] += "x"
    assert {c.get("/api/files").status_code for c in (revoked, disabled, wrong)} == {401}


def test_a_tape_goes_from_upload_through_review_to_rows_and_indicators(site):
    client, other = caller(site, "data_team"), caller(site, "admin")
    (sent,) = send(client, site, as_csv(doubtful_lines()), as_of="2026-09-30").json()["files"]
    assert (sent["is_duplicate"], sent["file"]["settled"]) == (False, False)
    site.settle()
    card = client.get(f"/api/deliveries/{sent['file']['delivery']}").json()
    assert [(f["name"], f["state"]) for f in card["files"]] == [("tape.csv", "needs_review")]

    address = f"/api/review/tables/{sent['file']['id']}"
    shown = client.get(address).json()
    changes = {
        "columns": {"amount": "Value B"},
        "cells": [{"row": 2, "field": "amount", "value": "-1"}],
    }
    held = decide(client, f"{address}/approve", revision=shown["revision"], changes=changes)
    assert held.status_code == 409
    assert [problem["code"] for problem in held.json()["problems"]] == ["amount_not_positive"]
    late = decide(other, f"{address}/reject", revision=shown["revision"])
    assert (late.status_code, late.json()["code"]) == (409, "changed")
    assert client.user.name in late.json()["message"]
    done = decide(client, f"{address}/approve", changes={"skipped_rows": [{"row": 2}]}).json()
    assert (done["state"], done["rows"]) == ("published", 5)

    dataset = f"/api/datasets/{done['dataset']}"
    page = client.get(f"{dataset}/rows?where=contract=B-2&limit=1&offset=2").json()
    (row,) = page["items"]
    assert (page["count"], row["data"]["amount"], row["extra"]) == (
        3,
        "305.25",
        {"Value A": "200.50"},
    )
    assert [(at["row"], at["column"]) for at in row["evidence"]["amount"]] == [(7, 6)]
    assert client.get(f"{dataset}/rows?offset=5").json()["items"] == []
    figures = client.get(f"{dataset}/indicators").json()["figures"]
    assert (figures["active_contracts"], figures["outstanding_balance"]) == (2, "1516.25")


def test_a_record_is_corrected_only_as_it_was_shown(site, notice):
    site.line.run(notice("a.pdf", "Item: Tea"))
    client, other = caller(site, "data_team"), caller(site, "admin")
    (held,) = client.get("/api/review/records").json()["items"]
    address, revision = f"/api/review/records/{held['id']}", held["revision"]
    assert client.get(f"/api/records/{held['id']}").status_code == 404
    refusal = decide(client, f"{address}/approve", revision=revision).json()
    assert [problem["code"] for problem in refusal["problems"]] == ["missing_price"]
    assert decide(client, f"{address}/approve", changes={"price": "cheap"}).status_code == 422
    decide(client, f"{address}/approve", revision=revision, changes={"price": 5.5, "tags": ["new"]})
    late = decide(other, f"{address}/approve", revision=revision, changes={"price": "9"})
    assert late.status_code == 409
    assert client.user.name in late.json()["message"]
    data = client.get(f"/api/records/{held['id']}").json()["data"]
    assert (data["price"], data["tags"]) == ("5.5", ["new"])


def test_a_decision_needs_no_body(site, notice):
    site.line.run(notice("a.pdf", "Item: Tea"))
    client = caller(site, "data_team")
    (held,) = client.get("/api/review/records").json()["items"]
    address = f"/api/review/records/{held['id']}"
    assert client.generic("POST", f"{address}/approve").json()["code"] == "not_approved"
    assert client.generic("POST", f"{address}/reject").json()["state"] == "rejected"


def test_an_upload_for_an_unknown_partner_says_so(site):
    answer = send(caller(site, "admin"), site, b"a", partner="nobody-here")
    assert answer.status_code == 404
    assert 'no partner "nobody-here"' in answer.json()["message"]


def test_tax_ids_reach_only_the_roles_that_need_them(site):
    header, *rows = tape_lines()
    lines = [f"{header},Broker", *(f"{row},for {row.split(',')[1]}" for row in rows)]
    lines[2] = lines[2].replace(TAX_IDS["A-1"], TAX_IDS["B-2"])
    file = send_tape(site, lines)
    reviewer, analyst = caller(site, "data_team"), caller(site, "analyst")

    def compare(address):
        whole, masked = (client.get(address).text for client in (reviewer, analyst))
        assert re.search("|".join(TAX_IDS.values()), whole), address
        assert not re.search("|".join(TAX_IDS.values()), masked), address

    compare(f"/api/files/{file.pk}")
    approval = f"/api/review/tables/{file.pk}/approve"
    decide(reviewer, approval, changes={"columns": {"buyer_tax_id": "Tax id"}})
    compare(f"/api/files/{file.pk}")
    assert decide(reviewer, approval, waivers={"two_values": "a couple"}).status_code == 200
    assert published(file, "buyer_tax_id")[1] == TAX_IDS["B-2"]
    dataset = f"/api/datasets/{file.table.dataset_id}"
    compare(f"{dataset}/rows")
    compare(f"{dataset}/indicators")
    assert (
        analyst.get(f"{dataset}/rows").json()["items"][0]["data"]["buyer_tax_id"] == "••••••••725"
    )
    assert analyst.get(f"{dataset}/rows?where=buyer_tax_id={TAX_IDS['A-1']}").status_code == 403


def test_wrong_calls_get_json_errors_and_store_nothing(site, tmp_path):
    client, pack = caller(site, "admin"), tmp_path / "own.toml"
    pack.write_text('name = "own"\nreads = "tables"\n[fields.a]\ntype = "text"\n')
    unreadable = client.post("/api/review/tables/1/reject", "{", content_type="application/json")
    answers = [
        (send(client, site, b"a", pack=str(pack)), 422),
        (send(client, site, b"a", as_of="yesterday"), 422),
        (send(client, site, b"a", files=[]), 422),
        (send(client, site, b"a", delivery=10**30), 404),
        (client.get("/api/files?limit=5000"), 422),
        (client.get(f"/api/files/{10**30}"), 404),
        (client.get("/api/nothing"), 404),
        (client.get("/api/"), 404),
        (decide(client, "/api/review/tables/1/approve", chnages={}), 422),
        (decide(client, "/api/review/tables/1/approve", waivers={"two_values": " "}), 422),
        (unreadable, 400),
    ]
    assert [answer.status_code for answer, _ in answers] == [status for _, status in answers]
    assert all(answer.json()["message"] for answer, _ in answers)
    assert not site.partner.deliveries.exists()
