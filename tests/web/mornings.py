"""For tests of what the team finds in the morning: posts and the digest."""

from tests.packs.tours.flyers import flyer
from tests.web.documents import send, versions


def at(now, **options):
    from tallyport.app.store.transitions import Work

    return Work("schedule", clock=lambda: now, **options)


def publish(site, **printed):
    """Its dates are 5 and 19 October and 2 November 2045. Returns the newest published version."""
    site.partner.country = "PH"
    site.partner.save()
    send(site, flyer(year="2045", **printed), pack="tours")
    return next(reversed(versions(site, "published")), None)


def draft(now=None):
    from django.utils import timezone

    from tallyport.app.features.catalogue.listings import refresh_offers
    from tallyport.app.features.catalogue.posts.drafting import draft_posts

    now = now or timezone.now()
    refresh_offers(now)
    draft_posts(at(now))


def posts_of(partner, **only):
    from tallyport.app.store.models import Post

    return list(Post.objects.filter(listing__record__partner=partner, **only))


def post_digest_and_team(partner):
    from django.utils import timezone

    from tallyport.app.actions.digests import fill_in
    from tallyport.app.store.models import Digest, Team

    draft()
    now = timezone.now()
    Digest.objects.all().delete()
    digest = Digest(team_number=0, day=now.date(), due_at=now)
    fill_in(digest, Team(partner_ids=[partner.pk]), now=now)
    digest.save()
    team = Team.objects.create(name="Sales", created_at=now)
    return {"post": posts_of(partner)[0], "digest": digest, "team": team}
