local testodelta = require("testodelta")

local support = {}

function support.test(name, body)
   local passed, problem = xpcall(body, debug.traceback)
   print((passed and "ok " or "FAILED ") .. name)
   if not passed then
      print(problem)
      os.exit(1)
   end
end

local function show(value)
   if type(value) ~= "table" then
      return type(value) == "string" and ("%q"):format(value) or tostring(value)
   end
   local entries = {}
   for key, item in pairs(value) do
      entries[#entries + 1] = show(key) .. "=" .. show(item)
   end
   table.sort(entries)
   return "{" .. table.concat(entries, ", ") .. "}"
end

-- Compares deeply, and tells 12 from 12.0 where Lua does.
function support.same(actual, expected)
   if show(actual) ~= show(expected) then
      error(("got %s, not %s"):format(show(actual), show(expected)), 2)
   end
end

function support.contains(text, part)
   if not text:find(part, 1, true) then
      error(("%q does not contain %q"):format(text, part), 2)
   end
end

function support.raises(part, action, ...)
   local returned, problem = pcall(action, ...)
   if returned then
      error("no error was raised", 2)
   end
   support.contains(problem, part)
end

-- Takes all the results of a call.
function support.fails(expected_code, result, message, code)
   support.same({ result, type(message), code }, { nil, "string", expected_code })
   return message
end

-- Checks those fields of the object that `expected` has.
function support.has(object, expected)
   local actual = {}
   for name in pairs(expected) do
      actual[name] = object[name]
   end
   support.same(actual, expected)
end

function support.pluck(list, field)
   local values = {}
   for item in list:each() do
      values[#values + 1] = item[field]
   end
   return values
end

function support.read_file(path)
   local file = assert(io.open(path, "rb"))
   local content = file:read("*a")
   file:close()
   return content
end

function support.write_file(path, content)
   local file = assert(io.open(path, "wb"))
   assert(file:write(content))
   assert(file:close())
end

function support.source(path)
   return support.read_file(os.getenv("top_srcdir") .. "/" .. path)
end

function support.run_of(cases, options)
   local builder = assert(testodelta.builder("test"))
   for _, case in ipairs(cases) do
      builder:add_case(case)
   end
   return assert(builder:finish(options))
end

function support.many(count, status)
   local builder = assert(testodelta.builder("test"))
   for i = 1, count do
      builder:add_case({ name = ("test%07d"):format(i), status = status, duration_ms = i })
   end
   return assert(builder:finish())
end

function support.load_run(latency_ms, options)
   local builder = assert(testodelta.builder("load"))
   builder:set_metric("totalRequests", 1000):set_metric("totalErrors", 5)
   builder:set_metric("latency_p95", latency_ms)
   builder:set_endpoint_metric("GET /", "latency_p95", latency_ms / 2)
   return assert(builder:finish(options))
end

-- Returns an object that calls `action` when it is collected.
function support.finaliser(action)
   if not newproxy then
      return setmetatable({}, { __gc = action })
   end
   local proxy = newproxy(true)
   getmetatable(proxy).__gc = action
   return proxy
end

function support.class_of(object)
   return getmetatable(object):match("^testodelta%.(.*)")
end

-- The names of the fields and of the methods, from the error that an unknown one raises.
function support.members(object)
   local _, problem = pcall(function() return object[true] end)
   local members = { ["."] = {}, [":"] = {} }
   for mark, name in problem:match("; it has(.*)"):gmatch("([.:])([%w_]+)") do
      table.insert(members[mark], name)
   end
   return members["."], members[":"]
end

-- Reports that between them lead to an object of every class that a report can hold.
function support.rich_reports()
   local policy = assert(testodelta.policy()):add_known_failure("*coupon", "prices", "2999-01-01")
   local history = assert(testodelta.history())
   for i, status in ipairs({ "passed", "failed", "passed", "failed" }) do
      local case = { group = "shop.CartTest", name = "adds_item", stage = "unit", status = status }
      assert(history:add_run(support.run_of({ case }, { id = "old" .. i })))
   end
   local options = { policy = policy, history = history, id = "now", baseline_id = "before" }
   local tests = assert(testodelta.compare("baseline", "current", options))
   policy:close()
   history:close()
   return { tests, (assert(testodelta.compare(support.load_run(40), support.load_run(50)))) }
end

-- Reads every field below `object`, and gathers the objects that it meets.
function support.explore(object, found)
   if type(object) == "userdata" then
      found[#found + 1] = object
      if support.class_of(object) == "list" then
         support.explore(object[1], found)
      end
      for _, field in ipairs((support.members(object))) do
         support.explore(object[field], found)
      end
   end
   return found
end

return support
