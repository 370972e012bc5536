"""One comparable picture of an outcome: what the home holds, and what the outside was sent."""

import json
import re
from collections import Counter
from dataclasses import dataclass

_IDS = re.compile(r"(?<=\br_)\d+|(?<=/tours/)\d+|(?<=/photos/)\d+|(?<=/records/)\d+")


@dataclass
class Picture:
    lines: Counter
    faults: list[str]
    """What is wrong whatever it is compared with."""

    def of(self, kind):
        """The rows of one kind."""
        return [json.loads(line.removeprefix(kind)) for line in self.only(kind).lines.elements()]

    def only(self, *kinds):
        starts = tuple(f"{kind} [" for kind in kinds)
        own = Counter(line for line in self.lines.elements() if line.startswith(starts))
        return Picture(own, self.faults)


def take_picture(rig):
    done = rig.call("verify", before=[["stored:print_stored"]])
    first, _, report = done.out.partition("\n")
    if not first.startswith("{"):
        return Picture(Counter(), [f"unreadable: {done.err}"])
    stored = json.loads(first)
    events, faults = _webhooks(rig.receiver)
    if done.status:
        faults.append(f"verify: {report}{done.err}")
    titles = stored["titles"]
    mails = [_mail(mail, titles) for mail in rig.smtp.mails]
    parts = stored["parts"] | {"webhook": events, "mail": mails}
    if rig.wordpress:
        parts["WordPress post"] = [
            (post["title"]["raw"], post["status"]) for post in rig.wordpress.posts()
        ]
    lines = Counter(
        _without_ids(f"{kind} {json.dumps(row, sort_keys=True, ensure_ascii=False)}", titles)
        for kind, rows in parts.items()
        for row in rows
    )
    return Picture(lines, faults)


def differences(picture, expected):
    lost, extra = expected.lines - picture.lines, picture.lines - expected.lines
    return [
        *picture.faults,
        *(f"lost: {line}" for line in lost.elements()),
        *(
            f"{'duplicated' if line in expected.lines else 'unexpected'}: {line}"
            for line in extra.elements()
        ),
    ]


def _webhooks(receiver):
    """One for each id, as a receiver that follows the standard would keep them."""
    bodies, faults = {}, []
    for request in receiver.requests:
        # A sender that was killed between its headers and its body has sent nothing.
        if len(request.body) == int(request.headers["Content-Length"]):
            id = request.headers["webhook-id"]
            if bodies.setdefault(id, request.body) != request.body:
                faults.append(f"two bodies under the webhook id {id}")
    events = map(json.loads, bodies.values())
    return [(event["type"], event["data"]) for event in events], faults


def _without_ids(text, titles):
    return _IDS.sub(lambda id: f"<{titles.get(id[0])}>", text)


def _mail(mail, titles):
    text = re.sub(r"\d\d:\d\d|(?<=/digests/)\d+", "", _without_ids(mail.text, titles))
    return mail.recipients, mail.subject, sorted(filter(None, text.splitlines()))
