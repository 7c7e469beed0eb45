# Keeps a build true to its inputs after the configure step.

# Sets `out` to the files that are at `path` followed by the pattern `tail`, and reconfigures when
# one comes, changes or goes. CMAKE_CONFIGURE_DEPENDS alone ignores a file that does not exist yet.
function(_itercomp_watch out path tail)
  string(REGEX REPLACE "([][*?])" "?" pattern "${path}")
  file(GLOB found LIST_DIRECTORIES false CONFIGURE_DEPENDS "${pattern}${tail}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${found})
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

function(_itercomp_watch_lock lock kernel)
  _itercomp_watch(ignored "${lock}/lock.json" "")
  _itercomp_watch(ignored "${lock}/kernels/${kernel}" "/*/*")
endfunction()

# Builds the targets `depends` before `targets`. Without those, they are the ones that seem to define
# `function`: all would take in the generators themselves.
function(_itercomp_build_after targets function depends)
  if(depends STREQUAL "")
    return()
  elseif(targets STREQUAL "")
    _itercomp_targets_defining(targets "${function}")
  endif()
  foreach(target IN LISTS targets)
    add_dependencies("${target}" ${depends})
    set_property(GLOBAL APPEND PROPERTY "_ITERCOMP_DEPENDS ${target}" ${depends})
  endforeach()
endfunction()

# An edit to what the targets `depends` are made from may change the headers that they generate.
# Only Ninja tells what that is; elsewhere the check at build time sees the new header.
function(_itercomp_watch_generators probe depends)
  if(depends STREQUAL "" OR NOT CMAKE_GENERATOR MATCHES "Ninja")
    return()
  endif()
  execute_process(COMMAND "${CMAKE_MAKE_PROGRAM}" -t inputs ${depends} WORKING_DIRECTORY "${probe}"
    OUTPUT_VARIABLE listed ERROR_QUIET)
  separate_arguments(listed UNIX_COMMAND "${listed}")
  foreach(path IN LISTS listed)
    cmake_path(IS_PREFIX probe "${path}" is_generated)
    if(IS_ABSOLUTE "${path}" AND NOT is_generated AND EXISTS "${path}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    endif()
  endforeach()
endfunction()

# Generated code is right only for the macros and flags that it was made for. Before `targets` are
# compiled, the command in ARGN holds the commands that CMake really generated against `record`.
# <targets> in it stands for those to check.
function(_itercomp_add_check record targets)
  if(targets STREQUAL "" OR NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    return()
  endif()
  if(NOT TARGET itercomp-check)
    add_custom_target(itercomp-check)
  endif()
  list(REMOVE_DUPLICATES targets)
  cmake_path(GET record STEM name)
  set(name "itercomp-check-${name}")
  set(comment "itercomp: checking that kernels are compiled as they were tuned")
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  # A check that fails touches the record, so that the next build configures again.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${record}")

  set(others "")
  foreach(target IN LISTS targets)
    get_property(depends GLOBAL PROPERTY "_ITERCOMP_DEPENDS ${target}")
    if("${depends}" STREQUAL "")
      list(APPEND others "${target}")
      continue()
    endif()
    # Any build may generate other headers, and a generator may itself use a tuned target.
    string(REPLACE "<targets>" "${target}" command "${ARGN}")
    add_custom_target(${name}-${target} COMMAND ${command} COMMENT "${comment}" VERBATIM)
    add_dependencies(${name}-${target} ${depends})
    add_dependencies("${target}" ${name}-${target})
    add_dependencies(itercomp-check ${name}-${target})
  endforeach()
  if(others STREQUAL "")
    return()
  endif()

  list(JOIN others "," listed)
  string(REPLACE "<targets>" "${listed}" command "${ARGN}")
  add_custom_command(OUTPUT "${record}.checked"
    COMMAND ${command}
    COMMAND "${CMAKE_COMMAND}" -E touch "${record}.checked"
    DEPENDS "${record}" "${CMAKE_BINARY_DIR}/compile_commands.json"
    COMMENT "${comment}" VERBATIM)
  add_custom_target(${name} DEPENDS "${record}.checked")
  foreach(target IN LISTS others ITEMS itercomp-check)
    add_dependencies("${target}" ${name})
  endforeach()
endfunction()

# `files` are JSON objects that Check.cmake reads, one for each copy that came from a lock.
function(_itercomp_add_lock_check files targets remedy modules)
  set(record "${CMAKE_BINARY_DIR}/CMakeFiles/itercomp/locked.json")
  set(members "\"files\": ${files}")
  _itercomp_json_member(members remedy "${remedy}")
  file(WRITE "${record}" "{${members}}")
  _itercomp_add_check("${record}" "${targets}" "${CMAKE_COMMAND}" "-Dbuild=${CMAKE_BINARY_DIR}"
    "-Dtargets=<targets>" -P "${modules}/lock/Check.cmake")
endfunction()
