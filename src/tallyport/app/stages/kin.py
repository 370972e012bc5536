"""The records that a draft is worth comparing with, found by the keys that the pack gives."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, Q

from tallyport.app.stages.versions import ADDED_BY
from tallyport.app.store.batches import batched
from tallyport.app.store.models import IdentityKey, Record, Version
from tallyport.core.draft import Values
from tallyport.core.pack import Pack
from tallyport.core.plain import Json, load_values
from tallyport.core.states import LIVE, VersionState

MERGE = "merge"
"""The event of a version that a person said belongs to another record."""
KEEP_APART = "keep_apart"

_BATCH = 500
_TOO_COMMON = 25
"""A key, other than a draft's first, that more records have than this tells nothing."""


@dataclass(frozen=True, slots=True)
class Known:
    """Values that a record has held, as read or as corrected, and the file that they came in."""

    data: Json
    values: Values
    is_live: bool
    is_by_hand: bool
    file_id: int
    sending: int
    place: tuple[str, str]


class Kin:
    def __init__(self, partner_id: int, pack: Pack) -> None:
        self._partner_id, self._pack = partner_id, pack
        self.known: dict[int, list[Known]] = defaultdict(list)

    def of(self, drafts: Sequence[Values]) -> list[list[int]]:
        """For each draft, the ids of records. Their values are then in `known`."""
        wanted = [self._digests(values) for values in drafts]
        if not any(wanted):
            return [[] for _ in drafts]
        self._key_records()
        sharing = self._sharing({own[0] for own in wanted if own})
        sharing |= self._sharing(_rare({digest for own in wanted for digest in own[1:]}))
        self._load({record for records in sharing.values() for record in records})
        return [sorted({r for digest in own for r in sharing.get(digest, ())}) for own in wanted]

    def _digests(self, values: Values) -> list[int]:
        texts = (
            f"{self._partner_id} {self._pack.name} {key}"
            for key in self._pack.identity_keys(values)
        )
        return [
            int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
            for text in texts
        ]

    def _key_records(self) -> None:
        own = Record.objects.filter(partner=self._partner_id, pack=self._pack.name)
        stale = own.filter(keyed_under__lt=self._pack.version).values_list("id", flat=True)
        for ids in batched(stale, _BATCH):
            self._load(ids)
            IdentityKey.objects.filter(record__in=ids).delete()
            IdentityKey.objects.bulk_create(
                IdentityKey(record_id=record, digest=digest)
                for record in ids
                for digest in {d for one in self.known[record] for d in self._digests(one.values)}
            )
            Record.objects.filter(pk__in=ids).update(keyed_under=self._pack.version)

    def _sharing(self, digests: Iterable[int]) -> dict[int, list[int]]:
        found = defaultdict(list)
        for batch in batched(digests, _BATCH):
            keys = IdentityKey.objects.filter(digest__in=batch)
            for digest, record in keys.values_list("digest", "record"):
                found[digest].append(record)
        return found

    def _load(self, records: Iterable[int]) -> None:
        for ids in batched([record for record in records if record not in self.known], _BATCH):
            # Where a person has had to say that two are one, both forms are remembered.
            merged = Version.objects.filter(record__in=ids, events__name=MERGE).values("record")
            versions = Version.objects.filter(
                ~Q(state=VersionState.SUPERSEDED) | Q(record__in=merged), record__in=ids
            )
            rows = versions.values_list(
                *("record", "state", "data", "draft__values", f"draft__{ADDED_BY}"),
                *(f"document__first_file__{name}" for name in ("id", "sending", "origin", "name")),
            )
            for record, state, data, read, added_by, file_id, sending, origin, name in rows:
                # A reissue may repeat the misreading, or read what the person corrected it to.
                self.known[record] += [
                    Known(
                        one,
                        load_values(one, self._pack.schema),
                        is_live=state in LIVE,
                        is_by_hand=added_by is not None,
                        file_id=file_id,
                        sending=sending,
                        place=(origin, name),
                    )
                    for one in ([read] if read == data else [data, read])
                ]


def key_again(records: Iterable[int]) -> None:
    for ids in batched(records, _BATCH):
        Record.objects.filter(pk__in=ids).update(keyed_under=0)


def _rare(digests: Iterable[int]) -> Iterator[int]:
    for batch in batched(digests, _BATCH):
        counted = IdentityKey.objects.filter(digest__in=batch).values("digest")
        rare = counted.annotate(records=Count("id")).filter(records__lte=_TOO_COMMON)
        yield from rare.values_list("digest", flat=True)
