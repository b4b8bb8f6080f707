# From rows of a file, its size, a library, and its seconds to load, seconds to save and KiB.
!($1 in sizes) { files[++count] = $1; sizes[$1] = $2 }
{
  for (figure = 4; figure <= 6; ++figure) {
    key = $1 SUBSEP $3 SUBSEP figure
    if (!(key in best) || $figure + 0 < best[key]) best[key] = $figure + 0
  }
}

function cell(file, library, figure, scale) {
  return (file, library, figure) in best ? sprintf(" %.2f |", best[file, library, figure] * scale) : " – |"
}

function ratio(theirs, ours) { return ours > 0 && theirs > 0 ? sprintf(" %.2f× |", theirs / ours) : " – |" }

function table(title, figure, scale, has_lead,    i, file, ours, peer, row) {
  printf "\n| %s | Bytes | profwire | libprotobuf | upb |", title
  print (has_lead ? " Lead over the faster peer |" : "") " profwire with huge pages |"
  print "|---|--:|--:|--:|--:|--:|" (has_lead ? "--:|" : "")
  for (i = 1; i <= count; ++i) {
    file = files[i]
    row = "| " file " | " sizes[file] " |" cell(file, "ours", figure, scale)
    row = row cell(file, "libprotobuf", figure, scale) cell(file, "upb", figure, scale)
    ours = best[file, "ours", figure]
    peer = best[file, "libprotobuf", figure]
    if ((file, "upb", figure) in best && best[file, "upb", figure] < peer) peer = best[file, "upb", figure]
    print row (has_lead ? ratio(peer, ours) : "") cell(file, "huge", figure, scale)
  }
}

END {
  table("Load, ms", 4, 1000, 1)
  table("Save, ms", 5, 1000, 1)
  table("Peak memory of the load, MiB", 6, 1 / 1024, 0)
}
