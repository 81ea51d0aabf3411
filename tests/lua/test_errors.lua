local testodelta = require("testodelta")
local support = require("support")
local test, same, raises, fails = support.test, support.same, support.raises, support.fails

local function compare(options)
   return testodelta.compare("baseline", "current", options)
end

test("a failure returns nil, message, code, path and line", function()
   support.write_file("cut.xml", '<testsuite>\n<testcase name="a">\n<')
   local result, message, code, path, line = testodelta.read("cut.xml")
   same({ result, code, path, line }, { nil, "malformed", "cut.xml", 3 })
   support.contains(message, "cut.xml")
   support.contains(fails("not_found", testodelta.compare("baseline", "absent")), "absent")
   fails("not_found", testodelta.compare("absent", support.many(1, "passed")))
   fails("not_found", compare({ policy = "absent" }))
   fails("not_found", compare({ history = "absent" }))
   fails("not_found", testodelta.history():add_path("absent"))
   fails("invalid_policy", testodelta.read_policy_string('{"unheard_of": 1}'))
   fails("run_type_mismatch", testodelta.compare("baseline", support.load_run(1)))
   fails("invalid_argument", compare():render("saved"))
   fails("invalid_argument", testodelta.read({}))
end)

test("a skipped file is a warning", function()
   local run = assert(testodelta.read({ "current", "cut.xml" }, { skip_unreadable = true }))
   support.contains(run.warnings[1], "cut.xml")
end)

test("no option is ignored", function()
   raises("unknown option 'subsets'", compare, { subsets = true })
   raises("the name of an option must be a string", compare, { "subset" })
   raises("must be a table, not string", compare, "subset")
   raises("plain table", compare, setmetatable({}, { __index = { policy = "policy.json" } }))
   raises("whole number", compare, { threads = 1.5 })
   raises("whole number", compare, { threads = -1 })
   raises("percentiles must be a", compare, { percentiles = { 50 } })
   raises("policy must be a policy, not boolean", compare, { policy = false })
   raises("history must be a history", compare, { history = testodelta.policy() })
   raises("only must be a string, not nil", compare, { only = { "a", nil, "b" } })
   raises("progress must be a function", compare, { progress = true })
   raises("coverage must be a number", compare, { metrics = { coverage = "80" } })
   support.contains(fails("invalid_argument", compare({ subset = "no" })), "takes a flag")
   fails("invalid_argument", compare({ threads = 1e6 }))
   fails("invalid_argument", compare({ metrics = { coverage = 0 / 0 } }))
   fails("limit", compare({ max_depth = 1 }))
   raises("too many arguments", testodelta.policy, "policy.json")
   raises("too many arguments", testodelta.builder, "load", { profile = "spike" })
   raises("too many arguments", function() support.load_run(1):save("json", "run.json") end)
end)

test("no path is cut short or lost", function()
   raises("NUL", testodelta.read, "current\0/api")
   raises("a path must be a string, not nil", testodelta.read, { "current", nil, "baseline" })
   raises("a path must be a string, not nil", testodelta.read, { "current", stage = "a" })
   raises("unknown key 'stages'", testodelta.read, { { path = "current", stages = "a" } })
   raises("needs a path", testodelta.read, { { stage = "a" } })
end)

test("a mistake raises an error that says where", function()
   local report = compare()
   raises("test_errors.lua:", function() report:render("jsno") end)
   raises("bad call to 'render': unknown output 'jsno'", report.render, report, "jsno")
   raises("self must be a report, not string", report.render, "json")
   raises("self must be a report", report.render, io.stdout, "json")
   raises("report expected", report.close, report.delta)
   raises("must be a path or a run, not nil", testodelta.compare, "baseline")
   raises("a report has no field 'verdit'", function() return report.verdit end)
   raises("attempt to index", function() report.verdict = "pass" end)
end)

test("a builder that lost a case does not finish", function()
   for _, case in ipairs({
      { name = "a", status = "fail" }, { name = "a" }, { name = "", status = "failed" },
      { name = "a", status = "failed", duration = 1 }, { name = "a", status = "failed", kind = 1 },
      { name = "a", status = "failed", duration_ms = -1 }, "a",
   }) do
      local builder = testodelta.builder("test")
      local returned, result = pcall(builder.add_case, builder, case)
      assert(not (returned and result))
      fails("invalid_argument", builder:finish())
   end
end)

test("columns that do not fit are refused", function()
   for part, columns in pairs({
      ["status"] = { name = { "a", "b" }, status = { "failed" } },
      ["name"] = { name = { nil, "b" }, status = { "failed", "failed" } },
      ["unknown field 'names'"] = { names = { "a" }, status = { "failed" } },
      ["flaky must be a boolean"] = { name = { "a" }, status = { "failed" }, flaky = { 1 } },
      ["name must be a table"] = { name = "a", status = { "failed" } },
      ["count from 1"] = { name = { [0] = "a" }, status = { [0] = "failed" } },
      ["too long"] = { name = { [1e8] = "a" }, status = { "failed" } },
   }) do
      local builder = testodelta.builder("test")
      local returned, result, message = pcall(builder.add_cases, builder, columns)
      support.contains(returned and message or result, part)
      fails("invalid_argument", builder:finish())
   end
   local builder = testodelta.builder("load")
   raises("success must be a boolean", builder.add_samples, builder, { latency_ms = { 1 } })
   raises("the columns are", builder.add_samples, builder,
      { latency_ms = { 1 }, success = { true }, endpoints = { "a" } })
end)

test("a policy that lost a rule is refused", function()
   for _, limit in ipairs({ "80", math.huge }) do
      local policy = testodelta.policy()
      pcall(policy.fail_below, policy, "coverage", limit)
      fails("invalid_policy", compare({ policy = policy }))
   end
end)
