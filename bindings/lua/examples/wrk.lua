-- Gates a wrk run, with the exit codes of testodelta(1):
--     TESTODELTA_SAVE=baseline.json wrk -s wrk.lua URL        saves the run
--     TESTODELTA_BASELINE=baseline.json wrk -s wrk.lua URL    compares it with a saved one

local EXIT_CODES = { pass = 0, fail = 1, error = 2, inconclusive = 3 }

local function build_run(testodelta, summary, latency)
   local errors = summary.errors
   -- wrk counts a bad or late response among its requests, but not one that never came.
   local unanswered = errors.connect + errors.read + errors.write
   local answered_badly = math.min(errors.status + errors.timeout, summary.requests)
   local seconds = summary.duration / 1e6
   local builder = assert(testodelta.builder("load"))

   builder:set_metric("totalRequests", summary.requests + unanswered)
   builder:set_metric("totalErrors", answered_badly + unanswered)
   builder:set_metric("durationSeconds", seconds)
   builder:set_metric("avgRps", summary.requests / seconds)
   if summary.requests > errors.timeout then -- else it has timed none, and would say 0
      for _, rank in ipairs({ 50, 75, 90, 95, 99 }) do
         builder:set_metric("latency_p" .. rank, latency:percentile(rank) / 1000)
      end
   end
   return assert(builder:finish())
end

local function judge(summary, latency)
   -- Not at the top: wrk ignores a script that fails to load, and exits with 0.
   local testodelta = require("testodelta")
   local baseline, save = os.getenv("TESTODELTA_BASELINE"), os.getenv("TESTODELTA_SAVE")
   assert(baseline or save, "set TESTODELTA_BASELINE or TESTODELTA_SAVE")
   local run = build_run(testodelta, summary, latency)
   local report = baseline and assert(testodelta.compare(baseline, run))

   if save then
      assert(run:save(save))
   end
   if report then
      assert(report:write("text", io.stdout))
   end
   return report and report.verdict or "pass"
end

function done(summary, latency)
   local has_judged, outcome = pcall(judge, summary, latency)
   if not has_judged then
      io.stderr:write("testodelta: ", outcome, "\n")
   end
   os.exit(EXIT_CODES[has_judged and outcome or "error"])
end
