from tallyport.app.store.models.base import Stateful
from tallyport.app.store.models.decisions import Correction, Waiver
from tallyport.app.store.models.deliveries import Delivery, Partner
from tallyport.app.store.models.events import LoggedEvent
from tallyport.app.store.models.files import Document, File, Part, Reading
from tallyport.app.store.models.records import Record, Trait, Version

__all__ = [
    "Correction",
    "Delivery",
    "Document",
    "File",
    "LoggedEvent",
    "Part",
    "Partner",
    "Reading",
    "Record",
    "Stateful",
    "Trait",
    "Version",
    "Waiver",
]
