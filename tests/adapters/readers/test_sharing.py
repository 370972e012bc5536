import pytest

from tallyport.adapters.readers.pool import ReaderFailedError
from tallyport.adapters.readers.sharing import Sharing
from tests.line.drivers import wait_until


def is_closed(readers):
    return readers._closed


def test_readers_that_linger_serve_the_next_user_and_then_close():
    sharing = Sharing()
    with sharing.use(linger=600) as first:
        pass
    with sharing.use() as second:
        pass
    assert second is first
    assert not is_closed(first)

    with sharing.use(linger=0.01):
        pass
    wait_until(lambda: is_closed(first))
    with pytest.raises(ReaderFailedError):
        first.warm()


def test_a_fork_does_not_use_its_parents_readers(monkeypatch):
    sharing = Sharing()
    with sharing.use(linger=600) as parents:
        pass
    monkeypatch.setattr("os.getpid", lambda: -1)
    with sharing.use() as own:
        assert own is not parents
    assert is_closed(own)
    assert not is_closed(parents)
