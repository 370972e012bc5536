from tallyport.app.store.models.advice import Advice, Opinion
from tallyport.app.store.models.base import Stateful
from tallyport.app.store.models.board import (
    Comment,
    Expectation,
    Notice,
    Submission,
    Task,
    Workflow,
)
from tallyport.app.store.models.changes import Change
from tallyport.app.store.models.connections import (
    Alert,
    Connection,
    Destination,
    Schedule,
    Source,
    SourceItem,
)
from tallyport.app.store.models.consultations import Consultation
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
from tallyport.app.store.models.deliveries import Delivery, Office, Partner
from tallyport.app.store.models.digests import Digest, DigestMail, Team
from tallyport.app.store.models.events import LoggedEvent
from tallyport.app.store.models.files import Document, File, Part, Reading
from tallyport.app.store.models.lessons import Lesson, Probation, Retry, SpotCheck
from tallyport.app.store.models.listings import Listing, Terms, Website
from tallyport.app.store.models.model_calls import ModelBudget, ModelCall, ModelDay
from tallyport.app.store.models.monitoring import Night, StageTally
from tallyport.app.store.models.outbox import Copy, Dispatch, Mark, Outbox
from tallyport.app.store.models.people import ApiToken, SignInLink, UploadLink, User
from tallyport.app.store.models.places import PlaceAlias, PlaceMention
from tallyport.app.store.models.posts import Post, PostTemplate, Sighting
from tallyport.app.store.models.records import IdentityKey, Record, Trait, Version
from tallyport.app.store.models.reports import Report, ReportVersion
from tallyport.app.store.models.storage import Archive, Erasure, Pin, Retention
from tallyport.app.store.models.workers import SigningKey, WorkerBeat

__all__ = [
    "Advice",
    "Alert",
    "ApiToken",
    "Archive",
    "Change",
    "Comment",
    "Connection",
    "Consultation",
    "Copy",
    "Correction",
    "Dataset",
    "Delivery",
    "Destination",
    "Digest",
    "DigestMail",
    "Dispatch",
    "Document",
    "Edition",
    "Erasure",
    "Expectation",
    "File",
    "IdentityKey",
    "Layout",
    "Lesson",
    "Listing",
    "LoggedEvent",
    "Mark",
    "ModelBudget",
    "ModelCall",
    "ModelDay",
    "Night",
    "Notice",
    "Office",
    "Opinion",
    "Outbox",
    "Part",
    "Partner",
    "Pin",
    "PlaceAlias",
    "PlaceMention",
    "Post",
    "PostTemplate",
    "Probation",
    "Reading",
    "Record",
    "Report",
    "ReportVersion",
    "Retention",
    "Retry",
    "Ruling",
    "RulingKind",
    "Schedule",
    "Share",
    "Sighting",
    "SignInLink",
    "SigningKey",
    "Source",
    "SourceItem",
    "SpotCheck",
    "StageTally",
    "Stateful",
    "Submission",
    "Table",
    "Task",
    "Team",
    "Terms",
    "Trait",
    "UploadLink",
    "User",
    "Version",
    "Waiver",
    "Website",
    "WorkerBeat",
    "Workflow",
]
