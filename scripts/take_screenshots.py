"""Takes the README's pictures. Run `scripts/demo --no-serve` first; it needs Chromium on PATH."""

from __future__ import annotations

import os
import shutil
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

from tallyport.app.start import application

_ROOT = Path(__file__).parents[1]
_PICTURES = _ROOT / "docs/pictures"


def take() -> None:
    from django.utils import timezone

    from tallyport.app.actions.sign_in import sign_in_link
    from tallyport.app.store.models import User, Version
    from tallyport.app.store.transitions import Work
    from tallyport.app.web.server import create_server

    clerk = User.objects.get(username="data-team")
    link = sign_in_link(clerk, work=Work("Demo", clock=timezone.now))
    record = Version.objects.get(document__first_file__name="swiss-alps-by-rail.pdf").record_id
    server = create_server(host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=f"http://127.0.0.1:{server.effective_port}")
        page.goto(link)
        page.get_by_role("button", name="Sign in").click()
        for name, path, height in (
            ("board", "/?pack=receivables", 500),
            ("review", f"/review/records/{record}/", 800),
        ):
            page.set_viewport_size({"width": 1360, "height": height})
            page.goto(path, wait_until="networkidle")
            page.evaluate("document.querySelector('.ribbon')?.remove()")
            page.screenshot(path=_PICTURES / f"{name}.png")


if __name__ == "__main__":
    os.environ["TALLYPORT_HOME"] = str(_ROOT / "demo-home")
    os.environ.pop("DATABASE_URL", None)
    with application(web=True):
        take()
