"""Write a baseline and a current run of any size in every format that grows with its run.

As a program, it writes one of the STREAMS to standard output.
"""

import hashlib
import json
import random
import shutil
import sys
import time
import uuid
from collections import namedtuple
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

WORDS = "album browse chart draft feed index lyric media queue radio stream track çağrı 再生".split()
START_MS = 1_780_000_000_000
SUMMARIES = """
    artillery/report.json autocannon/errors.json gatling/stats.json k6-summary/export.json
    jmeter-statistics/statistics.json locust-csv/run_stats.csv locust-history/run_stats_history.csv
    locust-json/run.json oha/report.json test-summary/summary.json vegeta/report.json
    wrk/latency.txt ab/report.txt gatling-log/binary.log
""".split()

Case = namedtuple("Case", "module name status ms")
Sample = namedtuple("Sample", "start path ms ok")


def make_cases(rng, count):
    """About 3% of the tests fail, 2% change status, and 0.4% move to another module."""
    baseline, current = [], []
    for index in range(count):
        module = f"tests.{WORDS[index // 400 % len(WORDS)]}.test_part_{index // 40}"
        name = f"test_{rng.choice(WORDS)}_{rng.choice(WORDS)}_{index}"
        status = rng.choices(["passed", "failed", "skipped"], [95, 3, 2])[0]
        case = Case(module, name, status, int(rng.lognormvariate(3, 1.3)))
        baseline.append(case)
        luck = rng.random()
        if luck < 0.02 or index == 1:
            case = case._replace(status="passed" if status == "failed" else "failed")
        elif luck < 0.024:
            case = case._replace(module=module + "_moved")
        current.append(case._replace(ms=int(case.ms * rng.uniform(0.8, 1.2))))
    return baseline, sorted(current, key=lambda case: case.module)


def make_samples(rng, count):
    def run(slowdown):
        return [
            Sample(START_MS + 3 * index, "/" + rng.choice(WORDS[:10]),
                   rng.lognormvariate(3.8, 0.8) * slowdown, rng.random() > 0.01)
            for index in range(count)
        ]

    return run(1), run(1.3)


def message(case):
    return f"AssertionError: {WORDS[case.ms % 5]} returned {case.ms} rows, not 12"


def trace(case):
    return "".join(f"  at {case.module}.step_{n}(steps.py:{n * 9})\n" for n in range(12))


