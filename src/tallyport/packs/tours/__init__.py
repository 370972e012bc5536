"""Tour packages from flyers and brochures."""

from tallyport.core.pack import Pack


class ToursPack(Pack):
    pass
