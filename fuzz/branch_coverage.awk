# Reads `llvm-cov show -show-branches=count -show-expansions`, and prints each outcome of a branch
# that was never taken, and then the share of those that were. A branch in a template counts once,
# and an outcome is taken if any instantiation took it.

function note(outcome, count) {
  if (!(outcome in taken)) outcomes[++total] = outcome
  taken[outcome] = taken[outcome] || count != "0"
}

/^\/.*:$/ { file = $0; sub(/.*\/include\/profwire\//, "", file) }
/^ *[0-9]+\|/ { line = $1 + 0 }
/Branch \(.*True:/ {
  sub(/.*Branch/, "")
  gsub(/[][,]/, "")
  note(file line " " $1 " true", $3)
  note(file line " " $1 " false", $5)
}

END {
  if (total == 0) {
    print "There are no branches in the input" > "/dev/stderr"
    exit 1
  }
  for (i = 1; i <= total; ++i) {
    if (taken[outcomes[i]]) ++covered
    else print "never taken: " outcomes[i]
  }
  printf "%d of %d branch outcomes: %.1f%%\n", covered, total, 100 * covered / total
}
