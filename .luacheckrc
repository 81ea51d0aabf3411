-- What 5.1 to 5.4 and LuaJIT all have.
std = "min"
max_line_length = 100

files["**/*.rockspec"] = { std = "rockspec" }
files["bindings/lua/examples/neovim.lua"] = { read_globals = { "vim" } }
files["bindings/lua/examples/wrk.lua"] = { globals = { "done" } }
files["tests/lua/in_neovim.lua"] = { globals = { "vim" } }
-- The tests ask which version they run on.
files["tests/lua"] = { std = "max" }
