from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any

from tallyport.adapters.destinations.port import (
    Article,
    Happening,
    Notes,
    Parcel,
    ParcelError,
    RemovedThereError,
)
from tallyport.adapters.destinations.wordpress.api import Api, ApiError
from tallyport.adapters.destinations.wordpress.library import Terms, photo_id, photo_name
from tallyport.adapters.destinations.wordpress.markup import content, inert
from tallyport.adapters.destinations.wordpress.posts import OwnPost, Post
from tallyport.adapters.destinations.wordpress.settings import WordpressSettings
from tallyport.adapters.destinations.wordpress.site import Site, require_rights, survey
from tallyport.adapters.network import open_client

_HIDDEN = ("draft", "trash")
Changes = tuple[dict[str, Any], dict[str, Any]]
"""The fields to write, and what to note once they are written."""


@contextmanager
def connect(settings: WordpressSettings, *, allowed_hosts: frozenset[str]) -> Iterator[Wordpress]:
    with open_client(allowed_hosts=allowed_hosts, follow_redirects=False) as http:
        yield Wordpress(Api(http, settings, allowed_hosts), settings)


class Wordpress:
    def __init__(self, api: Api, settings: WordpressSettings) -> None:
        self._api, self._settings = api, settings

    def check(self, *, now: datetime) -> str:
        require_rights(self._api, self._site, self._settings)
        return "WordPress accepted the password, and the user has every right that is needed."

    def send(self, parcel: Parcel, notes: Notes, *, now: datetime) -> None:
        route = self._site.posts
        if (earlier := notes.known.get("route", route)) != route:
            self._leave_type(earlier, parcel, notes)
        own = OwnPost(self._api, route, mark=parcel.mark, notes=notes)
        if parcel.happening is Happening.REMOVED:
            _take_down(own, notes)
        else:
            self._show(own, parcel, notes)

    @cached_property
    def _site(self) -> Site:
        return survey(self._api, self._settings)

    @cached_property
    def _terms(self) -> Terms | None:
        return Terms(self._api, self._site.taxonomy) if self._site.taxonomy else None

    def _leave_type(self, route: str, parcel: Parcel, notes: Notes) -> None:
        """The post of the type that was set before would otherwise stay up, and grow stale."""
        try:
            _take_down(OwnPost(self._api, route, mark=parcel.mark, notes=notes), notes)
        except ApiError as error:
            if error.code != "rest_no_route":
                raise
        notes.keep(id=None, route=self._site.posts)

    def _show(self, own: OwnPost, parcel: Parcel, notes: Notes) -> None:
        article: Article = json.loads(parcel.body)
        post = self._post_for(own, article, parcel, notes)
        fields = {
            "title": inert(article["title"]),
            "excerpt": inert(article["excerpt"]),
            "content": content(article["html"], label=own.label),
        }
        if own.is_just_started(post):
            fields["slug"] = article["slug"]
        # A status that an editor chose, such as publishing our draft, is left alone.
        status, given = self._settings.status, notes.known.get("status")
        if post["status"] == "trash" or (given != status and post["status"] in ("draft", given)):
            fields["status"] = status
        facts: dict[str, Any] = {"status": status}
        refusals = []
        for extra in (self._photo, self._categories):
            # A new price matters more than a photo, so the text goes up even without these.
            try:
                more_fields, more_facts = extra(post, article, parcel, notes)
            except ParcelError as error:
                refusals.append(error)
            else:
                fields, facts = fields | more_fields, facts | more_facts
        notes.keep(is_starting=False)
        notes.keep(slug=own.change(post, fields)["slug"], **facts)
        own.drop_twins(post)
        if refusals:
            raise ParcelError(f"The post lacks its photo or its categories. {refusals[0]}")

    def _post_for(self, own: OwnPost, article: Article, parcel: Parcel, notes: Notes) -> Post:
        post, known, home = own.find(), notes.known, self._settings.url
        was_shown = known.get("status") and (post or known.get("home") == home)
        if was_shown and not parcel.insists and (not post or post["status"] == "trash"):
            raise RemovedThereError(
                "Someone removed this post in WordPress, so it was not updated. "
                "To bring it back, send everything again."
            )
        post = post or own.start(article["title"])
        if (post["id"], self._site.posts) != (notes.known.get("id"), notes.known.get("route")):
            # The default category of a new post is ours to replace.
            is_new = own.is_just_started(post)
            terms = post.get(self._terms.field, []) if self._terms and is_new else []
            notes.keep(id=post["id"], route=self._site.posts, photo="", terms=terms, status="")
        notes.keep(home=home)
        return post

    def _photo(self, post: Post, article: Article, parcel: Parcel, notes: Notes) -> Changes:
        """One that an editor chose stays until ours changes."""
        name, before = photo_name(parcel.photo) if parcel.photo else "", notes.known.get("photo")
        if not self._site.takes_photos or (name == before and post.get("featured_media")):
            return {}, {}
        media = photo_id(self._api, parcel.photo, title=article["title"]) if parcel.photo else 0
        return {"featured_media": media}, {"photo": name}

    def _categories(self, post: Post, article: Article, parcel: Parcel, notes: Notes) -> Changes:
        """Those that an editor added stay."""
        if not (terms := self._terms):
            return {}, {}
        ours = {terms.id_of(name) for name in article["categories"]}
        held = set(post.get(terms.field, []))
        wanted = ours | (held - set(notes.known.get("terms", [])))
        return {terms.field: sorted(wanted)}, {"terms": sorted(ours)}


def _take_down(own: OwnPost, notes: Notes) -> None:
    post = own.find()
    notes.keep(status="")
    if post and post["status"] not in _HIDDEN:
        own.change(post, {"status": "draft"})
