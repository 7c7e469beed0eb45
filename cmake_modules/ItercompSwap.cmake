# Has winners compiled in the place of a target's sources. The sources stay in the target, with all
# of their properties: launcher/Compile.cmake makes the exchange, by the records that are written here.

# `swap` is a JSON object with the keys of `Swap` in the tuner.
function(_itercomp_swap swap)
  foreach(key IN ITEMS target config source language)
    string(JSON ${key} GET "${swap}" ${key})
  endforeach()
  _itercomp_json_list(flags "${swap}" flags)
  if(language STREQUAL "Fortran")
    # It is never rewritten, and Ninja preprocesses it in a step that no launcher sees.
    _itercomp_add_source_flags("${flags}")
    return()
  endif()
  # The launcher could add them, but editors, linters and the scan for modules need them too.
  _itercomp_is_batched_nearby(batched "${target}")
  if(NOT batched)
    _itercomp_add_source_flags("${flags}")
    string(JSON swap SET "${swap}" flags_are_given true)
  endif()

  set(records "${CMAKE_BINARY_DIR}/CMakeFiles/itercomp/records/${target}")
  cmake_path(GET source FILENAME name)
  string(MD5 id "${config} ${source}")
  set(record "${records}/${name}.d/${id}.json")
  set(first_seen "${records}/${name}.d/${id}.new")
  if(NOT EXISTS "${record}" OR NOT EXISTS "${first_seen}")
    file(WRITE "${first_seen}" "")
    file(REMOVE "${record}.missed")
    _itercomp_renew_batches("${target}")
  endif()
  _itercomp_write_record("${record}" "${swap}")
  set_property(GLOBAL APPEND PROPERTY _ITERCOMP_RECORDS "${record}")
  # Later the launcher names the record in the depfile, but an object may be older than the launcher.
  set_property(SOURCE "${source}" TARGET_DIRECTORY "${target}"
    APPEND PROPERTY OBJECT_DEPENDS "${first_seen}")
  _itercomp_add_launcher("${target}" ${language} "${records}")
endfunction()

# A winner that did not fit gets another try after each configure step.
function(_itercomp_write_record record swap)
  if(EXISTS "${record}.missed" AND EXISTS "${record}")
    file(READ "${record}" old)
    file(REMOVE "${record}")
    if(NOT old STREQUAL swap)
      file(REMOVE "${record}.missed")
    endif()
  endif()
  _itercomp_write("${record}" "${swap}")
endfunction()

# For the caller's `source`, `target` and `config`. Other targets may compile the same source.
function(_itercomp_add_source_flags flags)
  set(condition "$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>")
  if(NOT config STREQUAL "")
    set(condition "$<AND:${condition},$<CONFIG:${config}>>")
  endif()
  foreach(flag IN LISTS flags)
    string(REPLACE ">" "$<ANGLE-R>" flag "${flag}")
    set_property(SOURCE "${source}" TARGET_DIRECTORY "${target}"
      APPEND PROPERTY COMPILE_OPTIONS "$<${condition}:${flag}>")
  endforeach()
endfunction()

# A source with options of its own would leave its unity batch, in every target of the directory.
function(_itercomp_is_batched_nearby out target)
  set(${out} FALSE PARENT_SCOPE)
  get_property(directory TARGET "${target}" PROPERTY BINARY_DIR)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(other IN LISTS targets)
    get_property(batched TARGET "${other}" PROPERTY UNITY_BUILD)
    if(batched)
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Make does not compile a file again for a new launcher. A batch has no properties, so it is touched.
function(_itercomp_renew_batches target)
  get_property(directory TARGET "${target}" PROPERTY BINARY_DIR)
  _itercomp_files_in(batches "${directory}/CMakeFiles/${target}.dir/Unity")
  list(FILTER batches INCLUDE REGEX "\\.cx*$")
  if(NOT batches STREQUAL "")
    file(TOUCH_NOCREATE ${batches})
  endif()
endfunction()