def iso(ms):
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(ms // 1000)) + f".{ms % 1000:03}Z"


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def by_module(cases):
    return groupby(cases, key=lambda case: case.module)


def word(case, passed, failed, skipped):
    return {"passed": passed, "failed": failed, "skipped": skipped}[case.status]


def junit(cases):
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n'
    for module, own in by_module(cases):
        yield f'<testsuite name="{module}" timestamp="{iso(START_MS)}">\n'
        for case in own:
            failure = f"<failure message={quoteattr(message(case))}>{escape(trace(case))}</failure>"
            output = "<system-out>" + "DEBUG cache warmed\n" * 20 + "</system-out>"
            body = word(case, output * (case.ms % 10 == 0), failure, "<skipped/>")
            head = f'<testcase classname="{module}" name="{case.name}" time="{case.ms / 1000}"'
            yield f"  {head}>{body}</testcase>\n" if body else f"  {head}/>\n"
        yield "</testsuite>\n"
    yield "</testsuites>\n"


def trx(cases):
    yield '<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"><Results>\n'
    for index, case in enumerate(cases):
        error = f"<Output><ErrorInfo><Message>{message(case)}</Message></ErrorInfo></Output>"
        yield (f'<UnitTestResult testId="{uuid.UUID(int=index)}" testName="{case.name}" '
               f'duration="00:00:{case.ms % 60000 / 1000:010.7f}" startTime="{iso(START_MS)}" '
               f'outcome="{word(case, "Passed", "Failed", "NotExecuted")}">'
               f'{word(case, "", error, "")}</UnitTestResult>\n')
    yield "</Results><TestDefinitions>\n"
    for index, case in enumerate(cases):
        yield (f'<UnitTest id="{uuid.UUID(int=index)}"><TestMethod codeBase="C:\\bin\\Tests.dll" '
               f'className="{case.module}" name="{case.name}"/></UnitTest>\n')
    yield "</TestDefinitions></TestRun>\n"


def failure_element(case):
    return word(case, "", f"<failure><message>{message(case)}</message></failure>", "")


def nunit(cases):
    yield f'<test-run total="{len(cases)}"><test-suite type="Assembly" name="Tests.dll">\n'
    for case in cases:
        yield (f'<test-case name="{case.name}" fullname="{case.module}.{case.name}" '
               f'classname="{case.module}" duration="{case.ms / 1000}" '
               f'result="{word(case, "Passed", "Failed", "Skipped")}">'
               f"{failure_element(case)}</test-case>\n")
    yield "</test-suite></test-run>\n"


def xunit(cases):
    yield '<assemblies><assembly name="Tests.dll" run-date="2026-05-28"><collection>\n'
    for case in cases:
        yield (f'<test name="{case.name}" type="{case.module}" time="{case.ms / 1000}" '
               f'result="{word(case, "Pass", "Fail", "Skip")}">{failure_element(case)}</test>\n')
    yield "</collection></assembly></assemblies>\n"


def testng(cases):
    yield '<testng-results><suite name="all"><test name="all">\n'
    for module, own in by_module(cases):
        yield f'<class name="{module}">\n'
        for case in own:
            error = f'<exception class="AssertionError"><message>{message(case)}</message>'
            yield (f'<test-method name="{case.name}" duration-ms="{case.ms}" '
                   f'status="{word(case, "PASS", "FAIL", "SKIP")}">'
                   f'{word(case, "", error + "</exception>", "")}</test-method>\n')
        yield "</class>\n"
    yield "</test></suite></testng-results>\n"


def check(cases):
    yield '<testsuites xmlns="http://check.sourceforge.net/ns"><suite><title>all</title>\n'
    for case in cases:
        yield (f'<test result="{word(case, "success", "failure", "success")}"><id>{case.name}</id>'
               f"<iteration>0</iteration><duration>{case.ms / 1000}</duration>"
               f"<description>{case.module}</description>"
               f'<message>{word(case, "Passed", message(case), "Passed")}</message></test>\n')
    yield "</suite></testsuites>\n"


def ctrf(cases):
    yield '{"reportFormat":"CTRF","results":{"tool":{"name":"pytest"},"summary":{},"tests":[\n'
    for index, case in enumerate(cases):
        test = dict(name=case.name, status=case.status, duration=case.ms, suite=[case.module])
        test.update(word(case, {}, dict(message=message(case), trace=trace(case)), {}))
        yield "," * bool(index) + json.dumps(test, ensure_ascii=False, indent=2)
    yield "]}}\n"


def cucumber(cases):
    def scenario(case):
        result = dict(status=case.status, duration=case.ms * 10**6)
        result.update(word(case, {}, dict(error_message=message(case)), {}))
        return dict(name=case.name, type="scenario", steps=[dict(name="it works", result=result)])

    features = (
        compact(dict(uri=module, keyword="Feature", name=module, elements=[*map(scenario, own)]))
        for module, own in by_module(cases)
    )
    yield "[" + ",\n".join(features) + "]\n"


def gotest(cases):
    now = iso(START_MS)
    for module, own in by_module(cases):
        action = "pass"
        for case in own:
            event = dict(Time=now, Action="run", Package=module, Test=case.name)
            lines = [f"=== RUN   {case.name}\n", *word(case, [], [message(case) + "\n"], [])]
            yield compact(event) + "\n"
            for line in [*lines, f"--- DONE: {case.name}\n"]:
                yield compact({**event, "Action": "output", "Output": line}) + "\n"
            ending = dict(Action=word(case, "pass", "fail", "skip"), Elapsed=case.ms / 1000)
            yield compact({**event, **ending}) + "\n"
            action = word(case, action, "fail", action)
        yield compact(dict(Time=now, Action=action, Package=module, Elapsed=1)) + "\n"


def tap(cases):
    yield f"TAP version 13\n1..{len(cases)}\n"
    for number, case in enumerate(cases, 1):
        point = f"ok {number} - {case.module} {case.name}"
        details = f"\n  ---\n  message: '{message(case)}'\n  ..."
        yield word(case, point, f"not {point}{details}", f"{point} # SKIP") + "\n"


def stack(case):
    return f"{message(case)}\n{trace(case)}"


def listed(items):
    for index, item in enumerate(items):
        yield "," * bool(index) + compact(item)


def jest(cases):
    def test(case):
        return dict(ancestorTitles=[case.module], duration=case.ms, invocations=1, location=None,
                    failureMessages=word(case, [], [stack(case)], []), title=case.name,
                    fullName=f"{case.module} {case.name}",
                    status=word(case, "passed", "failed", "pending"))

    yield f'{{"numTotalTestSuites":0,"numTotalTests":{len(cases)},"testResults":['
    yield from listed(dict(assertionResults=[*map(test, own)], name=f"/src/{module}.test.js")
                      for module, own in by_module(cases))
    yield "]}\n"


def playwright(cases):
    def spec(case):
        result = dict(status=case.status, duration=case.ms, retry=0, startTime=iso(START_MS))
        error = dict(message=message(case), stack=stack(case))
        result.update(word(case, {}, dict(error=error), {}))
        test = dict(expectedStatus="passed", projectName="chromium", results=[result],
                    status=word(case, "expected", "unexpected", "skipped"))
        return dict(title=case.name, tags=[], tests=[test], file=f"{case.module}.js", line=3)

    yield '{"config":{"rootDir":"/src"},"suites":['
    yield from listed(dict(title=f"{module}.js", specs=[*map(spec, own)])
                      for module, own in by_module(cases))
    yield '],"errors":[]}\n'


def mocha(cases):
    def test(case):
        return dict(title=case.name, fullTitle=f"{case.module} {case.name}", duration=case.ms,
                    file=f"/src/{case.module}.js", currentRetry=0,
                    err=word(case, {}, dict(stack=stack(case), message=message(case)), {}))

    yield '{"stats":{"passes":0},"tests":['
    yield from listed(map(test, cases))
    for name, status in (("pending", "skipped"), ("failures", "failed"), ("passes", "passed")):
        yield f'],"{name}":['
        yield from listed(test(case) for case in cases if case.status == status)
    yield "]}\n"


def rspec(cases):
    def example(case):
        path = f"./spec/{case.module}_spec.rb"
        error = dict(exception=dict(message=message(case), backtrace=trace(case).splitlines()))
        return dict(id=f"{path}[1:1]", description=case.name, full_description=f"it {case.name}",
                    status=word(case, "passed", "failed", "pending"), file_path=path,
                    line_number=3, run_time=case.ms / 1000, **word(case, {}, error, {}))

    yield '{"version":"3.12.0","examples":['
    yield from listed(map(example, cases))
    yield '],"summary":{},"summary_line":""}\n'


def gtest(cases):
    def test(case):
        return dict(name=case.name, file=f"{case.module}.cc", line=3, status="RUN",
                    result=word(case, "COMPLETED", "COMPLETED", "SKIPPED"),
                    timestamp=iso(START_MS), time=f"{case.ms / 1000}s", classname=case.module,
                    **word(case, {}, dict(failures=[dict(failure=message(case))]), {}))

    yield '{"failures":0,"disabled":0,"name":"AllTests","testsuites":['
    yield from listed(dict(name=module, testsuite=[*map(test, own)])
                      for module, own in by_module(cases))
    yield "]}\n"


def meson(cases):
    for case in cases:
        yield compact(dict(
            name=f"{case.module} - shop:{case.name}", stdout=word(case, "", stack(case), ""),
            result=word(case, "OK", "FAIL", "SKIP"), starttime=START_MS / 1000,
            duration=case.ms / 1000, returncode=word(case, 0, 1, 77), env=dict(LANG="C.UTF-8"),
            command=[f"/src/{case.name}"])) + "\n"


def cucumber_messages(cases):
    now = dict(seconds=START_MS // 1000, nanos=0)
    yield compact(dict(testRunStarted=dict(timestamp=now))) + "\n"
    for index, case in enumerate(cases):
        pickle, test, attempt = (str(uuid.UUID(int=3 * index + n)) for n in range(3))
        result = dict(duration=dict(seconds=0, nanos=case.ms * 1000), status=case.status.upper(),
                      **word(case, {}, dict(message=stack(case)), {}))
        events = dict(
            pickle=dict(id=pickle, uri=f"{case.module}.feature", name=case.name, tags=[]),
            testCase=dict(pickleId=pickle, id=test),
            testCaseStarted=dict(attempt=0, testCaseId=test, id=attempt, timestamp=now),
            testStepFinished=dict(testCaseStartedId=attempt, testStepResult=result, timestamp=now),
            testCaseFinished=dict(testCaseStartedId=attempt, timestamp=now, willBeRetried=False))
        yield from (compact({kind: event}) + "\n" for kind, event in events.items())
    yield compact(dict(testRunFinished=dict(timestamp=now))) + "\n"


def robot(cases):
    yield f'<robot generator="Robot 7.0" generated="{iso(START_MS)}"><suite name="All">\n'
    for module, own in by_module(cases):
        yield f'<suite name="{module}" source="/src/{module}.robot">\n'
        for case in own:
            status = (f'<status status="{word(case, "PASS", "FAIL", "SKIP")}" '
                      f'start="{iso(START_MS)}" elapsed="{case.ms / 1000}">'
                      f'{word(case, "", message(case), "")}</status>')
            yield f'<test name="{case.name}" line="3"><kw name="Do">{status}</kw>{status}</test>\n'
        yield "</suite>\n"
    yield "</suite></robot>\n"


def jmeter_csv(samples):
    yield ("timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,"
           "failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect\n")
    for start, path, ms, ok in samples:
        reply = "200,OK" if ok else "503,Service Unavailable"
        yield (f"{start},{ms:.0f},GET {path},{reply},Listeners 1-{start % 40},text,"
               f"{str(ok).lower()},,2210,187,40,40,http://music.example{path},{ms:.0f},0,2\n")


def jmeter_xml(samples):
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<testResults version="1.2">\n'
    for start, path, ms, ok in samples:
        yield (f'<httpSample t="{ms:.0f}" lt="{ms:.0f}" ts="{start}" s="{str(ok).lower()}" '
               f'lb="GET {path}" rc="{200 if ok else 503}" rm="OK" tn="Listeners 1-1"/>\n')
    yield "</testResults>\n"


def k6_points(sample):
    phases = "blocked connecting tls_handshaking sending waiting receiving".split()
    yield from (("http_reqs", 1), ("http_req_duration", round(sample.ms, 6)))
    yield from ((f"http_req_{phase}", 0.0371) for phase in phases)
    yield "http_req_failed", int(not sample.ok)


def k6_json(samples):
    for sample in samples:
        url, now = "http://music.example" + sample.path, iso(sample.start)
        tags = compact(dict(expected_response=str(sample.ok).lower(), group="", method="GET",
                            name=url, proto="HTTP/1.1", scenario="default",
                            status="200" if sample.ok else "503", url=url))
        for metric, value in k6_points(sample):
            data = f'"time":"{now}","value":{value},"tags":{tags}'
            yield f'{{"metric":"{metric}","type":"Point","data":{{{data}}}}}\n'


def k6_csv(samples):
    yield "metric_name,timestamp,metric_value,expected_response,method,name,proto,status\n"
    for sample in samples:
        tags = f"{str(sample.ok).lower()},GET,{sample.path},HTTP/1.1,{200 if sample.ok else 503}"
        for metric, value in k6_points(sample):
            yield f"{metric},{sample.start // 1000},{value:.6f},{tags}\n"


def hey(samples):
    yield ("response-time,DNS+dialup,DNS,Request-write,Response-delay,Response-read,"
           "status-code,offset\n")
    for sample in samples:
        seconds, offset = f"{sample.ms / 1000:.4f}", (sample.start - START_MS) / 1000
        status = 200 if sample.ok else 500
        yield f"{seconds},0.0005,0.0000,0.0001,{seconds},0.0002,{status},{offset}\n"


def gatling_log(samples):
    yield f"RUN\tshop.Simulation\tsimulation\t{START_MS}\t \t3.9.5\n"
    for sample in samples:
        outcome = "OK\t " if sample.ok else "KO\tstatus.find.is(200), but actually found 500"
        stop = sample.start + int(sample.ms)
        yield f"REQUEST\t\t{sample.path}\t{sample.start}\t{stop}\t{outcome}\n"


def write_allure(folder, cases, rng):
    folder.mkdir()
    for case in cases:
        full_name, name = f"{case.module}#{case.name}", uuid.UUID(int=rng.getrandbits(128))
        labels = dict(suite=case.module, host="runner-3", thread="812-MainThread",
                      framework="pytest", language="cpython3", package=case.module)
        times = dict(start=START_MS, stop=START_MS + case.ms)
        result = dict(
            name=case.name, status=case.status, **times, uuid=str(name), fullName=full_name,
            historyId=hashlib.md5(full_name.encode()).hexdigest(),
            steps=[dict(name=WORDS[n], status="passed", **times) for n in range(case.ms % 6)],
            labels=[dict(name=label, value=value) for label, value in labels.items()],
            **word(case, {}, dict(statusDetails=dict(message=message(case), trace=trace(case))), {})
        )
        (folder / f"{name}-result.json").write_text(compact(result), encoding="utf-8")


def write_junit_folder(folder, cases, _):
    """As Maven and Gradle do, a file for each class."""
    folder.mkdir()
    for module, own in by_module(cases):
        (folder / f"TEST-{module}.xml").write_text("".join(junit(own)), encoding="utf-8")


def write_automake(folder, cases, _):
    for case in cases:
        script, result = folder / case.module / case.name, word(case, "PASS", "FAIL", "SKIP")
        script.parent.mkdir(parents=True, exist_ok=True)
        script.with_suffix(".trs").write_text(f":test-result: {result}\n", encoding="utf-8")
        script.with_suffix(".log").write_text(
            f'{word(case, "", stack(case), "")}{result} {case.name} (exit status: 0)\n',
            encoding="utf-8")


FOLDER_WRITERS = {"allure": write_allure, "automake": write_automake,
                  "junit-folder": write_junit_folder}
TEST_WRITERS = (junit, trx, nunit, xunit, testng, check, ctrf, cucumber, gotest, tap,
                jest, playwright, mocha, rspec, gtest, meson, cucumber_messages, robot)
LOAD_WRITERS = (jmeter_csv, jmeter_xml, k6_json, k6_csv, hey, gatling_log)
WRITERS = {writer.__name__.replace("_", "-"): writer for writer in TEST_WRITERS + LOAD_WRITERS}
FORMATS = [*FOLDER_WRITERS, *WRITERS]
# What each makes of the baseline and of the current run, as JUnit.
WORST_CASES = {
    "all-regress": (dict(status="passed"), dict(status="failed")),
    "all-move": (dict(), dict(module="tests.moved")),
    "one-key": (dict(module="tests.all", name="same"),) * 2,
}


def make(cache, name, count, seed):
    """Return the paths of both runs, which are written unless the cache has them."""
    folder = cache / f"{name}-{count}-{seed}"
    paths = [folder / "baseline", folder / "current"]
    if not (folder / "complete").exists():
        rng, writer = random.Random(seed), junit if name in WORST_CASES else WRITERS.get(name)
        folder.mkdir(parents=True)
        runs = (make_samples if writer in LOAD_WRITERS else make_cases)(rng, count)
        for path, records, changes in zip(paths, runs, WORST_CASES.get(name, ({}, {}))):
            records = [record._replace(**changes) for record in records] if changes else records
            if writer:
                with path.open("w", encoding="utf-8") as file:
                    file.writelines(writer(records))
            else:
                FOLDER_WRITERS[name](path, records, rng)
        (folder / "complete").touch()
    return paths


def summary_pairs(fixtures, cache):
    """A summary does not grow, so one of the tests' own serves, and a copy of it."""
    for path in SUMMARIES:
        yield fixtures / path, Path(shutil.copy(fixtures / path, cache / "summary"))


def captured_output():
    yield b'<testsuite name="noisy">'
    output = b"<system-out>" + b"DEBUG a line that nobody will read\n" * 2900 + b"</system-out>"
    for index in range(20_000):
        yield b'<testcase name="test_%d">%s</testcase>' % (index, output)
    yield b"</testsuite>"


def many_requests():
    header, *rows = jmeter_csv(make_samples(random.Random(1), 100_000)[0])
    yield header.encode()
    yield from ["".join(rows).encode()] * 200


STREAMS = {"JUnit, 2 GB of output": captured_output, "JTL, 20,000,000 requests": many_requests}

if __name__ == "__main__":
    sys.stdout.buffer.writelines(STREAMS[sys.argv[1]]())
