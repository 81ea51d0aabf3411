-- Copy this to ~/.config/nvim/plugin/testodelta.lua. Then
--     :Testodelta BASELINE CURRENT
-- fills the quickfix list with the newly failing tests.

-- Result files seldom say where a test is, but its failure message often does.
local function locate(message)
   for file, line in message:gmatch("([%w_./+-]+):(%d+)") do
      if vim.fn.filereadable(file) == 1 then
         return file, tonumber(line)
      end
   end
end

local function quickfix_items(report)
   local items = {}
   for change in report:changes("newly_failing"):each() do
      local message = change.current.message or change.current_status
      local filename, lnum = locate(message)
      local text = change.key .. ": " .. message:match("[^\r\n]*")
      items[#items + 1] = { filename = filename, lnum = lnum, text = text, type = "E" }
   end
   return items
end

vim.api.nvim_create_user_command("Testodelta", function(command)
   if #command.fargs ~= 2 then
      return vim.notify("Usage: :Testodelta BASELINE CURRENT", vim.log.levels.ERROR)
   end
   local report, problem = require("testodelta").compare(command.fargs[1], command.fargs[2])
   if not report then
      return vim.notify(problem, vim.log.levels.ERROR)
   end
   local title = "testodelta: " .. report.verdict
   vim.fn.setqflist({}, " ", { title = title, items = quickfix_items(report) })
   -- An empty list is no pass: the verdict may be inconclusive.
   local finding = report.findings[1]
   vim.notify(finding and title .. ". " .. finding.message or title)
   report:close()
end, { nargs = "+", complete = "file" })
