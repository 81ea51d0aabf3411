local testodelta = require("testodelta")
local support = require("support")
local test, same, has, pluck = support.test, support.same, support.has, support.pluck

local report = assert(testodelta.compare("baseline", "current"))
local baseline = assert(testodelta.read("baseline"))
local current = assert(testodelta.read("current"))

test("a report has its verdict, findings, topics, causes and renames", function()
   same(report.verdict, "fail")
   has(report.findings[1], { rule = "newly_failing", verdict = "fail" })
   support.contains(report:render("json"), report.findings[1].advice)
   support.contains(report.findings[1].message, "4")
   same(#report:changes("newly_failing"), 4)
   same(report:changes("fixed")[1].current.name, "rounds_half_up")
   same(report:changes("slower")[1].duration_delta_ms, 2700)
   support.contains(report.causes[1].pattern, "refused after")
   same({ #report.causes[1].changes, #report.causes[2].changes }, { 3, 1 })
   local rename = report.renames[1]
   same({ rename.baseline.group, rename.current.group, rename.method },
      { "shop.CartTest", "shop.ReceiptTest", "same_name" })
end)

test("a delta has metrics, stages and highlights", function()
   local delta = report.delta
   has(delta:find_metric("passed"), {
      name = "passed", unit = "tests", group = "reliability", direction = "higher_is_better",
      classification = "regression", reason = "none", baseline = 11, current = 8, absolute = -3,
   })
   has(delta:find_metric("broken"), { absolute = 3, reason = "zero_baseline_for_relative" })
   same({ delta:find_metric("broken").relative_pct, delta:find_metric("x"), delta.error_rate }, {})
   same(pluck(delta.stages, "name"), { "api", "unit" })
   has(delta.stages[1], { health_delta = -60, classification = "regression" })
   same({ delta.stages[1].baseline.metrics.passed, delta.stages[1].current.metrics.passed },
      { 5, 2 })
   support.contains(report:render("json"), delta.highlights[1])
   same(pluck(assert(testodelta.delta(baseline, current)).metrics, "absolute"),
      pluck(delta.metrics, "absolute"))
end)

test("load runs have endpoints and an error rate, and may be swapped", function()
   local later = support.load_run(50, { created_at = "2026-03-02T00:00:00Z" })
   local earlier = support.load_run(40, { created_at = "2026-03-01T00:00:00Z" })
   local swapped = assert(testodelta.compare(later, earlier))
   local endpoint = swapped.delta.endpoints[1]
   assert(swapped.delta.swapped and swapped.delta.baseline == earlier and not swapped.case_diff)
   support.contains(swapped.warnings[1], "swapped")
   same(swapped.delta.error_rate.current, 0.5)
   same({ endpoint.name, endpoint.baseline.metrics, endpoint.current.name },
      { "GET /", { latency_p95 = 20 }, "GET /" })
   has(endpoint.metrics[1], { name = "latency_p95", relative_pct = 25 })
   same(assert(testodelta.delta(later, earlier, { keep_order = true })).swapped, false)
end)

test("a case diff has counts and changes", function()
   local diff = assert(testodelta.case_diff(baseline, current))
   same(diff.counts,
      { added = 1, removed = 1, regression = 4, fix = 1, status_change = 0, unchanged = 6 })
   same({ #diff, #diff.changes }, { 7, 7 })
   has(diff.changes[1], { kind = "regression", baseline_status = "passed",
      current_status = "failed", duration_delta_ms = -2 })
   local removed = diff.changes[2]
   same({ removed.kind, removed.current, removed.current_status }, { "removed" })
   assert(removed.latest == removed.baseline and diff.changes[1].latest == diff.changes[1].current)
   same(assert(testodelta.compare(baseline, current, { metrics_only = true })).case_diff, nil)
end)

test("items are found by name, in the lists that have names", function()
   local delta = report.delta
   assert(delta.metrics.passed == delta:find_metric("passed") and delta.metrics.absent == nil)
   assert(delta.stages.unit == delta.stages[2] and current.stages.api == current.stages[1])
   support.raises("a list has no field 'first'", function() return report.findings.first end)
   same(current:find_case(report.findings[1].changes[1].key).name, "applies_coupon")
   same(current:find_case("absent"), nil)
end)

test("a report is a plain table that outlives it", function()
   local function assert_plain(value)
      assert(type(value) ~= "userdata" and not (type(value) == "table" and getmetatable(value)))
      for _, item in pairs(type(value) == "table" and value or {}) do
         assert_plain(item)
      end
   end
   local rich = support.rich_reports()
   local plain = rich[1]:to_table()
   assert_plain({ plain, rich[2]:to_table() })
   rich[1]:close()
   same({ plain.verdict, plain.passed, plain.delta.metrics.passed.absolute }, { "fail", false, -3 })
   same({ #plain.case_diff.changes, plain.topics.fixed[1].name }, { 7, "rounds_half_up" })
   same({ plain.delta.current.metrics.failed, plain.delta.current.cases }, { 1 })
   same(#current:to_table().cases, 12)
end)

test("a change has its place and its owners", function()
   support.write_file("CODEOWNERS", "/t/ @shop/cart @shop/qa\n")
   local before = support.run_of({ { name = "a", status = "passed" } })
   local after = support.run_of({
      { name = "a", status = "failed", source_file = "t/a.lua", source_line = 3 } })
   has(testodelta.compare(before, after, { codeowners = "CODEOWNERS" }).case_diff.changes[1],
      { source_file = "t/a.lua", source_line = 3, owners = { "@shop/cart", "@shop/qa" } })
   same(testodelta.case_diff(before, after).changes[1].owners, {})
end)

test("a list option takes one string or many", function()
   same(#testodelta.read("current", { only = "stage:api" }), 5)
   same(#testodelta.read("current", { only = { "stage:api", "key:*coupon" } }), 6)
end)

test("the parts of a report render alone", function()
   support.contains(report.delta:render("json"), '"status_summary"')
   support.contains(report.case_diff:render("text"), "rounds_half_up")
   for _, format in ipairs(testodelta.report_formats) do
      support.contains(assert(report:render(format)), "applies_coupon")
   end
   same(testodelta.check_outputs("report.xml", { "baseline", "current" }), true)
   support.fails("invalid_argument", testodelta.check_outputs("current/api/junit.xml", "current"))
end)

test("a list has nothing outside its range", function()
   local list = report.delta.stages
   same({ list[0], list[3], list[-1], list[1.5], list[0 / 0], list[math.huge] }, {})
   assert(list[2] == list:to_table()[2] and list[1] ~= list[2] and list[1] ~= report)
   same(report.warnings:to_table(), {})
end)

test("rows agree with objects, over several pages", function()
   local run = support.many(200, "failed")
   local diff = assert(testodelta.case_diff(support.many(130, "passed"), run))
   local count = 0
   for i, key, kind, before, after in diff:rows("key", "kind", "baseline_status", "status") do
      local change = diff.changes[i]
      same({ key, kind, before, after },
         { change.key, change.kind, change.baseline_status, change.current_status })
      count = count + 1
   end
   for i, name, duration, flaky, message in run:rows("name", "duration_ms", "flaky", "message") do
      same({ name, duration, flaky, message }, { run.cases[i].name, i, false })
      count = count + 1
   end
   same(count, 400)
   same({ diff:rows()() }, { 1 })
   support.raises("unknown column 'kind'", run.rows, run, "kind")
   support.raises("unknown column 'uuid'", diff.rows, diff, "uuid")
   support.raises("unknown column 'baseline_'", diff.rows, diff, "baseline_")
end)

test("runs are read from paths and strings, and saved", function()
   has(current, { type = "test", has_cases = true, sources = { junit = 2 } })
   same({ #current, current.metrics.failed, current.id }, { 12, 1 })
   local parts = assert(testodelta.read({ "current/api", { path = "current/unit", stage = "u" } }))
   same({ #parts, pluck(parts.stages, "name") }, { 12, { "u" } })
   same(#assert(testodelta.read_string(support.read_file("current/api/junit.xml"))), 5)
   same(current:save("saved.json"), true)
   same(support.read_file("saved.json"), current:render("saved"))
   same(assert(testodelta.read("saved.json")).metrics, current.metrics)
end)

test("labels reach the same run whichever side is a path", function()
   local options = { id = "new", baseline_id = "old", metrics = { coverage = 81.5 } }
   local both = assert(testodelta.compare("baseline", "current", options)).delta
   local first = assert(testodelta.compare("baseline", current, options)).delta
   local second = assert(testodelta.compare(baseline, "current", options)).delta
   for _, run in ipairs({ both.baseline, first.baseline }) do
      same({ run.id, run.metrics.coverage }, { "old" })
   end
   for _, run in ipairs({ both.current, second.current }) do
      same({ run.id, run.metrics.coverage }, { "new", 81.5 })
   end
   same(assert(testodelta.compare("baseline", current, { id = "new" })).delta.baseline.id, nil)
   same(assert(testodelta.compare(baseline, current, options)).delta.current.id, "new")
   same({ current:relabel({ exit_status = 2 }).exit_status, current.exit_status }, { 2 })
end)

test("objects describe themselves", function()
   same({ tostring(report), tostring(report.findings), tostring(report.delta.stages[1]) },
      { "testodelta.report (fail)", "testodelta.list (1)", "testodelta.stage_delta (api)" })
end)

test("long texts come through whole", function()
   for _, size in ipairs({ 255, 256, 257, 100000 }) do
      local name = ("n"):rep(size)
      same(support.run_of({ { name = name, status = "passed" } }).cases[1].name, name)
   end
end)

test("loading sets no global, and can be repeated", function()
   package.loaded.testodelta = nil
   local again = require("testodelta")
   same({ rawget(_G, "testodelta"), again.compare(baseline, current).verdict }, { nil, "fail" })
   same(type(again.formats.junit), "string")
end)
