import pytest

from tests.outbox.office import Agency, Receiver
from tests.web.managing import undone_afterwards


@pytest.fixture
def agency(site):
    """Alone in the home, in a transaction: so with one destination at a time."""
    from tallyport.app.store.models import Destination, Listing

    with undone_afterwards():
        Destination.objects.all().delete()
        Listing.objects.all().delete()
        yield Agency(site)


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server
