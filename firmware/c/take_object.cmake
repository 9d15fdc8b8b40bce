# Moves the object that rustc has just emitted, whose name has a hash in it, to `built`/castle.o.
# If cargo had nothing to do, there is none, and castle.o is up to date.
file(GLOB_RECURSE objects "${built}/castle_c-*.o")
# On macOS, rustc also leaves its intermediate objects there.
list(FILTER objects EXCLUDE REGEX "\\.rcgu\\.o$")
if(objects)
    # Cargo keeps an archive for each toolchain and set of flags, and would return to an earlier one without
    # emitting its object again. So only the archive that belongs to castle.o may stay.
    cmake_path(GET objects STEM name)
    file(GLOB_RECURSE other_archives "${built}/libcastle_c-*.a" "${built}/castle_c-*.lib")
    list(FILTER other_archives EXCLUDE REGEX "${name}")
    if(other_archives)
        file(REMOVE ${other_archives})
    endif()
    file(RENAME "${objects}" "${built}/castle.o")
endif()
