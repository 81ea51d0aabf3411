-- A test harness that needs no result file. It builds a run in memory, and gates it.
--     lua harness.lua save baseline.json    keeps this run as the baseline
--     lua harness.lua gate baseline.json    exits with 0 only if this run may ship
local testodelta = require("testodelta")

local verb, baseline = ...
assert((verb == "save" or verb == "gate") and baseline, "usage: harness.lua save|gate BASELINE")

-- The code under test. It is wrong about 1900, so one test fails.
local function is_leap_year(year)
   return year % 4 == 0
end

local builder = assert(testodelta.builder("test"))

local function check(name, has_passed, message)
   local caller = debug.getinfo(2, "Sl")
   builder:add_case({
      group = "calendar", name = name, status = has_passed and "passed" or "failed",
      message = not has_passed and message or nil,
      source_file = caller.source:sub(2), source_line = caller.currentline,
   })
end

check("ordinary_year", not is_leap_year(2023), "2023 is no leap year")
check("leap_year", is_leap_year(2024), "2024 is a leap year")
check("century", not is_leap_year(1900), "1900 is no leap year")
local run = assert(builder:finish())

if verb == "save" then
   assert(run:save(baseline))
else
   local report = assert(testodelta.compare(baseline, run))
   assert(report:write("text", io.stdout))
   os.exit(report.passed and 0 or 1)
end
