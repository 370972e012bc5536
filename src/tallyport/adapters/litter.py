"""Names that systems and programs leave among people's files."""

from __future__ import annotations

_LITTER = frozenset({"thumbs.db", "desktop.ini", "__macosx", ".ds_store", "$recycle.bin", "icon\r"})
_SYSTEM_FOLDERS = frozenset({"lost+found", "system volume information", "@eadir", "#recycle"})


def is_litter(name: str) -> bool:
    lower = name.lower()
    return name.startswith(("._", "~$")) or lower in _LITTER or lower in _SYSTEM_FOLDERS


def is_passed_over(name: str) -> bool:
    """In a folder, where hidden files were not put for anyone to read."""
    return name.startswith(".") or is_litter(name)
