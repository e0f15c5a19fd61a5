"""Checks the layout of the source: no circles, no crowded folder, and one platform layer.

Usage: check_layout.py BUILD-FOLDER [PATH...]

A module is a .c file with its header. One depends on another if it includes that header, or if its
object file in the build uses a symbol that the other defines. With paths, only faults that touch
them are listed.
"""

import re
import subprocess
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_ENTRIES = 24
PLATFORM = Path("src/base/platform")
# Headers that differ from system to system. Only the platform layer may include them.
SYSTEM_HEADER = re.compile(
    r"#include <((?:(?:sys|linux|mach)/.+|dirent|dlfcn|fcntl|link|locale|malloc|poll|process"
    r"|pthread|sched|semaphore|signal|spawn|termios|threads|time|unistd|windows|xlocale)\.h)>"
)
Graph = defaultdict[Path, dict[Path, str]]  # what each depends on, and why


def sources() -> list[Path]:
    found = [path for top in ("src", "apps") for path in (ROOT / top).rglob("*.[ch]")]
    return sorted(path.relative_to(ROOT) for path in found)


def add_includes(graph: Graph, source: Path) -> None:
    for name in re.findall(r'#include "(.+)"', (ROOT / source).read_text()):
        for folder in (*source.parents, Path("src")):
            if (ROOT / folder / name).exists():
                graph[source.with_suffix("")][(folder / name).with_suffix("")] = "include"
                break


def add_calls(graph: Graph, build: Path) -> None:
    owners: defaultdict[str, list[Path]] = defaultdict(list)
    uses: list[tuple[Path, str]] = []
    modules: dict[str, Path] = {}
    for built in (str(path.relative_to(build)) for path in build.rglob("*.c.o")):
        source = Path(re.sub(r"CMakeFiles/[^/]+/", "", built)[:-2])
        if source.parts[0] in ("src", "apps") and (ROOT / source).exists():
            modules[f"{built}:"] = source.with_suffix("")
    command = ["nm", "-AgP", *(built[:-1] for built in modules)]
    listing = subprocess.check_output(command, cwd=build, text=True)
    for built, name, kind, *_ in map(str.split, listing.splitlines()):
        if kind == "U":
            uses.append((modules[built], name))
        else:
            owners[name].append(modules[built])
    for user, name in uses:
        for owner in owners[name]:
            if owner.parts[0] == "src" or owner.parts[:2] == user.parts[:2]:
                graph[user][owner] = name


def among_folders(modules: Graph) -> Graph:
    """Between sibling folders only: a folder's own files may both serve and use its subfolders."""
    graph: Graph = defaultdict(dict)
    for user, needs in modules.items():
        for owner in needs:
            for depth, (a, b) in enumerate(zip(user.parts[:-1], owner.parts[:-1], strict=False), 1):
                if a != b:
                    reason = f"{user.name} -> {owner.name}"
                    graph[Path(*user.parts[:depth])][Path(*owner.parts[:depth])] = reason
                    break
    return graph


def circles(graph: Graph) -> list[str]:
    for node, needs in graph.items():
        needs.pop(node, None)
    found = []
    while True:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            ring = error.args[1][::-1]
            steps = [f"{a} ({graph[a][b]})" for a, b in pairwise(ring)]
            found.append("a circle: " + " -> ".join(steps) + " -> back")
            del graph[ring[0]][ring[1]]
        else:
            return found


def badly_sized() -> list[str]:
    folders = {source.parent for source in sources()}
    sizes = {folder: len(list((ROOT / folder).iterdir())) for folder in sorted(folders)}
    return [
        f"{folder}/ holds {size}, and should hold from 2 to {MOST_ENTRIES} files and folders"
        for folder, size in sizes.items()
        if not 2 <= size <= MOST_ENTRIES
    ]


def past_the_platform() -> list[str]:
    return [
        f"{source} includes <{header}>, and should go through the platform layer"
        for source in sources()
        if source.parts[0] == "src" and PLATFORM not in source.parents
        for header in SYSTEM_HEADER.findall((ROOT / source).read_text())
    ]


def main() -> int:
    modules: Graph = defaultdict(dict)
    for source in sources():
        add_includes(modules, source)
    add_calls(modules, Path(sys.argv[1]))
    faults = circles(among_folders(modules)) + circles(modules)
    faults += badly_sized() + past_the_platform()
    faults = [fault for fault in faults if any(path in fault for path in sys.argv[2:] or [""])]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
