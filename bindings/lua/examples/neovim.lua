-- Copy this to ~/.config/nvim/plugin/testodelta.lua. Then
--     :Testodelta BASELINE CURRENT
-- fills the quickfix list with the newly failing tests, and jumps to the first failing line.

-- Paths are relative to the working folder. One that is not there would open an empty buffer.
local function quickfix_item(change)
   local message = change.current.message or change.current_status
   local item = { text = change.key .. ": " .. message:match("[^\r\n]*"), type = "E" }
   if change.source_file and vim.fn.filereadable(change.source_file) == 1 then
      item.filename, item.lnum = change.source_file, change.source_line
   end
   return item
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
   local items, first_located = {}, nil
   for change in report:changes("newly_failing"):each() do
      items[#items + 1] = quickfix_item(change)
      first_located = first_located or (items[#items].filename and #items)
   end
   vim.fn.setqflist({}, " ", { title = title, items = items })
   if first_located then
      vim.cmd("cc " .. first_located)
   end
   -- An empty list is no pass: the verdict may be inconclusive.
   local finding = report.findings[1]
   vim.notify(finding and title .. ". " .. finding.message or title)
   report:close()
end, { nargs = "+", complete = "file" })
