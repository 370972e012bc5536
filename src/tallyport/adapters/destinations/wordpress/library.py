"""Categories and photos: each is looked for before it is added."""

from __future__ import annotations

import hashlib
import html
from functools import cached_property

from tallyport.adapters.destinations.wordpress.api import Api, ApiError
from tallyport.adapters.destinations.wordpress.markup import inert
from tallyport.adapters.destinations.wordpress.site import Taxonomy

_PAGE = 100
_MOST_TERMS = 5000
"""Beyond these, WordPress names the existing one on refusing to add it again."""


class Terms:
    def __init__(self, api: Api, taxonomy: Taxonomy) -> None:
        self._api, self._route = api, taxonomy.route
        self.field = taxonomy.field

    def id_of(self, name: str) -> int:
        if (key := name.casefold()) not in self._known:
            self._known[key] = self._add(name)
        return self._known[key]

    @cached_property
    def _known(self) -> dict[str, int]:
        known: dict[str, int] = {}
        for page in range(1, _MOST_TERMS // _PAGE + 1):
            terms = self._api.get(
                self._route, page=page, per_page=_PAGE, orderby="id", _fields="id,name"
            )
            for term in terms:
                known.setdefault(html.unescape(term["name"]).casefold(), term["id"])
            if len(terms) < _PAGE:
                break
        return known

    def _add(self, name: str) -> int:
        try:
            return int(self._api.post(self._route, {"name": html.escape(name, quote=False)})["id"])
        except ApiError as error:
            if error.code != "term_exists":
                raise
            return int(error.data["term_id"])


def photo_name(photo: bytes) -> str:
    return f"tallyport-{hashlib.sha256(photo).hexdigest()[:32]}"


def photo_id(api: Api, photo: bytes, *, title: str) -> int:
    """Named after its content, so an upload whose answer was lost is found again."""
    name = photo_name(photo)
    if found := api.get("/wp/v2/media", slug=name, _fields="id"):
        return int(found[0]["id"])
    headers = {
        "Content-Type": "image/jpeg",
        "Content-Disposition": f'attachment; filename="{name}.jpg"',
    }
    about = {"slug": name, "title": inert(title), "alt_text": inert(title), "_fields": "id"}
    return int(api.call("POST", "/wp/v2/media", about, content=photo, headers=headers)["id"])
