from tallyport.adapters.sources import SOURCES, open_source
from tallyport.adapters.sources.port import ItemError


class Visitor:
    """Fetches a source night after night, and remembers the stamps."""

    def __init__(self, kind, allowed_hosts=frozenset(), **settings):
        self.kind, self.allowed_hosts = kind, allowed_hosts
        self.settings = SOURCES.settings(kind)(**settings)
        self.stamps, self.errors = {}, []

    def open(self):
        return open_source(self.kind, self.settings, allowed_hosts=self.allowed_hosts)

    def listing(self):
        with self.open() as client:
            return client.listing()

    def names(self):
        return [item.name for item in self.listing()]

    def fetch(self):
        """The content of what is new, by name."""
        taken, self.errors = {}, []
        with self.open() as client:
            for item in filter(lambda item: item.is_ready, client.listing()):
                try:
                    for download in client.download(item, stamp=self.stamps.get(item.key, "")):
                        taken[download.name] = download.content.read()
                        self.stamps[item.key] = download.stamp
                except ItemError as error:
                    self.errors.append(str(error))
        return taken
