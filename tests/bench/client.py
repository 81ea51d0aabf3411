"""Time operations through the Python package, as client.c does through C."""

import functools
import json
import sys
import time

import testodelta

BASELINE, CURRENT, SCRATCH, *OPERATIONS = sys.argv[1:]


@functools.lru_cache(maxsize=None)
def runs():
    return testodelta.Run.read(BASELINE), testodelta.Run.read(CURRENT)


@functools.lru_cache(maxsize=None)
def report():
    return testodelta.compare(*runs())


def walk():
    for change in report().case_diff.changes:
        _ = change.key, change.kind, change.baseline_status, change.current_status


def walk_json():
    for change in json.loads(report().render("json"))["cases"]["changes"]:
        _ = change["key"], change["kind"], change["baseline_status"], change["current_status"]


def build():
    builder = testodelta.Builder("test")
    for index in range(len(runs()[0].cases)):
        builder.add_case(f"test_{index}", "passed", group="tests.built", duration_ms=12.5)
    builder.finish()


def build_in_bulk():
    count = len(runs()[0].cases)
    builder = testodelta.Builder("test")
    builder.add_cases([f"test_{index}" for index in range(count)], ["passed"] * count,
                      group=["tests.built"] * count, duration_ms=[12.5] * count)
    builder.finish()


@functools.lru_cache(maxsize=None)
def sample_columns(count):
    numbers = range(1, int(count) + 1)
    return dict(latency_ms=[i * 7919 % 100003 / 500 for i in numbers],
                success=[i % 100 != 0 for i in numbers],
                endpoint=[("GET /album", "GET /artist", "GET /track")[i % 3] for i in numbers],
                start_ms=[i * 3.0 for i in numbers])


def samples(count):
    builder = testodelta.Builder("load")
    for latency_ms, success, endpoint, start_ms in zip(*sample_columns(count).values()):
        builder.add_sample(latency_ms, success, endpoint=endpoint, start_ms=start_ms)
    builder.finish()


def samples_in_bulk(count):
    builder = testodelta.Builder("load")
    builder.add_samples(**sample_columns(count))
    builder.finish()


def read_history(folder):
    earlier = testodelta.History()
    earlier.add(folder, threads=1)
    return earlier


ACTIONS = {
    "compare_paths": lambda: testodelta.compare(BASELINE, CURRENT, threads=1),
    "compare": lambda: testodelta.compare(*runs()),
    "delta": lambda: testodelta.Delta(*runs()),
    "case_diff": lambda: testodelta.CaseDiff(*runs()),
    "walk": walk,
    "walk_json": walk_json,
    "build": build,
    "save": lambda: runs()[0].save(SCRATCH),
    "build_in_bulk": build_in_bulk,
    "samples": samples,
    "samples_in_bulk": samples_in_bulk,
    "skip_first": lambda: testodelta.compare(BASELINE, CURRENT, threads=1, skip_first=1),
    "select": lambda: testodelta.compare(*runs(), only=["tests.album.*"]),
    "store": lambda folder: testodelta.Store(folder).compare(runs()[1], threads=1),
    "history": lambda folder: testodelta.compare(*runs(), history=read_history(folder)),
    "ask_history": lambda folder: read_history(folder).render("text"),
    "render": lambda output: report().render(output),
}

for operation in OPERATIONS:
    name, *arguments = operation.split(":", 1)
    times = []
    while len(times) < 3 or sum(times) < 0.2:
        start = time.process_time()
        ACTIONS[name](*arguments)
        times.append(time.process_time() - start)
    print(operation, min(times))
