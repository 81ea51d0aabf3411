"""Benchmark an installed libtestodelta. `make bench` installs one and runs this.

The columns C, Python and Lua give processor time on one thread. The command's time is that of the
whole process by the clock, with its default threads. Each is the best of several runs.
It needs GNU time, zip, zstd and xz. A million tests of Allure take 8 GB, and of Automake 16 GB.
They are timed from disk unless that stays in memory.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import workloads

HERE = Path(__file__).resolve().parent
OUTPUTS = ("text", "json", "markdown", "html", "junit", "github")
SELECTOR = "tests.album.*"  # the clients have it too
PEER_SIZES = {"allure": 20_000, "junit": 200_000, "ctrf": 200_000, "gotest": 100_000,
              "jmeter-csv": 1_000_000, "k6-json": 50_000}


def readable(seconds):
    for unit, size in ("s", 1), ("ms", 1e-3), ("us", 1e-6):
        if seconds >= size or unit == "us":
            return f"{seconds / size:.3g} {unit}"


def row(label, *cells):
    print(f"{label:<34}" + "".join(f"{cell:>11}" for cell in cells), flush=True)


def run_once(command, **redirections):
    """Return the seconds and the peak megabytes of a process.

    GNU time starts it, because a child's peak includes all that its parent has ever used.
    """
    start = time.perf_counter()
    done = subprocess.run(["time", "--quiet", "--format=%M", *map(str, command)], text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **redirections)
    if done.returncode not in (0, 1, 3):
        sys.exit(done.stderr)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024


def run_best(command):
    return min(run_once(command) for _ in range(3))


def files_of(path):
    return [path] if path.is_file() else (file for file in path.rglob("*") if file.is_file())


def reading_time(paths):
    """What it takes just to read the bytes."""
    block, start = bytearray(1 << 16), time.process_time()
    for file in (file for path in paths for file in files_of(path)):
        with open(file, "rb", buffering=0) as stream:
            while stream.readinto(block):
                pass
    return time.process_time() - start


class Bench:
    def __init__(self, options, scratch):
        self.options, self.cache = options, (options.cache or scratch).resolve()
        self.command = options.prefix / "bin" / "testodelta"
        self.costs = {}  # by label and size: the time in C, and the command's time and memory
        self.clients = {"C": [options.client], "Python": [sys.executable, HERE / "client.py"]}
        if shutil.which("lua5.4") and (options.prefix / "lib/lua/5.4").exists():
            self.clients["Lua"] = ["lua5.4", HERE / "client.lua"]
        os.environ.update(
            LD_LIBRARY_PATH=str(options.prefix / "lib"),
            PYTHONPATH=str(HERE.parent.parent / "bindings" / "python"),
            LUA_CPATH=str(options.prefix / "lib/lua/5.4/?.so"),
        )

    def workload(self, name, count):
        return workloads.make(self.cache, name, count, self.options.seed)

    def time_clients(self, paths, operations, *clients):
        """Return the times of each operation, one for each client."""
        times = {operation: [] for operation in operations}
        for client in clients or self.clients.values():
            command = [*client, *paths, self.cache / "scratch.json", *operations]
            for line in subprocess.check_output([*map(str, command)], text=True).splitlines():
                operation, seconds = line.rsplit(" ", 1)
                times[operation].append(float(seconds))
        return times

    def heading(self, title, *more):
        print()
        row(title, *self.clients, "command", "memory", *more)

    def record(self, label, count, times, cost, *more):
        """`cost` is the command's seconds and megabytes, or empty."""
        self.costs.setdefault(label, {})[count] = (times[0], *cost)
        row(f"{label} {count:,}" if count else label, *map(readable, times),
            *([readable(cost[0]), f"{cost[1]:.0f} MB"] if cost else []), *more)

    def compare_paths(self, label, count, paths):
        times = self.time_clients(paths, ["compare_paths"])["compare_paths"]
        size = sum(file.stat().st_size for file in files_of(paths[0]))
        self.record(label, count, times, run_best([self.command, "diff", *paths]),
                    readable(reading_time(paths)), f"{size / 1e6:.4g} MB")

    def readers(self):
        self.heading("Comparing two files", "bare read", "each file")
        for name in self.options.formats:
            for count in self.options.sizes:
                paths = self.workload(name, count)
                self.compare_paths(name, count, paths)
                if not self.options.cache:
                    shutil.rmtree(paths[0].parent)
        for first, second in workloads.summary_pairs(HERE.parent / "data" / "load", self.cache):
            self.compare_paths(first.parent.name, 0, [first, second])

    def containers(self):
        packers = {"zip": "zip -qj - {}", "tar.gz": "tar czf - {}", "zst": "zstd -qc {}",
                   "xz": "xz -1 -c {}", "saved": f"'{self.command}' save {{}}"}
        self.heading("JUnit, packed or saved", "bare read", "each file")
        for count in self.options.sizes:
            paths = self.workload("junit", count)
            for suffix, packer in packers.items():
                for path in paths:
                    subprocess.run(f"{packer.format(path.name)} > {path.name}.{suffix}",
                                   shell=True, check=True, cwd=path.parent)
                self.compare_paths(suffix, count, [Path(f"{p}.{suffix}") for p in paths])

    def earlier_runs(self, path):
        folder = path.parent / "history"
        folder.mkdir(exist_ok=True)
        for day in range(1, 20):
            run_once([self.command, "save", "--id", day, "-o", folder / f"{day}.json", path])
        return folder

    def time_operations(self, title, count, paths, calls, commands):
        """`commands` has the operations that the command can do too, with its arguments."""
        self.heading(title)
        for operation, times in self.time_clients(paths, [*calls, *commands]).items():
            arguments = commands.get(operation)
            cost = run_best([self.command, *arguments]) if arguments else ()
            label = operation if operation.startswith("render") else operation.split(":")[0]
            self.record(f"{title.split()[0].lower()} {label}", count, times, cost)

    def operations(self):
        for count in self.options.sizes:
            paths = self.workload("junit", count)
            history = self.earlier_runs(paths[0])
            store = paths[0].parent / "store"
            run_once([self.command, "diff", "--store", store, "--record", "--id", 1, paths[0]])
            commands = {
                "save": ["save", "-o", self.cache / "scratch.json", paths[0]],
                f"history:{history}": ["diff", "--history", history, *paths],
                f"ask_history:{history}": ["history", history],
                f"store:{store}": ["diff", "--store", store, paths[1]],
                "select": ["diff", "--only", SELECTOR, *paths],
                **{f"render:{output}": ["diff", "--format", output, *paths] for output in OUTPUTS},
            }
            calls = ["build", "build_in_bulk", "delta", "case_diff", "compare", "walk"]
            self.time_operations("Test runs", count, paths, calls, commands)
            shutil.rmtree(history)
            shutil.rmtree(store)

    def load_operations(self):
        for count in self.options.sizes:
            paths = self.workload("jmeter-csv", count)
            commands = {
                "skip_first": ["diff", "--skip-first", 1, *paths],
                "save": ["save", "-o", self.cache / "scratch.json", paths[0]],
                **{f"render:{output}": ["diff", "--format", output, *paths] for output in OUTPUTS},
            }
            calls = [f"samples:{count}", f"samples_in_bulk:{count}", "compare"]
            self.time_operations("Load runs", count, paths, calls, commands)

    def worst_cases(self):
        count = max(self.options.sizes)
        for name in workloads.WORST_CASES:
            operations = ["case_diff", "compare", "walk", *(f"render:{o}" for o in OUTPUTS)]
            print()
            row(f"{name} {count:,}", *self.clients)
            paths = self.workload(name, count)
            for operation, times in self.time_clients(paths, operations).items():
                row(operation, *map(readable, times))
            times = self.time_clients(paths, ["walk_json"], self.clients["Python"])
            row("walk, through JSON", "", readable(*times["walk_json"]))

    def extras(self):
        def compare(label, plain, changed):
            times = [run_best([self.command, *arguments])[0] for arguments in (plain, changed)]
            row(label, *map(readable, times))

        print()
        row("What a feature costs", "without", "with")
        paths = self.workload("junit", 100)
        store = ["--store", self.cache / "small-store", "--record", "--id"]
        for build in range(200):
            run_once([self.command, "diff", *store, build, paths[0]])
        compare("run and a store of 200", ["diff", *paths],
                ["run", *store, "new", paths[1], "--", "true"])

        paths = self.workload("all-regress", 100_000)
        policy = self.cache / "policy.json"
        patterns = (f"tests.{word}.test_part_{part}::*"
                    for word in workloads.WORDS[:8] for part in range(2500))
        entries = [dict(test=pattern, reason="known") for pattern in patterns]
        policy.write_text(json.dumps(dict(known_failures=entries)))
        compare("20,000 known failures", ["diff", *paths], ["diff", "--policy", policy, *paths])

        for name, count in ("jmeter-csv", 1_000_000), ("k6-json", 50_000):
            baseline, current = self.workload(name, count)
            saved = self.cache / "scratch.json"
            run_once([self.command, "save", "-o", saved, baseline])
            compare(f"a second core, {name}",
                    *(["diff", "--threads", threads, saved, current] for threads in (1, 2)))

    def streams(self):
        print()
        row("From standard input", "command", "memory")
        for name in workloads.STREAMS:
            source = [sys.executable, HERE / "workloads.py", name]
            with subprocess.Popen(source, stdout=subprocess.PIPE) as writer:
                seconds, megabytes = run_once([self.command, "show", "-"], stdin=writer.stdout)
            row(name, readable(seconds), f"{megabytes:.0f} MB")

    def peers(self):
        python = self.options.peer_python
        trial = subprocess.run([python, "-c", "import orjson, lxml, pandas"], capture_output=True)
        if trial.returncode:
            print("\nNo peers: --peer-python must have orjson, lxml and pandas.")
            return
        print()
        row("Against the fastest scripts", "command", "script", "ratio", "memory", "script's")
        for name, count in PEER_SIZES.items():
            paths = self.workload(name, count)
            rivals = ([self.command, "diff", "--format", "json", *paths],
                      [python, HERE / "peers.py", name, *paths])
            ours, theirs = map(min, zip(*([*map(run_once, rivals)] for _ in range(5))))
            row(f"{name} {count:,}", readable(ours[0]), readable(theirs[0]),
                f"{theirs[0] / ours[0]:.1f}x", f"{ours[1]:.0f} MB", f"{theirs[1]:.0f} MB")

    def growth(self):
        """Print by what factors the costs measured so far rose with ten times the input."""
        for count in (n for n in self.options.sizes if 10 * n in self.options.sizes):
            print()
            row(f"From {count:,} to {10 * count:,}", "C", "command", "memory")
            for label, costs in self.costs.items():
                if count in costs:
                    pairs = zip(costs[count], costs[10 * count])
                    row(label, *(f"{large / small:.1f}x" for small, large in pairs))


def main():
    parts = ["peers", "readers", "containers", "operations", "load_operations", "worst_cases",
             "extras", "streams"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where the library is installed")
    parser.add_argument("client", type=Path, help="the program built from client.c")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--formats", nargs="+", choices=workloads.FORMATS,
                        default=workloads.FORMATS, help="for the part that times readers")
    parser.add_argument("--sizes", nargs="+", type=int, default=[100, 10_000, 100_000, 1_000_000])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--peer-python", default=sys.executable)
    parser.add_argument("--cache", type=Path, help="keep the workloads here (about 25 GB)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for part in options.only:
            getattr(bench, part)()
        bench.growth()


if __name__ == "__main__":
    main()
