# Moves the object that rustc has just emitted, whose name has a hash in it, to `built`/castle.o.
# If cargo had nothing to do, there is none, and castle.o is up to date.
# In a pattern, `[[]` matches a bracket in a folder's name. The same goes for `*` and `?`.
string(REGEX REPLACE "[[*?]" "[\\0]" folder_pattern "${built}")
file(GLOB_RECURSE objects "${folder_pattern}/castle_c-*.o")
# On macOS, rustc also leaves its intermediate objects there.
list(FILTER objects EXCLUDE REGEX "\\.rcgu\\.o$")
if(objects)
    # Cargo keeps an archive for each toolchain and set of flags, and would return to an earlier one without
    # emitting its object again. So only the archive that belongs to castle.o may stay.
    cmake_path(GET objects STEM name)
    file(GLOB_RECURSE other_archives "${folder_pattern}/libcastle_c-*.a" "${folder_pattern}/castle_c-*.lib")
    list(FILTER other_archives EXCLUDE REGEX "${name}")
    if(other_archives)
        file(REMOVE ${other_archives})
    endif()
    file(RENAME "${objects}" "${built}/castle.o")
endif()
