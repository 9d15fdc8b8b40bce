# Finds Rust's name for the Cortex-M that the C compiler builds for, or stops if it cannot be sure.
function(castle_detect_target result)
    set(remedy "Set CASTLE_RUST_TARGET, for example to thumbv7em-none-eabihf.")

    # These are the flags that can be passed to the compiler now. Generator expressions have no value yet.
    get_directory_property(options COMPILE_OPTIONS)
    string(GENEX_STRIP "${options}" plain_options)
    list(FILTER plain_options EXCLUDE REGEX "^SHELL:")
    string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
    list(APPEND flags ${plain_options})

    # Any other flag that could select a core or a float ABI makes the result uncertain.
    foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES)
        string(TOUPPER "${configuration}" configuration)
        list(APPEND options "${CMAKE_C_FLAGS_${configuration}}")
    endforeach()
    string(REGEX MATCHALL "-m(cpu|arch|float-abi|hard-float|soft-float)[^ ;,>]*|TARGET_PROPERTY" unseen "${options}")
    list(REMOVE_ITEM unseen "" ${flags})
    if(unseen)
        list(JOIN unseen " " unseen)
        message(FATAL_ERROR "Castle cannot tell whether `${unseen}` applies to your program. ${remedy}")
    endif()

    # The compiler's own macros tell the architecture and the float ABI that its flags select.
    execute_process(COMMAND ${CMAKE_C_COMPILER} ${flags} -dM -E "${PROJECT_SOURCE_DIR}/castle.h" -ffreestanding
        OUTPUT_VARIABLE macros RESULT_VARIABLE status)
    if(NOT status EQUAL 0 OR NOT macros MATCHES "__ARM_ARCH_(6M|7M|7EM|8M_BASE|8M_MAIN)__")
        message(FATAL_ERROR "Castle finds no Cortex-M in the C compiler's flags. ${remedy}")
    endif()
    string(TOLOWER "thumbv${CMAKE_MATCH_1}-none-eabi" target)
    string(REPLACE "_" "." target "${target}")
    if(macros MATCHES "__ARM_PCS_VFP")
        string(APPEND target "hf")
    endif()
    set(${result} "${target}" PARENT_SCOPE)
endfunction()
