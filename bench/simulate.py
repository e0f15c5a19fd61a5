"""Simulates more workers on the jobs that `saddle solve --job-log FILE` recorded.

A job starts once a worker is free and all that it waited for has ended. It takes its recorded time,
so nothing is lost to colder tables or to jobs that turn out to be pointless.
"""

import argparse
import csv
import heapq
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Part:
    """A job, or a group of parts."""

    number: int
    waits_for: int = 0
    seconds: float | None = None
    whole: "Part | None" = None
    parts: "list[Part]" = field(default_factory=list)


def read_log(path: Path) -> tuple[Part, list[float]]:
    """Returns the whole run, and the time of each job."""
    with path.open(newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["id"]))
    parts = {0: Part(0)}
    for row in rows:
        seconds = None if row["kind"] == "group" else int(row["microseconds"]) / 1e6
        whole = parts[int(row["part_of"])]
        part = parts[int(row["id"])] = Part(int(row["id"]), int(row["waits_for"]), seconds, whole)
        whole.parts.append(part)
    return parts[0], [part.seconds for part in parts.values() if part.seconds is not None]


class Schedule:
    """Which jobs may start, given those that have ended."""

    def __init__(self, run: Part) -> None:
        self.ready: list[tuple[int, Part]] = []
        self.ended: set[int] = set()
        # For each group: how many parts are released, and how many of the first have all ended.
        self.progress: dict[int, tuple[int, int]] = {}
        self.advance(run)

    def advance(self, group: Part) -> None:
        released, ended = self.progress.get(group.number, (0, 0))
        while ended < released and group.parts[ended].number in self.ended:
            ended += 1
        while (
            released < len(group.parts) and min(group.parts[released].waits_for, released) <= ended
        ):
            part = group.parts[released]
            released += 1
            if part.seconds is None:
                self.advance(part)
            else:
                heapq.heappush(self.ready, (part.number, part))
        self.progress[group.number] = (released, ended)
        if ended == len(group.parts):
            self.end(group)

    def end(self, part: Part) -> None:
        self.ended.add(part.number)
        if part.whole:
            self.advance(part.whole)


def simulate(run: Part, workers: int, keeper_seconds: float) -> float:
    """Returns the time that the run takes. The keeper hands out one job at a time."""
    schedule = Schedule(run)
    running: list[tuple[float, int, Part]] = []
    now = keeper_free = 0.0
    while schedule.ready or running:
        while schedule.ready and len(running) < workers:
            number, job = heapq.heappop(schedule.ready)
            keeper_free = max(now, keeper_free) + keeper_seconds
            heapq.heappush(running, (keeper_free + (job.seconds or 0), number, job))
        now, _, job = heapq.heappop(running)
        schedule.end(job)
    return now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--workers", type=int, nargs="+", default=[2, 16, 256, 4096])
    parser.add_argument("--keeper", type=float, default=100, help="its microseconds for a job")
    arguments = parser.parse_args()
    run, jobs = read_log(arguments.log)
    if not jobs:
        parser.error("the log has no jobs")
    keeper_seconds = arguments.keeper / 1e6
    alone = simulate(run, 1, keeper_seconds)
    print(
        f"{len(jobs)} jobs of {sum(jobs):.1f} s in all; the longest chain takes "
        f"{simulate(run, len(jobs), 0):.2f} s, and the keeper {len(jobs) * keeper_seconds:.2f} s"
    )
    for workers in arguments.workers:
        speed_up = alone / simulate(run, workers, keeper_seconds)
        print(f"simulated speed-up with {workers} workers: {speed_up:.1f}")


if __name__ == "__main__":
    main()
