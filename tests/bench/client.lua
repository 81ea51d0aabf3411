-- Times operations through the Lua module, as client.c does through C.
local testodelta = require("testodelta")

local baseline_path, current_path, scratch = arg[1], arg[2], arg[3]
local baseline, current, report

local actions = {}

function actions.compare_paths()
   assert(testodelta.compare(baseline_path, current_path)):close()
end

function actions.compare()
   assert(testodelta.compare(baseline, current)):close()
end

function actions.delta()
   assert(testodelta.delta(baseline, current)):close()
end

function actions.case_diff()
   assert(testodelta.case_diff(baseline, current)):close()
end

function actions.walk()
   local size = 0
   for _, key in report.case_diff:rows("key", "kind", "baseline_status", "current_status") do
      size = size + #key
   end
   return size
end

function actions.build()
   local builder = assert(testodelta.builder("test"))
   for index = 1, #baseline do
      builder:add_case({
         name = "test_" .. index, group = "tests.built", status = "passed", duration_ms = 12.5,
      })
   end
   assert(builder:finish()):close()
end

function actions.build_in_bulk()
   local builder = assert(testodelta.builder("test"))
   local names, groups, statuses, durations = {}, {}, {}, {}
   for index = 1, #baseline do
      names[index], groups[index] = "test_" .. index, "tests.built"
      statuses[index], durations[index] = "passed", 12.5
   end
   builder:add_cases({ name = names, group = groups, status = statuses, duration_ms = durations })
   assert(builder:finish()):close()
end

local columns

local function sample_columns(count)
   if not columns then
      columns = { endpoint = {}, start_ms = {}, latency_ms = {}, success = {} }
      for i = 1, tonumber(count) do
         columns.endpoint[i] = ({ "GET /album", "GET /artist", "GET /track" })[i % 3 + 1]
         columns.start_ms[i], columns.latency_ms[i] = i * 3, i * 7919 % 100003 / 500
         columns.success[i] = i % 100 ~= 0
      end
   end
   return columns
end

function actions.samples(count)
   local builder, given = assert(testodelta.builder("load")), sample_columns(count)
   for i, endpoint in ipairs(given.endpoint) do
      builder:add_sample(endpoint, given.start_ms[i], given.latency_ms[i], given.success[i])
   end
   assert(builder:finish()):close()
end

function actions.samples_in_bulk(count)
   local builder = assert(testodelta.builder("load"))
   builder:add_samples(sample_columns(count))
   assert(builder:finish()):close()
end

function actions.skip_first()
   assert(testodelta.compare(baseline_path, current_path, { skip_first = 1 })):close()
end

function actions.select()
   assert(testodelta.compare(baseline, current, { only = { "tests.album.*" } })):close()
end

function actions.store(folder)
   assert(testodelta.store_compare(folder, {}, current)):close()
end

function actions.ask_history(folder)
   local history = assert(testodelta.history())
   assert(history:add_path(folder))
   assert(history:render("text"))
   history:close()
end

function actions.save()
   assert(baseline:save(scratch))
end

function actions.history(folder)
   assert(testodelta.compare(baseline, current, { history = folder })):close()
end

function actions.render(output)
   assert(report:render(output))
end

for index = 4, #arg do
   local name, argument = arg[index]:match("^([^:]*):?(.*)$")
   if name ~= "compare_paths" and not report then
      baseline = assert(testodelta.read(baseline_path))
      current = assert(testodelta.read(current_path))
      report = assert(testodelta.compare(baseline, current))
   end
   local began, best, rounds = os.clock(), math.huge, 0
   while rounds < 3 or os.clock() - began < 0.2 do
      local start = os.clock()
      actions[name](argument)
      best, rounds = math.min(best, os.clock() - start), rounds + 1
   end
   print(arg[index] .. " " .. best)
end
