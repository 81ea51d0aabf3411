# Writes each literal block of a page to the file that the comment above it names, as in
#     .\" example: paths.c
# and prints those names. A block without the comment is an error, so that none goes untested.
$1 == ".\\\"" && $2 == "example:" {
    name = $3
    next
}

$1 == ".Bd" && $2 == "-literal" {
    if (name == "") {
        print FILENAME ":" FNR ": this example has no name" > "/dev/stderr"
        exit 1
    }
    print name
    is_inside = 1
    next
}

is_inside && $1 == ".Ed" {
    close(name)
    name = ""
    is_inside = 0
}

is_inside {
    gsub(/\\&/, "")
    count = split($0, parts, /\\e/)
    line = parts[1]
    for (i = 2; i <= count; i++)
        line = line "\\" parts[i]
    print line > name
}
