# Keeps a build true to its inputs after the configure step.

# Sets `out` to the files that are at `path` followed by the pattern `tail`, and reconfigures when
# one comes, changes or goes. CMAKE_CONFIGURE_DEPENDS alone ignores a file that does not exist yet.
function(_itercomp_watch out path tail)
  string(REGEX REPLACE "([][*?])" "?" pattern "${path}")
  file(GLOB found LIST_DIRECTORIES false CONFIGURE_DEPENDS "${pattern}${tail}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${found})
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# Those of `paths` that are not under our folder `private`.
function(_itercomp_watch_all paths)
  foreach(path IN LISTS paths)
    cmake_path(IS_PREFIX private "${path}" is_ours)
    if(NOT is_ours)
      _itercomp_watch(ignored "${path}" "")
    endif()
  endforeach()
endfunction()

# The build system is newer than any file that is written now, so only a pattern can outdate it.
function(_itercomp_configure_again)
  set(marker "${CMAKE_BINARY_DIR}/CMakeFiles/itercomp/outdated")
  file(REMOVE "${marker}")
  _itercomp_watch(ignored "${marker}" "")
  file(WRITE "${marker}" "")
endfunction()

function(_itercomp_watch_lock lock kernel)
  _itercomp_watch(ignored "${lock}/lock.json" "")
  _itercomp_watch(ignored "${lock}/kernels/${kernel}" "/*/*")
endfunction()

function(_itercomp_watch_program_lock lock target)
  _itercomp_watch(ignored "${lock}/lock.json" "")
  foreach(tail IN ITEMS "/*/*" "/*/*/*")
    _itercomp_watch(ignored "${lock}/programs/${target}" "${tail}")
  endforeach()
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
  endforeach()
endfunction()

# The prerequisites in the makefiles of `targets`, which Make cannot be asked for.
function(_itercomp_make_inputs out probe targets)
  set(inputs "")
  foreach(target IN LISTS targets)
    get_property(folder TARGET "${target}" PROPERTY BINARY_DIR)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${CMAKE_BINARY_DIR}")
    set(makefile "${probe}/${folder}/CMakeFiles/${target}.dir/build.make")
    if(EXISTS "${makefile}")
      file(READ "${makefile}" text)
      string(REGEX MATCHALL "\n[^\t\n#:]+: /[^\n]*" rules "${text}")
      foreach(rule IN LISTS rules)
        _itercomp_rule_files(files "${rule}")
        list(APPEND inputs ${files})
      endforeach()
    endif()
  endforeach()
  set(${out} "${inputs}" PARENT_SCOPE)
endfunction()

# An edit to what the targets `depends` are made from may change the headers that they generate.
# What is missed here, the launcher sees in the new header.
function(_itercomp_watch_generators probe depends)
  set(listed "")
  if(depends STREQUAL "")
    return()
  elseif(CMAKE_GENERATOR MATCHES "Ninja")
    execute_process(COMMAND "${CMAKE_MAKE_PROGRAM}" -t inputs ${depends}
      WORKING_DIRECTORY "${probe}" OUTPUT_VARIABLE listed ERROR_QUIET)
    separate_arguments(listed UNIX_COMMAND "${listed}")
  else()
    _itercomp_make_inputs(listed "${probe}" "${depends}")
  endif()
  foreach(path IN LISTS listed)
    cmake_path(IS_PREFIX probe "${path}" is_generated)
    if(IS_ABSOLUTE "${path}" AND NOT is_generated AND EXISTS "${path}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    endif()
  endforeach()
endfunction()
