"""What happens because time passes."""


def tick() -> None:
    return
