local at_exit
-- Older than the module, so 5.1 and LuaJIT finalise it after they have unloaded the module.
package.loaded.early = newproxy and newproxy(true)
if newproxy then
   getmetatable(package.loaded.early).__gc = function() at_exit() end
end

local testodelta = require("testodelta")
local support = require("support")
local test, same, raises = support.test, support.same, support.raises

local last_report = assert(testodelta.compare("baseline", "current"))
function at_exit()
   last_report:close()
end

local function collect()
   collectgarbage()
   collectgarbage()
end

test("a child keeps its parent alive, and no longer", function()
   local parents = setmetatable({}, { __mode = "v" })
   local function child_of_new_report(choose)
      local report = assert(testodelta.compare("baseline", "current"))
      parents[choose] = report
      return choose(report)
   end
   local children = {
      child_of_new_report(function(report) return report.case_diff.changes[1].current end),
      child_of_new_report(function(report) return report.case_diff:rows("name") end),
      child_of_new_report(function(report) return report.findings:each() end),
   }
   collect()
   same({ children[1].name, select(2, children[2]()), children[3]().rule },
      { "applies_coupon", "applies_coupon", "newly_failing" })
   children[1], children[2], children[3] = nil, nil, nil
   collect()
   same(next(parents), nil)
end)

test("after closing, every field and method of every child is an error", function()
   for _, report in ipairs(support.rich_reports()) do
      local objects = support.explore(report, {})
      report:close()
      report:close()
      for _, object in ipairs(objects) do
         local fields, methods = support.members(object)
         for _, field in ipairs(fields) do
            raises("closed report", function() return object[field] end)
         end
         for _, method in ipairs(methods) do
            raises("closed report", object[method], object)
         end
         support.contains(tostring(object), "(closed)")
      end
   end
end)

test("closing ends an iteration with an error", function()
   local run = support.many(3, "passed")
   local cases, next_row = run.cases, run:rows("key")
   local next_case = cases:each()
   assert(next_case() and next_row())
   run:close()
   raises("closed run", next_case)
   raises("closed run", next_row)
   raises("closed run", function() return cases[1] end)
   raises("closed run", testodelta.compare, run, "current")
end)

test("a result outlives its runs, and a parent its closed child", function()
   local baseline, current = support.many(2, "passed"), support.many(2, "failed")
   local report = assert(testodelta.compare(baseline, current))
   local delta = report.delta
   baseline:close()
   current:close()
   delta:close()
   raises("closed delta", function() return delta.current end)
   same(report.delta.current.cases[2].status, "failed")
end)

if _VERSION >= "Lua 5.4" then
   test("a to-be-closed variable closes", function()
      local run = support.many(1, "passed")
      assert(load("local run <close> = ..."))(run)
      raises("closed run", function() return #run end)
   end)
end

local function after_collections(count, action)
   support.finaliser(count == 1 and action or function() after_collections(count - 1, action) end)
end

local READINGS = {
   function(run, name) assert(run.cases[1].name == name) end,
   function(run, name) assert(select(3, run:rows("key", "name")()) == name) end,
   function(run) assert(run.metrics.passed == 1 and run.sources) end,
   function(run) assert(#run.cases:to_table() == 1) end,
   function(run, name) assert(run:render("saved", {}):find(name, 1, true)) end,
}

local function close_during(reading, name, delay)
   local run = support.run_of({ { name = name, status = "passed" } })
   raises("closed run", function()
      after_collections(delay, function() run:close() end)
      for _ = 1, 1e6 do
         reading(run, name)
      end
   end)
end

-- With these settings 5.1 collects at every chance, so each delay closes at another point.
test("a finaliser may close an object in the middle of any reading", function()
   local pause, speed = collectgarbage("setpause", 0), collectgarbage("setstepmul", 1e6)
   collect()
   for _, reading in ipairs(READINGS) do
      for delay = 1, 8 do
         close_during(reading, ("n"):rep(100), delay)
         close_during(reading, ("n"):rep(5000), delay)
      end
   end
   collectgarbage("setpause", pause)
   collectgarbage("setstepmul", speed)
end)

test("a child that a finaliser brings back is usable or an error", function()
   local revived
   local function abandon()
      local case = support.many(1, "passed").cases[1]
      support.finaliser(function() revived = case end)
   end
   abandon()
   collect()
   local is_open, outcome = pcall(function() return revived.name end)
   support.contains(outcome, is_open and "test0000001" or "closed run")
end)

test("dropped objects do not pile up", function()
   local run, dropped, most = support.many(4000, "passed"), 0, 0
   for made = 1, 60 do
      testodelta.compare(run, run)
      support.finaliser(function() dropped = dropped + 1 end)
      most = math.max(most, made - dropped)
   end
   assert(most < 20, most)
end)
