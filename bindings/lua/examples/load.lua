-- A load generator. It times each request, and saves the run for testodelta diff.
--     lua load.lua run.json
local testodelta = require("testodelta")

local output = assert(..., "usage: load.lua OUTPUT")

-- Plain Lua has only this clock, which does not count waiting. Use your host's, such as ngx.now.
local function now_ms()
   return os.clock() * 1000
end

-- Stands for your client. It returns an HTTP status.
local function send_request(number)
   local done_ms = now_ms() + 0.2
   repeat until now_ms() >= done_ms
   return number % 50 == 0 and 503 or 200
end

local builder = assert(testodelta.builder("load"))
for number = 1, 200 do
   local endpoint = number % 2 == 1 and "GET /cart" or "POST /pay"
   local start_ms = now_ms()
   local status = send_request(number)
   builder:add_sample(endpoint, start_ms, now_ms() - start_ms, status < 400)
   builder:add_measure("check", "status is 200", status == 200)
end
assert(assert(builder:finish()):save(output))
