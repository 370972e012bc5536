"""Disturbing the scenario, running it again, and comparing the outcome with an undisturbed one."""

import signal
import time
from dataclasses import dataclass, field

from tests.crashes.forks import KILLED
from tests.crashes.picture import Picture, differences, take_picture
from tests.crashes.scenario import STEPS, Step
from tests.line.drivers import wait_until


@dataclass(frozen=True)
class Turn:
    """A step as it went undisturbed. The rig has what came before it under the step's name."""

    step: Step
    arguments: list
    points: list[str]
    seconds: float
    expected: Picture


@dataclass
class Tally:
    disturbances: int = 0
    missed: int = 0
    """Points that a run did not come to, since its threads took other turns."""
    doubted_mails: int = 0
    """Shown, with an alert, as "may have arrived". SMTP allows no better."""
    faults: list[str] = field(default_factory=list)


def rehearse(rig, steps=STEPS):
    turns = {}
    for step in steps:
        rig.day = step.day
        arguments = step.command(rig)
        rig.save(step.name)
        started = time.monotonic()
        done = rig.call(*arguments)
        points, seconds = rig.points(), time.monotonic() - started
        picture = take_picture(rig)
        assert (done.status, picture.faults) == (0, []), (step.name, done, picture.faults)
        turns[step.name] = Turn(step, arguments, points, seconds, picture)
    return turns


def kill_at(rig, turn, point, tally):
    rig.restore(turn.step.name)
    if rig.call(*turn.arguments, at=point, signal=signal.SIGKILL).status != KILLED:
        tally.missed += 1
        return
    tally.disturbances += 1
    restart(rig, turn, tally, after=point)


def stop_at(rig, turn, point, *arguments, **order):
    """Gives the command standing still at the point, or None if it ended without coming to it."""
    rig.restore(turn.step.name)
    fork = rig.start(*arguments or turn.arguments, at=point, signal=signal.SIGSTOP, **order)
    wait_until(lambda: fork.is_stopped or fork.has_ended)
    if fork.has_ended:
        fork.finish()
        return None
    return fork


def kill_at_random(rig, turns, *, kills, chance, tally):
    """Goes through the whole scenario as often as it takes. Each step is killed several times
    over, and the next starts from what that left."""
    first, goal = next(iter(turns.values())), tally.disturbances + kills
    while tally.disturbances < goal:
        rig.restore(first.step.name)
        for turn in turns.values():
            rig.day = turn.step.day
            arguments = turn.step.command(rig)
            for _ in range(chance.randint(1, 1 + len(turn.points) // 25)):
                if tally.disturbances < goal:
                    tally.disturbances += _kill_somewhere(rig, turn, arguments, chance)
            if not restart(rig, turn, tally, arguments=arguments, after="random kills"):
                return


def _kill_somewhere(rig, turn, arguments, chance):
    """The moment is drawn from the command's progress, so it spreads alike on any machine."""
    passed = chance.randrange(1 + len(turn.points) // 3)
    pause = chance.uniform(0, turn.seconds / len(turn.points))
    fork = rig.start(*arguments)
    while len(rig.points()) < passed and not fork.has_ended:
        time.sleep(0.005)
    time.sleep(pause)
    fork.kill()
    return fork.finish().status == KILLED


def restart(rig, turn, tally, *, after, arguments=None):
    """The same command again, at once and with no repair. Gives whether all was well."""
    done = rig.call(*(arguments or turn.arguments))
    picture = take_picture(rig)
    if _is_in_doubt(picture):
        tally.doubted_mails += 1
        has_arrived = len(picture.of("mail")) == len(turn.expected.of("mail"))
        resolve = ["stand_ins:resolve_doubt", has_arrived]
        done, picture = rig.call(*turn.arguments, before=[resolve]), take_picture(rig)
    found = differences(picture, turn.expected)
    if done.status not in turn.step.statuses or "Traceback" in done.err:
        found.append(f"the restart ended with {done.status}: {done.err or done.out}")
    tally.faults += [f"{turn.step.name}, {after}: {fault}" for fault in found]
    return not found


def _is_in_doubt(picture):
    """A doubt that nobody is told of stays a difference."""
    states = [state for *_, state in picture.of("digest mail")]
    return "unsure" in states and "digest_mail" in dict(picture.of("alert"))
