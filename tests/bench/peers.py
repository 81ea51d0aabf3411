"""The leanest scripts on the fastest Python parsers: peers.py FORMAT BASELINE CURRENT.

Each does only the core of the job: it counts the tests or quantiles that differ.
"""

import os
import sys


def allure(folder):
    import orjson

    statuses = {}
    for entry in os.scandir(folder):
        with open(entry.path, "rb", buffering=0) as file:
            result = orjson.loads(file.read())
        statuses[result["historyId"]] = result["status"]
    return statuses


def junit(path):
    from lxml import etree

    statuses = {}
    for _, case in etree.iterparse(path, tag="testcase"):
        outcome = next((child.tag for child in case if child.tag != "system-out"), None)
        statuses[case.get("classname"), case.get("name")] = outcome
        case.clear()
    return statuses


def ctrf(path):
    import orjson

    with open(path, "rb") as file:
        tests = orjson.loads(file.read())["results"]["tests"]
    return {(*test["suite"], test["name"]): test["status"] for test in tests}


def gotest(path):
    import orjson

    with open(path, "rb") as lines:
        events = map(orjson.loads, lines)
        return {(e["Package"], e.get("Test")): e["Action"] for e in events if "Elapsed" in e}


def jmeter_csv(path):
    import pandas

    rows = pandas.read_csv(path, usecols=["timeStamp", "elapsed", "label", "success"])
    ranks = [0.5, 0.95, 0.99]
    by_label = rows.groupby("label").elapsed.quantile(ranks).to_dict()
    return {**by_label, **rows.elapsed.quantile(ranks).to_dict(), "errors": (~rows.success).sum()}


def k6_json(path):
    import orjson

    with open(path, "rb") as lines:
        points = map(orjson.loads, lines)
        ranked = sorted(p["data"]["value"] for p in points if p["metric"] == "http_req_duration")
    return {rank: ranked[len(ranked) * rank // 100] for rank in (50, 95, 99)}


if __name__ == "__main__":
    before, after = map(globals()[sys.argv[1].replace("-", "_")], sys.argv[2:])
    print(sum(before.get(key, "") != after.get(key, "") for key in before.keys() | after.keys()))
