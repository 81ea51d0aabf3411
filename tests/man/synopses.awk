# Prints the functions in the SYNOPSIS sections of the pages given as C declarations.
function declare(name, parameters) {
    gsub(/" "/, ", ", parameters)
    gsub(/"/, "", parameters)
    print type " " name "(" parameters ");"
}

function after(words,    rest) {
    rest = $0
    while (words-- > 0)
        sub(/^[^ ]+ /, "", rest)
    return rest
}

$1 == ".Sh" { section = $2 }
section != "SYNOPSIS" { next }

$1 == ".Ft" { type = after(1) }
$1 == ".Fn" { declare($2, after(2)) }
$1 == ".Fo" { name = $2; list = "" }
$1 == ".Fa" { list = list (list == "" ? "" : " ") after(1) }
$1 == ".Fc" { declare(name, list) }
