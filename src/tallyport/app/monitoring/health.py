"""Health in detail, for whoever runs the installation."""

from __future__ import annotations

from dataclasses import asdict
from datetime import datetime

from tallyport.app.monitoring.checks import run_checks
from tallyport.app.monitoring.figures import present_figures
from tallyport.core.plain import Json


def health_details(now: datetime) -> Json:
    checks = run_checks()
    details: Json = {"ok": all(checks.values()), "checks": checks}
    if checks["database"]:
        figures = present_figures(now)
        night = figures.last_successful_night
        details |= asdict(figures) | {"last_successful_night": night and night.isoformat()}
    return details
