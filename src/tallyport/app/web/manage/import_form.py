"""From the words of an exported board to phases, partners and users."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tallyport.adapters.pack_loader import PackSource
from tallyport.app.actions.boards.entries import entries_of
from tallyport.app.actions.boards.export import Export
from tallyport.app.actions.boards.guesses import named, named_in, says
from tallyport.app.actions.boards.plan import NEW_PARTNER, Choices
from tallyport.app.actions.managing import fingerprint
from tallyport.app.reports.choices import partners_by_title
from tallyport.app.store.models import User
from tallyport.app.store.workflows import Workflows
from tallyport.app.web.manage import shared
from tallyport.app.wording.labels import label
from tallyport.core.cards import DONE

_MOST_QUESTIONS = 200


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    text: str
    options: shared.Choices
    answer: str
    cards: int = 0


class ImportForm:
    """Its questions depend on its answers, so whatever is not yet answered takes a guess."""

    def __init__(self, export: Export, pack: PackSource, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.with_archived = "with_archived" in answers
        self.columns = self._columns(export)
        positions = {use: int(q.answer) if q.answer else None for use, q in self.columns.items()}
        self.entries = entries_of(export, positions)
        self.has_archived = any(entry.archived for entry in self.entries)
        self.lists = self._lists(pack)
        self._partners = self._ask_partners()
        self.members = self._members()
        # Those with no good guess come first, and the rest may keep theirs unseen.
        self.partners = self._partners[:_MOST_QUESTIONS]
        self.partners_unseen = len(self._partners) - len(self.partners)

    def choices(self) -> Choices:
        return Choices(
            lists={q.text: q.answer for q in self.lists if q.answer},
            partners={q.text: q.answer for q in self._partners if q.answer},
            members={q.text: int(q.answer) for q in self.members if q.answer},
            with_archived=self.with_archived,
        )

    def _columns(self, export: Export) -> dict[str, Question]:
        uses = {
            "title": _("Title"),
            "list": _("List or phase"),
            "partner": _("Partner"),
            "members": _("Members"),
            "description": _("Description"),
            "comments": _("Comments"),
            "id": _("Card id"),
            "archived": _("Archived"),
            "finished": _("Finished on"),
        }
        headers = [(str(at), header) for at, header in enumerate(export.headers) if header]
        likely, questions = export.likely_columns(), {}
        for use, text in uses.items():
            nothing = _("From the title") if use == "partner" else _("No such column")
            questions[use] = self._ask(
                f"column_{use}", text, [("", nothing), *headers], likely[use]
            )
        return questions

    def _lists(self, pack: PackSource) -> list[Question]:
        names = {p.name: [p.name, label(p.name)] for p in Workflows([pack.name]).phases(pack)}
        options = [("", _("Leave out")), *((name, label(name)) for name in names)]
        options.append((DONE, label("done")))
        lists = Counter(entry.list for entry in self.entries)
        guesses = {text: DONE if says("done", text) else named_in(text, names) for text in lists}
        return self._ask_each("list", lists, options, guesses)

    def _ask_partners(self) -> list[Question]:
        partners = partners_by_title()
        names = {partner.pk: [partner.name, partner.slug] for partner in partners}
        options = [("", _("Leave out")), (NEW_PARTNER, _("Add as a new partner"))]
        options += [(str(partner.pk), partner.title) for partner in partners]
        texts = _counted(entry.partner for entry in self.entries)
        guesses = {text: named_in(text, names) for text in texts}
        questions = self._ask_each("partner", texts, options, guesses)
        return sorted(questions, key=lambda q: (guesses[q.text] is not None, -q.cards))

    def _members(self) -> list[Question]:
        owners = shared.possible_owners()
        people = User.objects.filter(pk__in=[pk for pk, _name in owners])
        names = {user.pk: [user.name, user.username] for user in people}
        counts = _counted(name for entry in self.entries for name in entry.members)
        texts = dict(counts.most_common(_MOST_QUESTIONS))
        guesses = {text: named(text, names) for text in texts}
        return self._ask_each("member", texts, [("", _("Nobody")), *owners], guesses)

    def _ask_each(
        self,
        kind: str,
        texts: Mapping[str, int],
        options: shared.Choices,
        guesses: Mapping[str, object],
    ) -> list[Question]:
        return [
            self._ask(f"{kind}_{fingerprint(text)}", text, options, guesses[text], cards)
            for text, cards in texts.items()
        ]

    def _ask(
        self, name: str, text: str, options: shared.Choices, guess: object, cards: int = 0
    ) -> Question:
        answer = self._answers.get(name, str(guess))
        return Question(name, text, options, answer if answer in dict(options) else "", cards)


def _counted(texts: Iterable[str]) -> Counter[str]:
    return Counter(filter(None, texts))
