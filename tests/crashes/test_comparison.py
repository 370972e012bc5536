"""The comparison notices each kind of damage, or the other tests here would prove nothing."""

import sqlite3
from contextlib import closing
from copy import deepcopy
from dataclasses import replace

import pytest

from tests.crashes.picture import differences, take_picture
from tests.crashes.trials import Tally, kill_at

pytestmark = pytest.mark.thorough


def in_the_database(sql):
    def damage(rig):
        with closing(sqlite3.connect(rig.home / "tallyport.sqlite3")) as database, database:
            assert database.execute(sql).rowcount

    return damage


def another_id(rig):
    again = deepcopy(rig.receiver.requests[0])
    again.headers.replace_header("webhook-id", "msg_other")
    rig.receiver.requests.append(again)


def another_body(rig):
    first = rig.receiver.requests[0]
    rig.receiver.requests.append(replace(first, body=first.body.replace(b"USD", b"EUR")))


def lose_an_original(rig):
    next(path for path in rig.home.glob("blobs/originals/*/*")).unlink()


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (another_id, "duplicated: webhook"),
        (another_body, "two bodies under"),
        (lambda rig: rig.receiver.requests.pop(), "lost: webhook"),
        (lambda rig: rig.smtp.mails.append(rig.smtp.mails[0]), "duplicated: mail"),
        (lambda rig: rig.smtp.mails.pop(), "lost: mail"),
        (lose_an_original, "verify: "),
        (in_the_database("DELETE FROM store_post WHERE kind = 'price_drop'"), "lost: post"),
        (in_the_database("DELETE FROM store_correction"), "lost: correction"),
        (in_the_database("UPDATE store_dataset SET published_id = NULL"), "lost: indicators"),
        (
            in_the_database("UPDATE store_version SET data = replace(data, '1199', '1190')"),
            "unexpected: version",
        ),
    ],
)
def test_damage_is_reported(on_sqlite, damage, report):
    rig, turns = on_sqlite
    rig.restore("withdrawal")
    damage(rig)
    found = differences(take_picture(rig), turns["reissue"].expected)
    assert any(line.startswith(report) for line in found), found


def test_no_damage_is_no_difference(on_sqlite):
    rig, turns = on_sqlite
    rig.restore("withdrawal")
    assert differences(take_picture(rig), turns["reissue"].expected) == []


def test_a_product_that_forgets_its_ids_is_caught(on_sqlite, monkeypatch):
    (rig, turns), tally = on_sqlite, Tally()
    turn, start = turns["withdrawal"], rig.start

    def start_broken(*arguments, before=(), **order):
        return start(*arguments, before=[["stand_ins:forget_webhook_ids"], *before], **order)

    monkeypatch.setattr(rig, "start", start_broken)
    kill_at(rig, turn, next(point for point in turn.points if "after request" in point), tally)
    (fault,) = tally.faults
    assert 'duplicated: webhook ["tour.removed"' in fault
