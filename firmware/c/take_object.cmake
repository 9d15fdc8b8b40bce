# Moves the object that rustc has just emitted, whose name has a hash in it, to `built`/castle.o.
# If cargo had nothing to do, there is none, and castle.o is up to date.
file(GLOB_RECURSE objects "${built}/castle_c-*.o")
# On macOS, rustc also leaves its intermediate objects there.
list(FILTER objects EXCLUDE REGEX "\\.rcgu\\.o$")
if(objects)
    file(RENAME "${objects}" "${built}/castle.o")
endif()
