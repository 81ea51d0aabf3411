-- One of each kind of call, for starve.c.
local testodelta = require("testodelta")

local function ignore() end
local LONG = ("n"):rep(300)

return function()
   local builder = testodelta.builder("test"):add_case({ name = LONG, status = "failed" })
   local run = assert(builder:finish({ id = "built" }))
   local options = {
      policy = testodelta.policy():require_stage("api"), history = "baseline/unit",
      progress = ignore, metrics = { coverage = 1 },
   }
   local report = assert(testodelta.compare("baseline/api", run, options))
   assert(report:render("json") and report:write("json", ignore))
   assert(report.delta.current.metrics.failed and report.case_diff.changes:to_table())
   assert(select(2, run:rows("name")()) == run.cases:each()().name)
   assert(testodelta.delta(run, run) and testodelta.case_diff(run, run))
   assert(testodelta.history():add_path("baseline/api", { progress = ignore }))
   assert(testodelta.read({ { path = "current/api", stage = "s" } }).sources)
   assert(report.findings[1]:to_table() and run:relabel({ only = { "key:*" } }):to_table())
   local chunks = { "1..1\n", "ok 1\n" }
   assert(testodelta.read_from(function() return table.remove(chunks, 1) end))
   assert(testodelta.builder("test"):add_cases({
      name = { LONG }, status = { "failed" }, tags = { { "a", "b" } } }))
   assert(testodelta.builder("load"):add_samples({ latency_ms = { 1 }, success = { true } }))
   assert(testodelta.store_compare("absent", { "a" }, run))
   assert(testodelta.read_policy_string("{}"))
   assert(not testodelta.read("absent") and not builder:finish())
end
