-- Walks the delta and the case diff of two runs, and prints what got worse and what changed.
--     lua walk.lua BASELINE CURRENT
local testodelta = require("testodelta")

local baseline, current = ...
assert(current, "usage: walk.lua BASELINE CURRENT")

local report = assert(testodelta.compare(baseline, current))
for metric in report.delta.metrics:each() do
   if metric.classification == "regression" then
      print(("%s: %g -> %g"):format(metric.name, metric.baseline, metric.current))
   end
end
if report.case_diff then -- load runs and summaries have none
   for _, kind, key in report.case_diff:rows("kind", "key") do
      print(kind .. ": " .. key)
   end
end
