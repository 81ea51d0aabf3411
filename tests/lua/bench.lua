-- Times the module against C and Python, as the least processor time of several rounds.
-- In the build folder, after make all tests/lua/client:
--     LUA_CPATH='bindings/lua/5.4/.libs/?.so' lua5.4 ../tests/lua/bench.lua
local testodelta = require("testodelta")

local COMPARED, WALKED, BUILT, ROUNDS = 200000, 1000000, 1000000, 5
local here = arg[0]:match("(.*)/") or "."
local baseline_path, current_path = os.tmpname(), os.tmpname()

local function time(action)
   collectgarbage()
   local start = os.clock()
   local result = action()
   local seconds = os.clock() - start
   if result then
      result:close()
   end
   return seconds
end

local function best(action)
   local least = math.huge
   for _ = 1, ROUNDS do
      least = math.min(least, time(action))
   end
   return least
end

-- The command prints microseconds. Nil if it cannot run.
local function time_of_command(format, ...)
   local pipe = assert(io.popen(format:format(...)))
   local microseconds = pipe:read("*n")
   pipe:close()
   return microseconds and microseconds / 1e6
end

local function show(what, seconds, rival, rival_seconds)
   io.write(("%-36s %6.3f s"):format(what, seconds))
   if rival_seconds then
      io.write(("   %.2f times %s (%.3f s)"):format(seconds / rival_seconds, rival, rival_seconds))
   end
   io.write("\n")
end

local function write_junit(path, count, failing_every)
   local file = assert(io.open(path, "w"))
   file:write('<testsuite name="bench">\n')
   for i = 1, count do
      file:write(('<testcase classname="shop.Suite%d" name="test_%d" time="0.%03d">%s</testcase>\n')
         :format(i % 1000, i, i % 997, i % failing_every == 0 and '<failure message="no"/>' or ""))
   end
   assert(file:write("</testsuite>\n") and file:close())
end

local function compare()
   return assert(testodelta.compare(baseline_path, current_path))
end

local function bench_comparing()
   local in_lua, in_c = math.huge, math.huge
   write_junit(baseline_path, COMPARED, 1000)
   write_junit(current_path, COMPARED, 100)
   -- A fresh process for each, and by turns, so that both meet the same heap and the same noise.
   local script = ("local t = os.clock() assert(require[[testodelta]].compare([[%s]], [[%s]]))"
      .. " print((os.clock() - t) * 1e6)"):format(baseline_path, current_path)
   for _ = 1, 2 * ROUNDS do
      in_lua = math.min(in_lua, time_of_command("'%s' -e '%s'", arg[-1], script))
      in_c = math.min(in_c,
         time_of_command("tests/lua/client time '%s' '%s'", baseline_path, current_path))
   end
   show("compare " .. COMPARED .. " tests", in_lua, "C", in_c)
end

local function bench_walking()
   write_junit(baseline_path, WALKED, WALKED + 1)
   write_junit(current_path, WALKED, 1)
   local in_python = time_of_command("PYTHONPATH='%s/../../bindings/python'"
      .. " TESTODELTA_LIBRARY=.libs/libtestodelta.so python3 -B '%s/bench.py' '%s' '%s' %d",
      here, here, baseline_path, current_path, ROUNDS)
   local report = compare()
   local diff = report.case_diff

   show("walk " .. WALKED .. " changes by rows", best(function()
      local count = 0
      for _, key, kind, before, after in diff:rows("key", "kind", "baseline_status", "status") do
         count = count + (key and kind and before and after and 1)
      end
      assert(count == WALKED)
   end), "Python", in_python)
   show("walk " .. WALKED .. " changes by objects", best(function()
      local count = 0
      for change in diff.changes:each() do
         local before, after = change.baseline_status, change.current_status
         count = count + (change.key and change.kind and before and after and 1)
      end
      assert(count == WALKED)
   end), "Python", in_python)
   report:close()
end

local function bench_building()
   show("build a run of " .. BUILT .. " cases", best(function()
      local builder = assert(testodelta.builder("test"))
      for i = 1, BUILT do
         builder:add_case({ group = "g", name = "test_" .. i, status = "passed", duration_ms = 2 })
      end
      return assert(builder:finish())
   end))
   show("build a run of " .. BUILT .. " samples", best(function()
      local builder = assert(testodelta.builder("load"))
      for i = 1, BUILT do
         builder:add_sample("GET /", 1772330400000 + i, i % 500, true)
      end
      return assert(builder:finish())
   end))
end

bench_comparing()
bench_walking()
bench_building()
os.remove(baseline_path)
os.remove(current_path)
