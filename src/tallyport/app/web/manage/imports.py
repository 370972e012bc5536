from __future__ import annotations

from collections.abc import Sequence
from typing import IO, Any, cast

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from tallyport.app.actions.boards.create import import_cards
from tallyport.app.actions.boards.export import keep_export, load_export
from tallyport.app.actions.boards.plan import NEW_PARTNER, Fate, Step, plan, tally, tally_by_list
from tallyport.app.actions.managing import fingerprint
from tallyport.app.store.packs import known_packs
from tallyport.app.web.manage.import_form import ImportForm
from tallyport.app.web.manage.shared import managing, pack_or_404, sent, succeeds
from tallyport.app.web.pages import Request, is_partial
from tallyport.app.wording.labels import label
from tallyport.core.problems import RefusedError

_KEPT = "board_import"
_REASONS = {
    Fate.NO_TITLE: _("No title"),
    Fate.REPEATED: _("Same id as an earlier row"),
    Fate.ARCHIVED: _("Archived"),
    Fate.LIST_LEFT_OUT: _("Its list is left out"),
    Fate.NO_PARTNER: _("No partner chosen"),
}


class ExportForm(forms.Form):
    file = forms.FileField(label=_("Exported file"))
    pack = forms.ChoiceField(
        label=_("Its cards are deliveries of"),
        choices=lambda: [(name, label(name)) for name in known_packs()],
    )


@managing("GET", "POST")
def choose_file(request: Request) -> HttpResponse:
    form = ExportForm(sent(request), request.FILES or None)

    def keep() -> None:
        file, pack = form.cleaned_data["file"], form.cleaned_data["pack"]
        sha256 = keep_export(cast(IO[bytes], file), work=request.work)
        request.session[_KEPT] = {"sha256": sha256, "name": file.name, "pack": pack}

    if succeeds(form, keep, RefusedError):
        return redirect("manage_import_match")
    return render(request, "manage/import.html", {"form": form})


@managing("GET", "POST")
def match(request: Request) -> HttpResponse:
    """Always a dry run, unless the request names the very plan that a dry run showed."""
    if not (kept := request.session.get(_KEPT)):
        return redirect("manage_import")
    pack = pack_or_404(kept["pack"])
    form = ImportForm(load_export(kept["sha256"]), pack, request.POST.dict())
    steps = plan(form.entries, form.choices())
    agreed, proposed = request.POST.get("agreed"), fingerprint([pack.name, steps])
    if agreed == proposed:
        done = import_cards(steps, pack=pack, work=request.work)
        return render(request, "manage/import_done.html", {**kept, **_counts(done)})
    new = {s.entry.partner for s in steps if (s.fate, s.partner) == (Fate.CREATED, NEW_PARTNER)}
    facts = {"form": form, "plan": proposed, "is_stale": bool(agreed), "new_partners": sorted(new)}
    template = "manage/import_form.html" if is_partial(request) else "manage/import_match.html"
    return render(request, template, {**kept, **facts, **_counts(steps)})


def _counts(steps: Sequence[Step]) -> dict[str, Any]:
    lists = [
        (name, counts, [(_REASONS[fate], rows) for fate, rows in counts.skipped_rows.items()])
        for name, counts in tally_by_list(steps).items()
    ]
    return {"total": tally(steps), "lists": lists}
