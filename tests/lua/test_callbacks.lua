local testodelta = require("testodelta")
local support = require("support")
local test, same, raises, fails = support.test, support.same, support.raises, support.fails

local function big_report()
   return assert(testodelta.compare(support.many(1000, "passed"), support.many(1000, "failed")))
end

local function read_with(progress)
   return testodelta.read("current", { progress = progress, threads = 2 })
end

local report = big_report()

test("progress is told of files and bytes, and can cancel", function()
   local last
   support.write_file("long.xml", "<testsuite>" .. (" "):rep(5e6) .. "</testsuite>")
   assert(testodelta.read("long.xml", { progress = function(...) last = { ... } end }))
   assert(last[1] <= 1 and last[2] > 1e6 and last[2] < 6e6)
   fails("cancelled", read_with(function() return false end))
end)

test("output goes to a function, a file or a path", function()
   local pieces = {}
   same(report:write("json", function(piece) pieces[#pieces + 1] = piece end), true)
   assert(#pieces > 1 and table.concat(pieces) == report:render("json"))
   local run = report.delta.current
   local file = assert(io.open("run.json", "wb"))
   assert(run:write("json", file) and file:close())
   assert(support.read_file("run.json") == run:render("json"))
   assert(report:save("json", "report.json"))
   assert(support.read_file("report.json") == report:render("json"))
end)

test("a failed write is a failure", function()
   local file = assert(io.open("report.json", "rb"))
   fails("io", report:write("json", file))
   file:close()
   fails("io", report:write("json", function() return false end))
   raises("must be a function or a file", report.write, report, "json", "report.json")
end)

test("an error in a callback reaches the caller as it is, and ends the calls", function()
   local problem, calls = {}, 0
   local function throw()
      calls = calls + 1
      error(problem)
   end
   assert(select(2, pcall(read_with, throw)) == problem)
   assert(select(2, pcall(report.write, report, "json", throw)) == problem)
   same(calls, 2)
end)

test("callbacks work in a coroutine, but cannot yield", function()
   same(coroutine.wrap(function() return #read_with(function() end) end)(), 12)
   raises("yield", coroutine.wrap(function() read_with(function() coroutine.yield() end) end))
end)

test("a callback may close what is being written", function()
   local doomed, size = big_report(), 0
   local diff = doomed.case_diff
   assert(doomed:write("json", function(piece)
      doomed:close()
      collectgarbage()
      size = size + #piece
      raises("closed report", function() return #diff end)
   end))
   same(size, #report:render("json"))
end)

test("a callback may close or drop the arguments", function()
   local baseline = assert(testodelta.read("baseline"))
   local options = { policy = testodelta.policy():require_stage("x") }
   options.history = testodelta.history()
   function options.progress()
      baseline:close()
      options.policy:close()
      options.history:close()
      options.progress = nil
      collectgarbage()
   end
   same(#assert(testodelta.compare(baseline, "current", options)).findings, 2)

   local paths = { ("./"):rep(30) .. "current/api" }
   paths[2] = { path = "current/unit", stage = ("u"):rep(50) }
   local run = assert(testodelta.read(paths, { progress = function()
      paths[1], paths[2] = nil, nil
      collectgarbage()
   end }))
   same({ #run, #run.stages[1].name }, { 12, 50 })
end)

test("a history cannot be changed while it is being added to, but can be closed", function()
   local history = testodelta.history()
   raises("the history is in use", history.add_path, history, "baseline",
      { progress = function() history:add_path("current") end })
   assert(history:add_path("baseline", { progress = function() history:close() end }))
   raises("closed history", function() return #history end)
end)

test("a run is read from a file, or from strings of any size", function()
   local run = support.many(5000, "failed")
   local content = run:render("saved")
   assert(run:save("large.json"))
   local file = assert(io.open("large.json", "rb"))
   same(assert(testodelta.read_from(file)).metrics, run.metrics)
   file:close()
   local chunks = { content:sub(1, 3), "", content:sub(4) }
   same(assert(testodelta.read_from(function()
      collectgarbage()
      return table.remove(chunks, 1)
   end)).metrics, run.metrics)
end)

test("a source that fails is no end of the input", function()
   local function after_a_test(action)
      local has_begun
      return function()
         if has_begun then return action() end
         has_begun = true
         return "TAP version 13\n1..1\nok 1\n"
      end
   end
   same(#assert(testodelta.read_from(after_a_test(function() end))), 1)
   assert(not testodelta.read_from(after_a_test(function() return nil, "reset" end)))
   support.raises("reset", testodelta.read_from, after_a_test(function() error("reset") end))
   support.raises("must return a string", testodelta.read_from, function() return 1 end)
end)
