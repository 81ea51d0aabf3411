#!/bin/sh
command -v cmark-gfm >/dev/null && command -v python3 >/dev/null || exit 77
exec python3 -X utf8 "${top_srcdir:?}/tests/render/literal_text.py"
