local testodelta = require("testodelta")
local support = require("support")
local test, same, has, pluck = support.test, support.same, support.has, support.pluck

local function rules_with(policy, baseline, current)
   local report = assert(testodelta.compare(baseline, current, { policy = policy }))
   return pluck(report.findings, "rule")
end

test("a built case has every field that it was given", function()
   local case = {
      name = "n", group = "g", stage = "s", file = "f", suite = "u", message = "m", flaky = true,
      full_name = "g#n", status = "passed", duration_ms = 1.5, start_ms = 1772330400000,
      attempts = 2, source_file = "t/a.lua", source_line = 7, tags = { "db", "slow" },
   }
   has(support.run_of({ case }).cases[1], case)
   same(pluck(support.run_of({
      { name = "a", status = "failed", history_id = "h" },
      { name = "b", status = "failed", uuid = "u" },
   }).cases, "key"), { "h", "u" })
end)

test("a builder takes properties, stages and other runs", function()
   local builder = assert(testodelta.builder("test"))
   builder:set_property("id", "7"):set_property("test_kind", "busted"):set_metric("coverage", 80)
   builder:set_stage_framework("api", "busted"):set_stage_metric("api", "health_pct", 12.5)
   local run = assert(builder:finish())
   same({ run.id, run.test_kind, run.metrics.coverage }, { "7", "busted", 80 })
   same({ run.stages[1].framework, run.stages[1].metrics.health_pct }, { "busted", 12.5 })
   support.fails("invalid_argument", builder:finish())
   builder = testodelta.builder("test"):add_case({ name = "a", status = "failed" })
   same(#assert(builder:add_run(support.many(3, "passed")):finish()), 4)
end)

test("a builder takes samples", function()
   local builder = assert(testodelta.builder("load"))
   builder:set_property("profile", "p"):set_property("own_verdict", "PASS")
   builder:add_sample("GET /", 1772330400000, 10, true):add_sample(nil, nil, 10, false)
   local run = assert(builder:finish({ created_at = "2026-03-01T00:00:00Z" }))
   has(run, { type = "load", profile = "p", own_verdict = "PASS", has_cases = false,
      created_at = "2026-03-01T00:00:00Z" })
   has(run.metrics, { totalRequests = 2, totalErrors = 1, latency_p50 = 10 })
   same(run.endpoints[1].metrics.totalErrors, 0)
end)

test("columns give the same run as single calls", function()
   local cases = testodelta.read("current"):to_table().cases
   local columns = {}
   for row, case in ipairs(cases) do
      for field, value in pairs(case) do
         columns[field] = columns[field] or {}
         columns[field][row] = value
      end
   end
   same(assert(testodelta.builder("test"):add_cases(columns)):finish():to_table().cases, cases)
   same(support.run_of(cases):to_table().cases, cases)

   local single = testodelta.builder("load"):add_sample(nil, 1000, 10, true)
      :add_sample("GET /", 3000, 20, false):finish()
   local bulk = assert(testodelta.builder("load"):add_samples({ endpoint = { nil, "GET /" },
      start_ms = { 1000, 3000 }, latency_ms = { 10, 20 }, success = { true, false } })):finish()
   same(bulk:render("saved"), single:render("saved"))
   same(bulk.slices[1].totalRequests, 1)
end)

test("a slower quantile has its interval, and is the subject of a finding", function()
   local function sampled(factor)
      local builder = testodelta.builder("load")
      for i = 1, 2000 do
         builder:add_sample(nil, nil, factor * (100 + i % 50), true)
      end
      return assert(builder:finish())
   end
   local metric = testodelta.compare(sampled(1), sampled(2)).findings[1].metric
   assert(50 < metric.low_pct and metric.low_pct <= metric.relative_pct)
   assert(metric.relative_pct <= metric.high_pct and metric.high_pct < 150)
end)

test("a report has the command that runs its new failures again", function()
   local function read(action)
      return assert(testodelta.read_string(
         '{"Action":"run","Package":"shop","Test":"TestPay"}\n'
         .. ('{"Action":"%s","Package":"shop","Test":"TestPay"}\n'):format(action)
         .. ('{"Action":"%s","Package":"shop"}\n'):format(action)))
   end
   support.contains(testodelta.compare(read("pass"), read("fail")).reruns[1], "go test")
end)

test("a check is a measure, and the subject of a finding", function()
   local function checked(has_passed)
      local builder = testodelta.builder("load")
      for _ = 1, 100 do
         builder:add_sample(nil, nil, 10, true):add_measure("check", "body ok", has_passed)
      end
      return assert(builder:finish())
   end
   local report = assert(testodelta.compare(checked(true), checked(false)))
   local check = report.delta.measures.check["body ok"]
   has(check.error_rate, { current = 100, judgement = "worse" })
   assert(report.findings[1].endpoint == check)
   assert(report.delta.current.measures.check[1] == check.current)
end)

test("a policy removes tests, masks secrets and groups endpoints", function()
   local policy = testodelta.policy():add_removed_test("test*"):add_secret("swordfish")
      :group_endpoints("/shop/*", "shop")
   local baseline, current = support.many(3, "passed"), support.many(1, "passed")
   assert(not testodelta.compare(baseline, current).passed)
   same(rules_with(policy, baseline, current), {})
   local function shopping()
      return testodelta.builder("load"):add_sample("/shop/a", nil, 1, true)
         :add_sample("/swordfish", nil, 1, true):finish({ policy = policy })
   end
   local report = assert(testodelta.compare(shopping(), shopping(), { policy = policy }))
   assert(report.delta.endpoints.shop and not report:render("json"):find("swordfish"))
end)

test("a store gives the nearest ancestor, and can be asked", function()
   local passing, failing = support.many(1, "passed"), support.many(1, "failed")
   assert(passing:save("passing.json"))
   local store = "store-" .. (jit and "jit" or _VERSION)
   assert(testodelta.store_record(store, nil, "passing.json", { id = "a" }).passed)
   assert(not testodelta.store_record(store, { "b", "a" }, failing, { id = "b" }).passed)
   assert(not testodelta.store_compare(store, { "c", "a" }, failing).passed)
   assert(testodelta.store_compare(store, { "c", "b", "a" }, failing).passed)
   local history = assert(testodelta.history():add_path(store))
   assert(history:save("json", "history.json"))
   same(support.read_file("history.json"), history:render("json"))
   support.contains(history:render("text"), "test0000001")
end)

test("each rule of a policy changes the verdict", function()
   local case = { name = "a", status = "passed", duration_ms = 10 }
   local baseline = support.run_of({ case }, { metrics = { coverage = 80 } })
   case.duration_ms = 5000
   local current = support.run_of({ case }, { metrics = { coverage = 70 } })
   local function rules(policy) return rules_with(assert(policy), baseline, current) end
   local function watching()
      return testodelta.policy():set_direction("cov*", "higher_is_better")
         :fail_on_regression("coverage")
   end

   same(rules(testodelta.policy()), {})
   same(rules(watching()), { "metric_regression" })
   same(rules(watching():set_tolerance("coverage", 20)), {})
   same(rules(watching():set_tolerance("coverage", 0, 11)), {})
   same(rules(testodelta.policy():fail_below("coverage", 75)), { "metric_limit" })
   same(rules(testodelta.policy():fail_above("coverage", 75)), {})
   same(rules(testodelta.policy():fail_above("coverage", 65)), { "metric_limit" })
   same(rules(testodelta.policy():require_stage("api")), { "required_stage" })
   same(rules(testodelta.policy():set("fail_on_slower", true)), { "slower_tests" })
   same(rules(testodelta.policy():set("fail_on_slower", true):set("slower_ms", 9000)), {})
end)

test("a policy is read from a string or a path", function()
   local content = '{"required_stages": ["api"]}'
   local baseline, current = support.many(1, "passed"), support.many(1, "passed")
   support.write_file("policy.json", content)
   for _, policy in ipairs({ "policy.json", assert(testodelta.read_policy("policy.json")),
      (assert(testodelta.read_policy_string(content))) }) do
      same(rules_with(policy, baseline, current), { "required_stage" })
   end
end)

test("known failures expire", function()
   local policy = testodelta.policy():add_known_failure("*coupon", "prices", "2026-03-01")
   for today, state in pairs({ ["2026-03-01"] = "active", ["2026-03-02"] = "expired" }) do
      local report = testodelta.compare("baseline", "current", { policy = policy, today = today })
      local known = report.known_failures[1]
      has(known, { pattern = "*coupon", reason = "prices", expiry = "2026-03-01", state = state })
      same(known.changes[1].current.name, "applies_coupon")
   end
end)

test("a history gives tracks", function()
   local function run(id, status)
      return support.run_of({ { name = "a", status = status, message = "boom" } }, { id = id })
   end
   local history = assert(testodelta.history())
   assert(run("r1", "passed"):save("r1.json"))
   assert(history:add_path("r1.json"):add_run(run("r2", "failed")):add_run(run("r3", "passed")))
   assert(history:add_run(run("r4", "failed")))
   same(#history, 4)
   local baseline, current = run("r5", "passed"), run("r6", "failed")
   local report = assert(testodelta.compare(baseline, current, { history = history }))
   local track = report:find_track(report.case_diff.changes[1])
   same(report.timeline:to_table(), { "r1", "r2", "r3", "r4", "r5", "r6" })
   same({ track:status(1), track:status(6), track:status(0), track:status(7) },
      { "passed", "failed" })
   same(track.statuses, { "passed", "failed", "passed", "failed", "passed", "failed" })
   has(track, { flip_count = 5, recovery_count = 2, retry_pass_count = 0, same_cause_count = 2,
      failing_since = 6 })
   assert(track.case == current.cases[1] and report.flaky[1] == track)
   same(#testodelta.compare(baseline, current, { history = "r1.json" }).timeline, 3)
end)

test("a history gives trends", function()
   local history = assert(testodelta.history({ history_window = 30 }))
   for i = 1, 25 do
      assert(history:add_run(support.load_run(40 + i % 3, { id = "r" .. i })))
   end
   local report = assert(testodelta.compare(support.load_run(41, { id = "b" }),
      support.load_run(90, { id = "c" }), { history = history }))
   local trend = report.trends.latency_p95
   same({ #trend.values, trend.values[27], trend.metric.name }, { 27, 90, "latency_p95" })
   same({ trend.classification, trend:value(2), trend:value(27), trend:value(28) },
      { "regression", 42, 90 })
   assert(trend.low < 41 and 41 < trend.high and trend.high < 90)
end)
