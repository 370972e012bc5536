"""Finding a record's one post, or starting it.

WordPress takes no idempotency key. So a post starts as an empty draft under the record's label,
and is filled and shown only once its id is stored: a lost answer can leave nothing public.
"""

from __future__ import annotations

from typing import Any

from tallyport.adapters.destinations.port import Notes
from tallyport.adapters.destinations.wordpress.api import Api, ApiError
from tallyport.adapters.destinations.wordpress.markup import content, inert

Post = dict[str, Any]
_ANY_STATUS = "publish,future,draft,pending,private,trash"


class OwnPost:
    def __init__(self, api: Api, route: str, *, mark: str, notes: Notes) -> None:
        self._api, self._route, self._notes = api, route, notes
        self.label = f"tallyport-{mark}"

    def find(self) -> Post | None:
        return self._remembered() or min(self._labelled(), key=self._preference, default=None)

    def start(self, title: str) -> Post:
        may_be_two = self._notes.known.get("is_starting") or self._notes.known.get("may_be_two")
        self._notes.keep(id=None, status="", is_starting=True, may_be_two=bool(may_be_two))
        draft = {"title": inert(title), "content": content("", label=self.label)}
        post: Post = self._api.post(self._route, draft | {"slug": self.label, "status": "draft"})
        return post

    def change(self, post: Post, fields: dict[str, Any]) -> Post:
        changed: Post = self._api.post(f"{self._route}/{int(post['id'])}", fields)
        return changed

    def is_just_started(self, post: Post) -> bool:
        return bool(post["slug"].startswith(self.label))

    def drop_twins(self, post: Post) -> None:
        """A request that was given up on may have made its draft after another was made."""
        if not self._notes.known.get("may_be_two"):
            return
        for twin in self._labelled():
            is_unused = twin["status"] == "draft" and self.is_just_started(twin)
            if is_unused and twin["id"] != post["id"]:
                # Many hosts bar the DELETE method.
                query = {"_method": "DELETE", "force": "true"}
                self._api.call("POST", f"{self._route}/{int(twin['id'])}", query)

    def _remembered(self) -> Post | None:
        known = self._notes.known
        if not known.get("id") or known.get("route") != self._route:
            return None
        try:
            post: Post = self._api.get(f"{self._route}/{known['id']}", context="edit")
        except ApiError as error:
            if error.code == "rest_post_invalid_id":
                return None
            raise
        # On a site that was rebuilt or replaced, that id is someone else's post.
        has_slug = post["slug"].removesuffix("__trashed") == known.get("slug")
        return post if has_slug or self._has_label(post) else None

    def _labelled(self) -> list[Post]:
        query = {"context": "edit", "status": _ANY_STATUS}
        found = self._api.get(self._route, search=self.label, **query)
        if not found and self._notes.known.get("is_starting"):
            # A search plugin may not index drafts.
            found = self._api.get(self._route, slug=self.label, **query)
        return list(filter(self._has_label, found))

    def _has_label(self, post: Post) -> bool:
        return self.label in post["content"]["raw"]

    def _preference(self, post: Post) -> tuple[bool, bool, int]:
        return post["status"] == "trash", self.is_just_started(post), post["id"]
