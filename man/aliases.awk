# Prints "function page" for each function in the NAME section of the pages given.
$1 == ".Sh" { section = $2 }

section == "NAME" && $1 == ".Nm" && $2 ~ /^testodelta_/ {
    page = FILENAME
    sub(/.*\//, "", page)
    print $2, page
}
