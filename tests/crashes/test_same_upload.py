"""Two clients send the same file to a real server at the same moment."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.crashes.picture import differences, take_picture
from tests.line.drivers import wait_until
from tests.line.tapes import NOVEMBER

pytestmark = pytest.mark.thorough

OF_TAPES = ("file", "card", "dataset", "edition", "indicators", "layout")


@pytest.mark.parametrize("database", ["on_sqlite", "on_postgres"])
def test_it_is_taken_once_and_both_are_answered(request, database):
    rig, turns = request.getfixturevalue(database)
    turn = turns["November's tape"]
    rig.restore(turn.step.name)
    token = rig.call(before=[["stand_ins:print_token"]]).out.strip()
    tape = turn.arguments[1]
    server = rig.start("serve", "--port", "0", before=[["stand_ins:serve_uploads_that_meet"]])

    def send(_):
        fields = {"partner": "alfa", "pack": "receivables", "as_of": NOVEMBER}
        answer = api.post("uploads", data=fields, files={"files": (tape.name, tape.read_bytes())})
        return answer.raise_for_status().json()["files"][0]["file"]["id"]

    try:
        wait_until(lambda: "/sign-in/" in rig.said or server.has_ended)
        address = re.search(r"http://127\S+", rig.said)[0] + "api/"
        options = {"headers": {"Authorization": f"Bearer {token}"}, "timeout": 120}
        with httpx2.Client(base_url=address, trust_env=False, **options) as api:
            with ThreadPoolExecutor(2) as clients:
                one, other = clients.map(send, range(2))
            wait_until(lambda: api.get(f"files/{one}").json()["settled"])
    finally:
        server.kill()
        server.finish()

    assert one == other
    assert differences(take_picture(rig).only(*OF_TAPES), turn.expected.only(*OF_TAPES)) == []
