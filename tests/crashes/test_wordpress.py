"""Kills around every write to a real WordPress."""

import pytest

from tests.crashes.rig import rigged
from tests.crashes.scenario import FIRST_DAY, MAILBOX, SET_UP, Step, flyer
from tests.crashes.trials import Tally, kill_at, rehearse
from tests.servers.wordpress import running_wordpress

pytestmark = pytest.mark.thorough


def add_wordpress(rig):
    rig.call("hosts", "allow", rig.wordpress.host)
    (password := rig.folder / "password").write_text(rig.wordpress.passwords["editor"])
    settings = [f"--set=url={rig.wordpress.origin}", "--set=username=editor"]
    return ["destination", "add", "wordpress", *settings, f"--secret=password=file:{password}"]


def fetch_a_flyer(rig):
    rig.call(before=[["stand_ins:add_team", MAILBOX]])
    flyer(rig.inbox / "kyoto.pdf", "Kyoto in Autumn", "1,299", "October 10-14")
    return ["fetch"]


STEPS = (
    *SET_UP[:2],
    Step("wordpress", FIRST_DAY, add_wordpress),
    Step("flyer", FIRST_DAY, fetch_a_flyer),
    Step("night", FIRST_DAY, lambda _: ["nightly"]),
)


def test_a_post_made_just_before_a_kill_is_not_made_again(tmp_path):
    with running_wordpress() as wordpress, rigged(tmp_path) as rig:
        wordpress.empty()
        rig.wordpress, tally = wordpress, Tally()
        night = rehearse(rig, STEPS)["night"]
        assert night.expected.of("WordPress post") == [["Kyoto in Autumn", "publish"]]
        for point in night.points:
            if " request " in point:
                kill_at(rig, night, point, tally)
    assert (tally.faults, tally.missed) == ([], 0)
    assert tally.disturbances >= 4, "before and after the draft, and its text"
