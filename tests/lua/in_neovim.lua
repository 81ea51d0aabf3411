local support = require("support")
local test, same = support.test, support.same

local notice
function vim.notify(message) notice = message end

test("newly failing tests fill the quickfix list", function()
   vim.cmd("Testodelta baseline current")
   local list = vim.fn.getqflist({ title = true, items = true })
   same({ list.title, #list.items }, { "testodelta: fail", 4 })
   support.contains(list.items[1].text, "applies_coupon: expected 90.00 but was 100.00")
   same(list.items[2].bufnr, 0) -- its message has a host and port, which is no place
end)

test("the command jumps to the first failing line that is there", function()
   support.write_file("cart_test.py", "one\ntwo\nthree\n")
   assert(support.run_of({
      { name = "a", status = "failed", source_file = "gone.py", source_line = 1 },
      { name = "b", status = "failed", detail = 'File "cart_test.py", line 2, in b' },
   }):save("my run.json"))
   vim.cmd([[Testodelta baseline my\ run.json]])
   same({ vim.fn.expand("%"), vim.fn.getline(".") }, { "cart_test.py", "two" })
end)

test("an empty list comes with its verdict, and a failure with its message", function()
   vim.cmd("Testodelta current baseline/api")
   same(vim.fn.getqflist(), {})
   support.contains(notice, "inconclusive")
   vim.cmd("Testodelta baseline absent")
   support.contains(notice, "absent")
end)

vim.cmd("quitall!")
