# Defines the target `castle`, which cargo builds for the machine that the C compiler builds for.
cmake_minimum_required(VERSION 3.20)
project(castle C)

find_program(CASTLE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT CASTLE_CARGO)
    message(FATAL_ERROR "Castle needs cargo, which rustup installs")
endif()
set(CASTLE_RUST_TARGET "" CACHE STRING "Rust's name for the target; found by itself for the host and Cortex-M")

set(target "${CASTLE_RUST_TARGET}")
if(CMAKE_CROSSCOMPILING AND NOT target)
    # The compiler's own macros tell the architecture and the float ABI that its flags select.
    get_directory_property(options COMPILE_OPTIONS)
    string(GENEX_STRIP "${options}" options)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
    execute_process(COMMAND ${CMAKE_C_COMPILER} ${flags} ${options} -dM -E "${PROJECT_SOURCE_DIR}/castle.h" -ffreestanding
        OUTPUT_VARIABLE macros)
    if(NOT macros MATCHES "__ARM_ARCH_(6M|7M|7EM|8M_BASE|8M_MAIN)__")
        message(FATAL_ERROR "CMAKE_C_FLAGS names no Cortex-M. Set CASTLE_RUST_TARGET, for example to thumbv7em-none-eabihf")
    endif()
    string(TOLOWER "thumbv${CMAKE_MATCH_1}-none-eabi" target)
    string(REPLACE "_" "." target "${target}")
    if(macros MATCHES "__ARM_PCS_VFP")
        string(APPEND target "hf")
    endif()
endif()
if(target)
    set(target_option --target ${target})
endif()

set(archive "${PROJECT_BINARY_DIR}/cargo/${target}/release/${CMAKE_STATIC_LIBRARY_PREFIX}castle_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
cmake_path(NORMAL_PATH archive)
add_custom_target(castle_cargo
    COMMAND ${CASTLE_CARGO} build --quiet --locked --release ${target_option} --target-dir "${PROJECT_BINARY_DIR}/cargo"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    BYPRODUCTS "${archive}"
    VERBATIM)

add_library(castle STATIC IMPORTED GLOBAL)
set_target_properties(castle PROPERTIES IMPORTED_LOCATION "${archive}" INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}")
add_dependencies(castle castle_cargo)
