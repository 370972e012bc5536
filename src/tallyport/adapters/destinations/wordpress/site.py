"""What a site offers for the chosen post type, and whether the user may use it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.destinations.port import ParcelError
from tallyport.adapters.destinations.wordpress.api import Api, ApiError
from tallyport.adapters.destinations.wordpress.settings import WordpressSettings


@dataclass(frozen=True, slots=True)
class Taxonomy:
    route: str
    field: str
    """Under which a post lists its terms."""


@dataclass(frozen=True, slots=True)
class Site:
    posts: str
    """The route of the post type."""
    taxonomy: Taxonomy | None
    takes_photos: bool
    rights: dict[str, str]
    """The type's own names for the usual capabilities."""


def survey(api: Api, settings: WordpressSettings) -> Site:
    """Whatever fails here would fail for every parcel."""
    name = settings.post_type
    try:
        kind = api.get(f"/wp/v2/types/{name}", context="edit")
        supports = kind["supports"] or {}
        if "editor" not in supports:
            raise RemoteError(f'The post type "{name}" has no body text. Choose another.')
        return Site(
            posts=_route(kind),
            taxonomy=_taxonomy(api, name),
            takes_photos="thumbnail" in supports,
            rights=kind["capabilities"],
        )
    except ParcelError as error:
        code = error.code if isinstance(error, ApiError) else ""
        if code in ("rest_type_invalid", "rest_cannot_read_type"):
            raise RemoteError(
                f'WordPress has no post type "{name}" in its REST API. Check the name.'
            ) from None
        raise RemoteError(str(error)) from None
    except (KeyError, TypeError, AttributeError):
        raise RemoteError("The site does not describe its post types as WordPress does.") from None


def require_rights(api: Api, site: Site, settings: WordpressSettings) -> None:
    usual = ["create_posts", "edit_published_posts"]
    if settings.status in ("publish", "private"):
        usual.append("publish_posts")
    needed = [site.rights.get(right, right) for right in usual]
    needed += ["upload_files"] if site.takes_photos else []
    needed += ["manage_categories"] if site.taxonomy and site.taxonomy.field == "categories" else []
    user = api.get("/wp/v2/users/me", context="edit", _fields="capabilities")
    held = (isinstance(user, dict) and user.get("capabilities")) or {}
    if lacking := ", ".join(right for right in needed if not held.get(right)):
        raise RemoteError(
            f'The WordPress user lacks these rights: "{lacking}". Give the user the role Editor.'
        )


def _taxonomy(api: Api, post_type: str) -> Taxonomy | None:
    """Categories, or else the type's first taxonomy that works like them."""
    offered = api.get("/wp/v2/taxonomies", type=post_type) or {}
    nested = [each for each in offered.values() if each["hierarchical"]]
    if not (found := offered.get("category") or next(iter(nested), None)):
        return None
    return Taxonomy(_route(found), found["rest_base"])


def _route(described: dict[str, Any]) -> str:
    return f"/{described.get('rest_namespace') or 'wp/v2'}/{described['rest_base']}"
