# Copies Castle's own member of cargo's `archive` to `object`.
# rustc's `--emit obj=PATH` cannot do this, because it splits the path at commas.
set(members "${object}.members")
file(REMOVE_RECURSE "${members}")
file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${members}" PATTERNS "castle_c*")
file(GLOB member "${members}/*")
file(RENAME "${member}" "${object}")
