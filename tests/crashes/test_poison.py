"""A file that kills or hangs the real reader, arriving with a good one."""

import pytest

from tests.crashes.picture import differences, take_picture

pytestmark = pytest.mark.thorough

OF_THE_OTHERS = ("record", "version", "change", "listing", "post", "webhook")


@pytest.mark.parametrize(("mishap", "cause"), [("crash", "was killed"), ("hang", "time limit")])
def test_only_that_file_fails(on_sqlite, mishap, cause):
    rig, turns = on_sqlite
    rig.restore("reissue")
    (rig.inbox / "odd.txt").write_text(f"POISON that makes it {mishap}\n")

    night = rig.call("nightly", "--json", before=[["stand_ins:poison_the_reader", mishap]])

    assert (night.status, night.states["odd.txt"]) == (1, "failed")
    assert cause in night.files["odd.txt"]["problems"][0]["message"]
    picture, expected = take_picture(rig), turns["reissue"].expected
    assert differences(picture.only(*OF_THE_OTHERS), expected.only(*OF_THE_OTHERS)) == []
    assert "odd.txt" in rig.smtp.mails[-1].text
