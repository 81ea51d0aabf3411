#!/bin/sh
# The example plugin inside Neovim.
# shellcheck source=tests/lua/common.sh
. "${top_srcdir:?}/tests/lua/common.sh"

command -v nvim >/dev/null || skip "no Neovim"
use_module 5.1 || skip "no module for Lua 5.1"

unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME VIMINIT
mkdir -p .config/nvim/plugin
cp "$top_srcdir/bindings/lua/examples/neovim.lua" .config/nvim/plugin/testodelta.lua
# The script quits with 0 once it has passed; after an error Neovim goes on to the next command.
HOME=$scratch timeout 60 nvim --headless -n -i NONE -c 'lua require("in_neovim")' -c cquit </dev/null
