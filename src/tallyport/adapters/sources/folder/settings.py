from __future__ import annotations

from pathlib import Path

from pydantic import Field, field_validator

from tallyport.adapters.connections import Settings


class FolderSettings(Settings):
    path: str = Field(
        title="Folder",
        description="Its full path on the machine that runs Tallyport. Subfolders are included.",
        min_length=1,
    )
    settle_seconds: int = Field(
        default=30,
        title="Seconds to wait after a change",
        description="A file that changed more recently than this may still be being written.",
        ge=0,
        le=86_400,
    )

    @field_validator("path")
    @classmethod
    def _is_absolute(cls, path: str) -> str:
        if "\0" in path or not Path(path).is_absolute():
            raise ValueError("Give the full path of the folder, such as /srv/incoming.")
        return path