# Ours comes first, so that the user's, such as ccache, sees the text that is really compiled.
function(_itercomp_add_launcher target language records)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launcher/Compile.cmake")
  set(launcher "${CMAKE_COMMAND}" "-Drecords=${records}" -P "${script}" --)
  # It spares the target's other files the start of CMake. A checkout may have changed its line ends.
  set(front "${CMAKE_BINARY_DIR}/CMakeFiles/itercomp/launch.sh")
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launcher/launch.sh" text)
  _itercomp_write("${front}" "${text}")
  if(CMAKE_HOST_UNIX AND EXISTS /bin/sh)
    set(launcher /bin/sh "${front}" "${CMAKE_COMMAND}" "${script}" "${records}")
  endif()

  _itercomp_rule_launcher(rule "${target}")
  get_property(served GLOBAL PROPERTY "_ITERCOMP_LAUNCHED ${target}")
  if(rule STREQUAL "" AND NOT language IN_LIST served)
    get_property(own TARGET "${target}" PROPERTY ${language}_COMPILER_LAUNCHER)
    set_property(TARGET "${target}" PROPERTY ${language}_COMPILER_LAUNCHER ${launcher} ${own})
  elseif(NOT served)
    # This is text for the shell, which has been through Make or Ninja.
    string(REGEX REPLACE "([\\\\\"`$])" "\\\\\\1" launcher "${launcher}")
    string(REPLACE "$" "$$" launcher "${launcher}")
    list(JOIN launcher "\" \"" launcher)
    # In `export NAME=value && ccache`, only the last command is a launcher.
    string(REGEX MATCH "^(.*&& *)?(.*)$" rule "${rule}")
    set_property(TARGET "${target}" PROPERTY RULE_LAUNCH_COMPILE
      "${CMAKE_MATCH_1}\"${launcher}\" ${CMAKE_MATCH_2}")
  endif()
  set_property(GLOBAL APPEND PROPERTY "_ITERCOMP_LAUNCHED ${target}" ${language})
endfunction()

# The older kind of launcher, which stands before the other.
function(_itercomp_rule_launcher out target)
  get_property(rule TARGET "${target}" PROPERTY RULE_LAUNCH_COMPILE)
  get_property(directory TARGET "${target}" PROPERTY SOURCE_DIR)
  while("${rule}" STREQUAL "" AND NOT "${directory}" STREQUAL "")
    get_property(rule DIRECTORY "${directory}" PROPERTY RULE_LAUNCH_COMPILE)
    get_property(directory DIRECTORY "${directory}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  if("${rule}" STREQUAL "")
    get_property(rule GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
  endif()
  set(${out} "${rule}" PARENT_SCOPE)
endfunction()

# After the last swap. An object that names a record which is gone is compiled again.
function(_itercomp_finish_swaps)
  set(private "${CMAKE_BINARY_DIR}/CMakeFiles/itercomp")
  _itercomp_files_in(old "${private}/records")
  list(FILTER old INCLUDE REGEX "\\.d/[0-9a-f]+\\.json$")
  get_property(current GLOBAL PROPERTY _ITERCOMP_RECORDS)
  list(REMOVE_ITEM old ${current} "")
  if(NOT "${current}" STREQUAL "")
    # The launcher touches it when a winner no longer fits, so that the next build configures again.
    _itercomp_write("${private}/stale" "")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${private}/stale")
  endif()
  if(NOT old STREQUAL "")
    file(REMOVE ${old})
  endif()
endfunction()

function(_itercomp_add_include targets folder)
  foreach(property IN ITEMS INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES)
    set_property(TARGET ${targets} APPEND PROPERTY ${property} "$<BUILD_INTERFACE:${folder}>")
  endforeach()
endfunction()

# By this macro a kernel's header knows which compilation of the kernel its reader is linked with.
function(_itercomp_add_selector target config macro)
  if(NOT config STREQUAL "")
    set(macro "$<$<CONFIG:${config}>:${macro}>")
  endif()
  foreach(property IN ITEMS COMPILE_DEFINITIONS INTERFACE_COMPILE_DEFINITIONS)
    set_property(TARGET "${target}" APPEND PROPERTY ${property} "$<BUILD_INTERFACE:${macro}>")
  endforeach()
endfunction()
