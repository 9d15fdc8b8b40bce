# Defines the target `castle`, which cargo builds for the machine that the C compiler builds for.
cmake_minimum_required(VERSION 3.20)
project(castle C)

find_program(CASTLE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT CASTLE_CARGO)
    message(FATAL_ERROR "Castle needs cargo, which rustup installs")
endif()
# Without this test, the first run would delete a variable that the parent project has set.
if(NOT DEFINED CASTLE_RUST_TARGET)
    set(CASTLE_RUST_TARGET "" CACHE STRING "Rust's name for the target; detected for the host and Cortex-M")
endif()

set(target "${CASTLE_RUST_TARGET}")
if(CMAKE_CROSSCOMPILING AND NOT target)
    include(detect_target.cmake)
    castle_detect_target(target)
endif()
# A .cargo/config.toml in a folder above may set another target or profile, but the command line overrides it.
if(NOT target)
    execute_process(COMMAND ${CASTLE_CARGO} -vV WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        OUTPUT_VARIABLE cargo_version COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ".*\nhost: ([^\n]+).*" "\\1" target "${cargo_version}")
endif()

# Cargo's archive also holds Rust's memcpy, sqrtf and more, which would replace the C library's.
# So the library is made of one object. The Makefile makes the same one.
set(built "${PROJECT_BINARY_DIR}/cargo/${target}/release")
set(object "${PROJECT_BINARY_DIR}/castle${CMAKE_C_OUTPUT_EXTENSION}")
if(target MATCHES "-none")
    # A bare-metal program may have no C library, so the object gets private copies of the routines it calls.
    # Its .note.GNU-stack section is removed. If only some objects have one, the linker warns about the others.
    cmake_path(GET CASTLE_CARGO PARENT_PATH cargo_folder)
    find_program(CASTLE_RUSTC rustc HINTS "${cargo_folder}" REQUIRED)
    execute_process(COMMAND ${CASTLE_RUSTC} --print target-libdir WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        OUTPUT_VARIABLE rust_libraries OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS castle.h)
    file(STRINGS castle.h functions REGEX "^castle_status castle_")
    list(TRANSFORM functions REPLACE "^castle_status ([a-z_]+).*" "\\1")
    list(TRANSFORM functions PREPEND --undefined= OUTPUT_VARIABLE needed)
    list(TRANSFORM functions PREPEND --keep-global-symbol= OUTPUT_VARIABLE exported)
    set(isolate
        COMMAND "${rust_libraries}/../bin/rust-lld" -flavor gnu -r --gc-sections ${needed}
            "${built}/libcastle_c.a" -o "${built}/castle.o"
        COMMAND ${CMAKE_OBJCOPY} ${exported} -R .llvmbc -R .llvmcmd -R .note.GNU-stack "${built}/castle.o")
else()
    # These arguments continue cargo's command. `--emit obj=PATH` would split the path at commas.
    set(isolate -- --emit obj COMMAND ${CMAKE_COMMAND} "-Dbuilt=${built}" -P take_object.cmake)
endif()
add_custom_target(castle_cargo
    COMMAND ${CMAKE_COMMAND} -E env "CARGO_BUILD_BUILD_DIR=${PROJECT_BINARY_DIR}/cargo"
        ${CASTLE_CARGO} rustc --quiet --locked --release --crate-type staticlib
        --target ${target} --config profile.toml --target-dir "${PROJECT_BINARY_DIR}/cargo"
    ${isolate}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different "${built}/castle.o" "${object}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    BYPRODUCTS "${object}"
    VERBATIM)

add_library(castle STATIC "${object}")
set_target_properties(castle PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME castle_c)
target_include_directories(castle INTERFACE "${PROJECT_SOURCE_DIR}")
add_dependencies(castle castle_cargo)
