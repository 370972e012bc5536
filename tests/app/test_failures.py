"""A file that fails holds up no other, and can be tried again."""

import threading
from concurrent.futures import Future

import pytest

from tallyport.adapters.readers.pool import ReaderFailedError, Readers
from tests.line.notices import NoticesPack


def test_a_stage_is_given_up_after_three_attempts(line, notice, monkeypatch):
    attempts = []

    def check(self, draft, *, partner_traits):
        if draft.values["item"] == "Desk":
            attempts.append(draft)
            raise ZeroDivisionError("a slip in the pack")
        return []

    folder = notice("desk.pdf", "Item: Desk", "Price: 90").parent
    notice("lamp.pdf", "Item: Lamp", "Price: 120")
    with monkeypatch.context() as patch:
        patch.setattr(NoticesPack, "check", check)
        result = line.run(folder)

    assert (result.status, result.err, len(attempts)) == (1, "", 3)
    assert result.states == {"desk.pdf": "failed", "lamp.pdf": "published"}
    desk = result.files["desk.pdf"]
    assert "a slip in the pack" in desk["problems"][0]["message"]
    assert "ZeroDivisionError" in (line.home / "logs" / "tallyport.jsonl").read_text()
    assert line.call("retry", desk["delivery"], "--json").states == {"desk.pdf": "published"}
    assert line.call("retry", desk["id"]).status == 1


def test_running_again_retries_a_failed_file(line, notice, monkeypatch):
    def read(self, path):
        raise ReaderFailedError("The reader ran out of memory.")

    path = notice("a.pdf", "Item: Lamp", "Price: 120", f"Note: unread by {line.partner}")
    with monkeypatch.context() as patch:
        patch.setattr(Readers, "read", read)
        failed = line.run(path).files["a.pdf"]
    assert (failed["state"], failed["problems"][0]["code"]) == ("failed", "reader_failed")

    again = line.run(path).files["a.pdf"]

    assert (again["id"], again["state"]) == (failed["id"], "published")


def test_ctrl_c_while_a_single_file_is_read_does_not_fail_it(desk, monkeypatch):
    from tallyport.app.queue.alone import work_alone

    threads, begun, stopped = [], threading.Event(), threading.Event()

    def read(*_, **__):
        threads.append(threading.current_thread())
        begun.set()
        stopped.wait()
        raise ReaderFailedError("The reader was closed before this file was read.")

    def ctrl_c(_):
        begun.wait()
        raise KeyboardInterrupt

    desk.send("Item: Lamp\nPrice: 120", leaving=["extract"])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("tallyport.app.stages.extract.read_once", read)
        patch.setattr("tallyport.app.queue.alone.due_jobs", lambda **_: desk.due())
        patch.setattr(Future, "result", ctrl_c)
        work_alone(desk.readers, while_=desk.due)
    stopped.set()
    threads[0].join()

    assert desk.files.get().state == "received"
    assert desk.drain() == ["published"]


def test_of_two_moves_from_one_state_only_the_first_counts(line, notice):
    ref = line.run(notice("a.pdf", "Item: Lamp", "Price: 120?")).files["a.pdf"]["id"]
    from django.utils import timezone

    from tallyport.app.store.lookups import find
    from tallyport.app.store.transitions import Work, move
    from tallyport.core.errors import TransitionError
    from tallyport.core.states import Event

    mine, theirs, work = find(ref), find(ref), Work("test", clock=timezone.now)
    move(theirs, Event.FIND_NOTHING, work=work)

    with pytest.raises(TransitionError, match="changed meanwhile"):
        move(mine, Event.PUBLISH, work=work)
    assert line.explain(ref)["events"][-1]["state"] == "no_records"
