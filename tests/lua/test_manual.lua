local testodelta = require("testodelta")
local support = require("support")
local test, same = support.test, support.same

local page = support.source("man/testodelta-lua.3")
local BLOCK = "%.Bd %-literal[^\n]*\n(.-)%.Ed\n"

local function output_of(code)
   local lines = {}
   local function record(line) lines[#lines + 1] = line .. "\n" end
   assert((loadstring or load)("local print = ...; " .. code))(record)
   return table.concat(lines)
end

local function assert_mentions(text, name)
   assert(text:find("%f[%w_]" .. name .. "%f[^%w_]"), name .. " is not in the manual")
end

test("the synopsis runs, and the examples print what the page says", function()
   same(output_of(page:match(BLOCK)), "")
   local next_block, count = page:match("%.Sh EXAMPLES(.*)"):gmatch(BLOCK), 0
   for code in next_block do
      same(output_of(code), next_block())
      count = count + 1
   end
   same(count, 3)
end)

test("the page has every function and option", function()
   for name in pairs(testodelta) do
      assert_mentions(page:match("%.Ss The module(.-)%.Ss"), name)
   end
   for _, name in ipairs(testodelta.enums.option) do
      assert_mentions(page:match("%.Ss Options(.-)%.Ss"), name)
   end
end)

test("the page has every field and method of every class", function()
   local objects = { testodelta.builder("test"), testodelta.policy(), (testodelta.history()) }
   local unseen = {}
   for _, report in ipairs(support.rich_reports()) do
      support.explore(report, objects)
   end
   for class in page:gmatch("%.It Vt (%S+)") do
      unseen[class] = true
   end
   for _, object in ipairs(objects) do
      local class = support.class_of(object)
      local rest = page:match("%.It Vt " .. class .. "\n(.-)%.Sh") .. ".It Vt"
      for _, names in ipairs({ support.members(object) }) do
         for _, name in ipairs(names) do
            assert_mentions(rest:match("(.-)%.It Vt"), name)
         end
      end
      unseen[class] = nil
   end
   same(unseen, {})
end)
