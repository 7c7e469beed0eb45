# A file's real flags exist only once CMake has generated the build, which is too late to tune.
# So the project is configured once more, with tuning off, for its compile_commands.json.

# Sets `out` to whether `directory` now holds the project's compile_commands.json.
function(_itercomp_probe out directory)
  file(REMOVE_RECURSE "${directory}")
  _itercomp_write_probe_cache("${directory}/initial-cache.cmake")
  file(WRITE "${directory}/.cmake/api/v1/query/cmakeFiles-v1" "")
  get_property(programs GLOBAL PROPERTY _ITERCOMP_PROGRAM_CALLS)
  get_property(words GLOBAL PROPERTY _ITERCOMP_WORDS)
  if(NOT "${programs}" STREQUAL "" OR "PROGRAM" IN_LIST words)
    file(WRITE "${directory}/.cmake/api/v1/query/codemodel-v2" "")
    file(WRITE "${directory}/.cmake/api/v1/query/toolchains-v1" "")
  endif()
  # With what was found out about the compilers, the probe is as quick as a reconfigure.
  file(COPY "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}"
    DESTINATION "${directory}/CMakeFiles" FILES_MATCHING PATTERN "CMake*.cmake")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -S "${CMAKE_SOURCE_DIR}" -B "${directory}" -G "${CMAKE_GENERATOR}"
            -C "${directory}/initial-cache.cmake" -D_ITERCOMP_PROBING=ON
            -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_INTERMEDIATE_DIR_STRATEGY=FULL
    OUTPUT_FILE "${directory}/log.txt" ERROR_FILE "${directory}/log.txt"
    RESULT_VARIABLE status)
  if(status EQUAL 0 AND EXISTS "${directory}/compile_commands.json")
    set(${out} TRUE PARENT_SCOPE)
  else()
    message(STATUS "itercomp: the nested configure gave no compile commands (see "
      "${directory}/log.txt): flags come from target properties, as with ITERCOMP_PROBE=OFF")
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()

# INTERNAL entries are copied too, since flags may depend on them. Those that describe the build
# folder itself are not.
function(_itercomp_write_probe_cache file)
  set(of_this_folder "^(CMAKE_(CACHE.*|HOME_DIRECTORY|(EXTRA_)?GENERATOR.*|NUMBER_OF_MAKEFILES)")
  string(APPEND of_this_folder "|FETCHCONTENT_BASE_DIR)$")
  get_property(names DIRECTORY PROPERTY CACHE_VARIABLES)
  set(script "")
  foreach(name IN LISTS names)
    get_property(type CACHE "${name}" PROPERTY TYPE)
    get_property(value CACHE "${name}" PROPERTY VALUE)
    if(type STREQUAL "STATIC" OR name MATCHES "${of_this_folder}")
      continue()
    elseif(type STREQUAL "UNINITIALIZED")
      set(type STRING)
    endif()
    if(name MATCHES "^FETCHCONTENT_SOURCE_DIR_(.+)$" AND COMMAND FetchContent_GetProperties)
      # What is already fetched is not fetched again.
      set(fetched "")
      FetchContent_GetProperties("${CMAKE_MATCH_1}" SOURCE_DIR fetched)
      if(fetched)
        set(value "${fetched}")
      endif()
    endif()
    string(REGEX REPLACE "([\\\\\"$])" "\\\\\\1" value "${value}")
    string(APPEND script "set([==[${name}]==] \"${value}\" CACHE ${type} \"\")\n")
  endforeach()
  file(WRITE "${file}" "${script}")
endfunction()

# Runs inside the probe, in place of tuning.
function(_itercomp_expose_commands)
  _itercomp_compiled_targets(targets)
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  # Each source then has a command of its own, with the flags of its batch.
  set_property(TARGET ${targets} PROPERTY UNITY_BUILD OFF)
  if(_ITERCOMP_CONFINED)
    _itercomp_confine_outputs("${targets}")
  endif()
endfunction()

# While the probe builds the generators of a program's sources, they must not land in an output
# folder that the project has set elsewhere.
function(_itercomp_confine_outputs targets)
  _itercomp_configurations(configs)
  list(TRANSFORM configs TOUPPER)
  list(TRANSFORM configs PREPEND _)
  foreach(target IN LISTS targets)
    foreach(kind IN ITEMS ARCHIVE LIBRARY RUNTIME)
      foreach(suffix IN ITEMS "" ${configs})
        set_property(TARGET "${target}" PROPERTY ${kind}_OUTPUT_DIRECTORY${suffix}
          "${CMAKE_BINARY_DIR}/confined/${target}${suffix}")
      endforeach()
    endforeach()
  endforeach()
endfunction()
