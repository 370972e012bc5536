"""Files, versions and events as tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from tallyport.cli.proposals import print_proposal
from tallyport.cli.terminal import counted, plain, print_table, say, state_text
from tallyport.core.headers import column_letters
from tallyport.core.plain import Json
from tallyport.core.printable import is_empty, show_value

_PLACES_SHOWN = 3


def print_files(outcomes: Sequence[Json]) -> None:
    rows = (row for outcome in outcomes for row in _outcome_rows(outcome))
    print_table(["Id", "File", "State", "What and why"], rows)
    for outcome in outcomes:
        print_proposal(outcome)


def print_outcomes(outcomes: Sequence[Json]) -> None:
    print_files(outcomes)
    states = Counter(outcome["state"].replace("_", " ") for outcome in outcomes)
    tally = ", ".join(f"{count} {state}" for state, count in states.most_common())
    say(f"{counted(len(outcomes), 'file')}{': ' if tally else ''}{tally}.", "bold")
    if any(o.get("duplicate_of", o)["state"] == "needs_review" for o in outcomes):
        say("See what is held with: tallyport review list")


def _outcome_rows(outcome: Json) -> Iterator[list[object]]:
    for record in outcome["records"]:
        yield [record["id"], outcome["file"], state_text(record["state"]), what_and_why(record)]
    if outcome["records"] and outcome["state"] not in ("failed", "refused"):
        return
    why = " ".join(problem["message"] for problem in outcome["problems"])
    if original := outcome.get("duplicate_of"):
        why = f"Already received as {original['id']}: {original['state'].replace('_', ' ')}."
    elif outcome["state"] == "no_records":
        why = "It holds nothing of this pack."
    yield [outcome["id"], outcome["file"], state_text(outcome["state"]), why]


def what_and_why(record: Json) -> Text:
    reasons = [plain(f"- {problem['message']}", "yellow") for problem in record["problems"]]
    return Text("\n").join([plain(record["summary"]), *reasons])


def print_version(version: Json) -> None:
    """Problems first, then each value with where it came from and why it is believed."""
    say(f"{version['id']} ({version['version']}): {version['summary']}", "bold")
    files = " + ".join(version["files"])
    say(f"{version['state'].replace('_', ' ')}; from {files} ({version['file_id']})\n")
    for heading, key in (("Problem", "problems"), ("Accepted", "accepted")):
        print_table(
            [heading, "Kind", "Message"],
            ([found["code"], found["kind"], _problem_text(found)] for found in version[key]),
        )
    print_table(
        ["Field", "Value", "Evidence and proof"],
        (
            [field, _lines(value), _grounds(field, version)]
            for field, value in version["data"].items()
            if not is_empty(value)
        ),
    )


def print_notes(edition: Json) -> None:
    """What holds a dataset, what is worth knowing, and what people set aside."""
    print_table(
        ["Problem", "Kind", "Message"],
        ([p["code"], p["kind"], p["message"]] for p in edition.get("problems", [])),
    )
    print_table(["Warning", "Message"], ([p["code"], p["message"]] for p in edition["warnings"]))
    accepted = edition["accepted" if "accepted" in edition else "waivers"]
    print_table(
        ["Accepted", "By", "Why"], ([p["message"], p["person"], p["reason"]] for p in accepted)
    )
    print_table(
        ["Excluded", "By", "Why"],
        (["/".join(e["key"].values()), e["person"], e["reason"]] for e in edition["exclusions"]),
    )


def print_candidates(candidates: Sequence[Json]) -> None:
    print_table(
        ["Considered for", "Value", "Role", "Chosen", "Where"],
        (
            [c["field"], c["value"], c["role"], show_value(c["chosen"]), _place(c["evidence"])]
            for c in candidates
        ),
    )


def print_events(events: Sequence[Json]) -> None:
    print_table(
        ["Time (UTC)", "By", "State", "Seconds", "Why"],
        (
            [
                event["at"][:19].replace("T", " "),
                event["actor"],
                state_text(event["state"]),
                f"{event['seconds']:.2f}",
                event["reason"],
            ]
            for event in events
        ),
    )


def _lines(value: object) -> str:
    return "\n".join(map(show_value, value)) if isinstance(value, list) else show_value(value)


def _problem_text(problem: Json) -> str:
    place = f"\n{_place(problem['place'])}" if "place" in problem else ""
    return f"{problem['message']}{place}"


def _grounds(field: str, version: Json) -> str:
    places = list(map(_place, version["evidence"].get(field, [])))
    if len(places) > _PLACES_SHOWN:
        places[_PLACES_SHOWN:] = [f"and {len(places) - _PLACES_SHOWN} more"]
    return "\n".join([*places, *(f"+ {proof}" for proof in version["proofs"].get(field, []))])


def _place(evidence: Json) -> str:
    if "page" in evidence:
        return f'page {evidence["page"]}: "{evidence["text"]}"'
    if "row" in evidence:
        sheet = f"{evidence['sheet']}!" if evidence.get("sheet") else ""
        cell = f"{column_letters(evidence.get('column', 0))}{evidence['row']}"
        return f'{sheet}{cell}: "{evidence["text"]}"'
    source = evidence.get("person") or evidence.get("rule") or evidence.get("file")
    return f"{source}: {evidence['text']}" if source else str(evidence["text"])
