-- Fails when the header has moved on without the module. The compiler checks the signatures.
local testodelta = require("testodelta")
local support = require("support")
local test, same = support.test, support.same

local header = support.source("include/testodelta.h"):gsub("/%*.-%*/", "")

local function symbols(flag)
   local module = package.cpath:gsub("%?", "testodelta")
   local pipe = assert(io.popen(("nm -D %s '%s'"):format(flag, module)))
   local listing = pipe:read("*a")
   pipe:close()
   return listing
end

test("the module calls every function of the header", function()
   local declared, called = {}, {}
   for name in header:gmatch("(testodelta_[%w_]+)%(") do
      declared[name] = true
   end
   for name in symbols("--undefined-only"):gmatch("testodelta_[%w_]+") do
      called[name] = true
   end
   assert(declared.testodelta_compare)
   for name in pairs(declared) do
      assert(called[name], name .. " is not wrapped")
   end
end)

test("the module exports nothing of its insides", function()
   support.contains(symbols("--defined-only"), "luaopen_testodelta")
   same(symbols("--defined-only"):match("tdl_[%w_]+"), nil)
end)

test("the module has every enum and value of the header", function()
   local unmatched = {}
   for enum, names in pairs(testodelta.enums) do
      unmatched[enum] = #names
   end
   for enum, body in header:gmatch("typedef enum testodelta_([%w_]+) (%b{})") do
      local names = assert(testodelta.enums[enum], enum .. " is not wrapped")
      for constant, value in body:gmatch("([%w_]+) = (%d+)") do
         local suffix = "_" .. assert(names[tonumber(value) + 1], constant):upper()
         same(constant:sub(-#suffix), suffix)
         unmatched[enum] = unmatched[enum] > 1 and unmatched[enum] - 1 or nil
      end
   end
   same(unmatched, {})
end)

test("every property is a field of a run", function()
   for _, property in ipairs(testodelta.enums.property) do
      local value = property == "exit_status" and 3 or "2026-03-01T00:00:00Z"
      local builder = testodelta.builder("load"):set_metric("totalRequests", 1)
      same(assert(builder:set_property(property, value):finish())[property], value)
   end
end)

test("a case has every field that a column can hold", function()
   local run = support.many(1, "failed")
   for _, field in ipairs(testodelta.enums.field) do
      local is_column, rows = pcall(run.rows, run, field)
      if is_column then
         same((select(2, rows())), run.cases[1][field])
      end
   end
end)

test("the rock has the version of the library", function()
   local version = testodelta.version
   support.contains(support.source("bindings/lua/testodelta-" .. version .. "-1.rockspec"),
      'dir = "libtestodelta-' .. version .. "/")
end)
