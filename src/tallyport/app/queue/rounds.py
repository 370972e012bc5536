"""What follows the line: done again and again by a server, and once by `nightly`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial

import structlog
from django.utils import timezone

from tallyport.app.actions.ageing import age_records
from tallyport.app.actions.digests import send_digests
from tallyport.app.actions.fetch import active_sources
from tallyport.app.actions.outbox import deliver
from tallyport.app.actions.schedule import tick
from tallyport.app.features.catalogue.listings import refresh_listings
from tallyport.app.features.catalogue.posts.drafting import draft_posts
from tallyport.app.features.catalogue.posts.rewording import word_posts
from tallyport.app.features.indicators.ahead import Ahead
from tallyport.app.models.notices import lift_cap_alert
from tallyport.app.models.text_model import Patient
from tallyport.app.queue.advising import advise_tables
from tallyport.app.queue.fetchers import Fetchers
from tallyport.app.queue.night import close_night, watch_night
from tallyport.app.queue.service import Service
from tallyport.app.queue.teaching import teach
from tallyport.app.stages.leavers import withdraw_leavers
from tallyport.app.stages.second_reader.postponed import review_alert
from tallyport.app.stages.warming import warm_up
from tallyport.app.store.alerts import clear_alert, raise_alert
from tallyport.app.store.locks import locked
from tallyport.app.store.models import Alert
from tallyport.app.store.outages import outage_in, raise_if_outage
from tallyport.app.store.transitions import Work
from tallyport.app.upkeep.erasing.partners import go_on_erasing
from tallyport.app.upkeep.erasing.retention import apply_retention
from tallyport.app.upkeep.erasing.traces import clear_traces_here
from tallyport.app.upkeep.sweeping import clear_leftovers

log = structlog.get_logger(__name__)

Steps = Mapping[str, Callable[[Work], object]]

_CATALOGUE: Steps = {
    "withdraw": withdraw_leavers,
    "expire": age_records,
    "catalogue": refresh_listings,
    "draft": draft_posts,
}
# In turns, so that one destination's first load does not keep changes from the others.
_DELIVERY: Steps = {"deliver": partial(deliver, within=timedelta(seconds=20))}
_MODELS: Steps = {"advise": Patient(advise_tables), "word": Patient(word_posts)}
_DEADLINES: Steps = {
    "deadlines": lambda _: tick(),
    "model cap": lambda work: lift_cap_alert(work.clock()),
    # Two partners' last files, answered at once, may each see the other still waiting.
    "model alert": lambda work: review_alert(now=work.clock()),
}
_UPKEEP: Steps = {
    "erase": go_on_erasing,
    "retention": apply_retention,
    "leftovers": lambda work: clear_leftovers(work.clock()),
    "traces": lambda _: clear_traces_here(),
}


def service(*, works: bool = True) -> Service:
    """Deadlines and other servers each have a thread, so that nothing waits for a slow one."""
    # Every machine has a log and a cache of its own, whether or not it leads.
    here = [clear_traces_here]
    if not works:
        return Service(local=here, works=False)
    morning: Steps = {**_CATALOGUE, "digest": send_digests, "night": watch_night}
    rounds = (_DEADLINES, morning, _DELIVERY, _MODELS, _UPKEEP)
    chores = [partial(take_steps, steps) for steps in rounds]
    fetch = partial(Fetchers().start_due, active_sources())
    return Service(*chores, Ahead().work, eager=[fetch, teach], local=here, warm_up=warm_up)


def finish_the_night() -> list[str]:
    """Return the steps that broke."""
    digest: Steps = {"digest": partial(send_digests, now_anyway=True)}
    steps = {**_CATALOGUE, "deliver": deliver, **_DEADLINES, **digest, **_MODELS, **_UPKEEP}
    return take_steps({**steps, "night": close_night})


def take_steps(steps: Steps) -> list[str]:
    """One that breaks raises an alert, and the others go on, unless it met an outage.

    They would then send half of a night's work, and the rest as a second change.
    """
    broken = []
    alerted = set(Alert.objects.filter(cleared_at=None).values_list("about", flat=True))
    for name, step in steps.items():
        work, about = Work("schedule", clock=timezone.now), f"step {name}"
        try:
            # `nightly` may be at it beside a server, or a server that has just lost the lead.
            with locked(f"step-{name.replace(' ', '-')}"):
                step(work)
        except Exception as error:
            log.exception("step_error", step=name)
            cause = type(error).__name__
            message = f'The step "{name}" stopped with {cause}. The log has the details.'
            title = "Some of the scheduled work was not done."
            message = outage_in(error) or message
            raise_alert(about, title=title, message=message, path="", now=work.clock())
            raise_if_outage(error)
            broken.append(name)
        else:
            if about in alerted:
                clear_alert(about, now=work.clock())
    return broken
