from tallyport.app.store.models.base import Stateful
from tallyport.app.store.models.datasets import (
    Dataset,
    Edition,
    Layout,
    Ruling,
    RulingKind,
    Share,
    Table,
)
from tallyport.app.store.models.decisions import Correction, Waiver
from tallyport.app.store.models.deliveries import Delivery, Partner
from tallyport.app.store.models.events import LoggedEvent
from tallyport.app.store.models.files import Document, File, Part, Reading
from tallyport.app.store.models.records import Record, Trait, Version

__all__ = [
    "Correction",
    "Dataset",
    "Delivery",
    "Document",
    "Edition",
    "File",
    "Layout",
    "LoggedEvent",
    "Part",
    "Partner",
    "Reading",
    "Record",
    "Ruling",
    "RulingKind",
    "Share",
    "Stateful",
    "Table",
    "Trait",
    "Version",
    "Waiver",
]
