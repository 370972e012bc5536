"""`cases`: reviewers' decisions, written as a folder that `eval` takes."""

from __future__ import annotations

import json
import re
import shutil
from argparse import Namespace
from pathlib import Path

from tallyport.app.home import PRIVATE_FOLDER
from tallyport.app.models.policy import Policy, policy_of
from tallyport.app.reports.decided import Decided, decided_cases
from tallyport.app.reports.selection import select_pack
from tallyport.app.store.blobs import original_on_disk
from tallyport.app.store.lookups import find_partner
from tallyport.app.store.models import File, Partner
from tallyport.cli.terminal import counted, print_json, say
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json
from tallyport.core.printable import show_value

_MOST_NAME_BYTES = 200


def cases(arguments: Namespace) -> int:
    pack, folder = select_pack(arguments.pack).name, arguments.folder
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder for the cases.")
    slug = arguments.partner
    partners = [find_partner(slug)] if slug else list(Partner.objects.order_by("slug"))
    written, waiting = [], []
    for partner in partners:
        for case in decided_cases(partner, pack):
            if case.records is None:
                waiting.append(case.files[0].ref)
            else:
                folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
                written.append(str(_write(case, partner, folder / partner.slug)))
    if arguments.json:
        print_json({"cases": written, "waiting": waiting})
        return 0
    if written:
        say(f"Wrote {counted(len(written), 'case')} to {folder}.")
        say(f"Score them with: tallyport eval {folder} --pack {arguments.pack}", "dim")
    else:
        say("There is no decided file of this pack yet. Approve or reject some in review.")
    if waiting:
        say(f"Left out until their review is over: {', '.join(waiting)}.", "yellow")
    return 0


def _write(case: Decided, partner: Partner, folder: Path) -> Path:
    """Files keep their names, which a pack may read, each in a folder named for its id."""
    names = [f"{file.ref}/{_safe_name(file)}" for file in case.files]
    for file, name in zip(case.files, names, strict=True):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with original_on_disk(file.sha256) as original:
            shutil.copyfile(original, folder / name)
    label: Json = {"files": names, "partner": partner.slug, "country": partner.country or None}
    if policy_of(partner) is Policy.NEVER:
        # The folder may be scored where there is no data folder to say so.
        label["no_model"] = True
    label |= {**case.about, "records": case.records}
    path = folder / f"{case.files[0].ref}.json"
    path.write_text(json.dumps(label, indent=1, ensure_ascii=False, default=show_value), "utf-8")
    return path


def _safe_name(file: File) -> str:
    """A name is the partner's word, and may be a path."""
    last = re.split(r"[/\\]", file.name)[-1]
    name = last.encode()[-_MOST_NAME_BYTES:].decode(errors="ignore").lstrip(".~$ ") or file.ref
    return f"{name}.txt" if name.endswith(".json") else name
