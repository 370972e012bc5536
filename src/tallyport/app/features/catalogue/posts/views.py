"""The list of posts, and the page on which one is edited, approved and copied."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max, QuerySet
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tallyport.app.actions.managing import fingerprint
from tallyport.app.features.catalogue.agency import load_agency
from tallyport.app.features.catalogue.posts import decisions
from tallyport.app.features.catalogue.posts.kinds import NETWORKS, Kind, length_of, tidy
from tallyport.app.features.catalogue.posts.picture import picture_of
from tallyport.app.features.catalogue.posts.standing import Standing, Truth, standing_of
from tallyport.app.features.catalogue.posts.waiting import one_an_occasion, waiting_posts
from tallyport.app.models.text_model import has_text_model
from tallyport.app.store.models import Post
from tallyport.app.web.inputs import whole_number
from tallyport.app.web.pages import Request, back, get_visible, page, visible
from tallyport.app.wording.prose_faults import fault_words
from tallyport.core.access import Right
from tallyport.core.errors import UsageError

State = Post.State
_PAGE_SIZE = 12
_PARTNER = "listing__record__partner"


@page(Right.REVIEW)
def posts(request: Request) -> HttpResponse:
    chosen, agency = _chosen(request, request.GET), load_agency()
    firsts = one_an_occasion(chosen).values_list("listing", "occasion")
    if show := request.GET.get("show", ""):
        firsts = firsts.order_by("-id")
    listed = Paginator(firsts, _PAGE_SIZE).get_page(request.GET.get("page"))
    keys, fellows = list(listed), defaultdict(list)
    for post in decisions.with_tours(Post.objects.filter(listing__in=[key[0] for key in keys])):
        if (post.listing_id, post.occasion) in keys:
            fellows[post.listing_id, post.occasion].append(_facts(post, standing_of(post, agency)))
    facts = {
        "listed": listed,
        "groups": [fellows[key] for key in keys],
        "kinds": list(Kind),
        "show": show,
        "last": chosen.aggregate(last=Max("pk"))["last"],
    }
    return render(request, "posts/list.html", facts)


@page(Right.REVIEW, "POST")
def discard_many(request: Request) -> HttpResponse:
    """Not those drafted since the list was shown."""
    last = whole_number(request.POST.get("last")) or 0
    shown = _chosen(request, request.POST).filter(pk__lte=last)
    decisions.discard_untouched(shown, work=request.work)
    return back(request)


@page(Right.REVIEW, "GET", "POST")
def post_page(request: Request, post_id: int) -> HttpResponse:
    post, typed, refusal = _post(request, post_id), None, ""
    if request.method == "POST":
        try:
            return _act(request, post)
        except UsageError as error:
            post, refusal = _post(request, post_id), str(error)
            # Only what the person wrote is kept: a text that they left alone may be stale.
            sent = tidy(request.POST.get("text", ""))
            typed = sent if fingerprint(sent) != request.POST.get("shown") else None
    fellows = post.listing.posts.filter(occasion=post.occasion)
    facts = _checked(post, typed) | {
        "fellows": [(one, NETWORKS[one.network]) for one in fellows],
        "refusal": refusal,
        "shown": fingerprint(post.text),
    }
    return render(request, "posts/post.html", facts, status=409 if refusal else 200)


@page(Right.REVIEW, "POST")
def check(request: Request, post_id: int) -> HttpResponse:
    typed = tidy(request.POST.get("text", ""))
    return render(request, "posts/checks.html", _checked(_post(request, post_id), typed))


@page(Right.REVIEW)
def text(request: Request, post_id: int) -> HttpResponse:
    """Asked for at the moment of copying, since a page may have been open for hours."""
    post = decisions.release(_post(request, post_id), work=request.work)
    return HttpResponse(post.text, content_type="text/plain; charset=utf-8")


@page(Right.REVIEW)
def picture(request: Request, post_id: int) -> HttpResponse:
    post, agency, headers = _post(request, post_id), load_agency(), {}
    if "download" in request.GET:
        post = decisions.release(post, work=request.work)
        name = f"{slugify(post.title)[:60] or 'tour'}-{post.network}.jpg"
        headers["Content-Disposition"] = content_disposition_header(True, name)
    if not (values := standing_of(post, agency).values):
        raise Http404
    return HttpResponse(picture_of(post, values, agency), "image/jpeg", headers=headers)


def _act(request: Request, post: Post) -> HttpResponse:
    sent, work = request.POST, request.work
    typed, revision = sent.get("text", ""), whole_number(sent.get("revision")) or 0
    match sent.get("do"):
        case "approve":
            decisions.approve(post, typed, revision=revision, seen=sent.getlist("seen"), work=work)
        case "rewrite":
            decisions.rewrite(post, revision=revision, work=work)
        case "reword":
            decisions.reword(post, typed, revision=revision, work=work)
        case "discard":
            decisions.discard(post, revision=revision, work=work)
            messages.success(request, _("The post was discarded."))
            fellow = post.listing.posts.filter(occasion=post.occasion, state=State.DRAFT).first()
            return redirect("post", post_id=fellow.pk) if fellow else redirect("posts")
        case _:
            decisions.edit(post, typed, revision=revision, work=work)
            messages.success(request, _("Saved."))
    return redirect("post", post_id=post.pk)


def _post(request: Request, post_id: int) -> Post:
    found = get_visible(request, Post.objects.select_related("listing"), _PARTNER, pk=post_id)
    return decisions.as_of_now(found, request.work.clock())


def _chosen(request: Request, asked: QueryDict) -> QuerySet[Post]:
    states = {"approved": [State.APPROVED], "closed": [State.DISCARDED, State.LAPSED]}
    show, kind = asked.get("show", ""), asked.get("kind", "")
    found = Post.objects.filter(state__in=states[show]) if show in states else waiting_posts()
    for word in asked.get("q", "").replace("\0", "").split()[:8]:
        found = found.filter(title__icontains=word)
    return visible(request, found.filter(kind=kind) if kind in list(Kind) else found, _PARTNER)


def _facts(post: Post, standing: Standing) -> dict[str, Any]:
    kind, network = Kind(post.kind), NETWORKS[post.network]
    return {"post": post, "standing": standing, "kind": kind, "network": network}


def _checked(post: Post, typed: str | None) -> dict[str, Any]:
    words = post.text if typed is None else typed[: decisions.LONGEST_TEXT + 1]
    standing = standing_of(post, load_agency(), text=words)
    is_as_approved = post.state == State.APPROVED and words == post.text
    is_untouched = post.state == State.DRAFT and not post.edited_by and words == post.text
    fault = (post.wording or {}).get("fault")
    return _facts(post, standing) | {
        "can_reword": is_untouched and has_text_model(post.listing.record.partner_id),
        "dropped": fault_words(fault) if fault and is_untouched else "",
        "text": words,
        "length": length_of(words),
        "excesses": NETWORKS[post.network].excesses(words),
        "is_ready": is_as_approved and standing.truth is Truth.CURRENT,
    }
