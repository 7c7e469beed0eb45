# Makes the build use what the tuner produced.

function(_itercomp_apply response_file)
  file(READ "${response_file}" response)

  string(JSON include GET "${response}" include)
  _itercomp_json_list(targets "${response}" targets)
  foreach(property IN ITEMS INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES)
    set_property(TARGET ${targets} APPEND PROPERTY ${property} "$<BUILD_INTERFACE:${include}>")
  endforeach()

  _itercomp_json_list(inputs "${response}" inputs)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  # CMAKE_CONFIGURE_DEPENDS ignores a file that does not exist yet; a glob sees it appear.
  _itercomp_json_list(absent "${response}" absent)
  foreach(path IN LISTS absent)
    string(REGEX REPLACE "([][*?])" "?" pattern "${path}")
    file(GLOB ignored CONFIGURE_DEPENDS "${pattern}")
  endforeach()

  set(checked "")
  _itercomp_json_indices(indices "${response}" swaps)
  foreach(index IN LISTS indices)
    string(JSON swap GET "${response}" swaps ${index})
    _itercomp_swap("${swap}")
    string(JSON rewrites LENGTH "${swap}" rewritten)
    if(rewrites GREATER 0)
      string(JSON target GET "${swap}" target)
      list(APPEND checked "${target}")
    endif()
  endforeach()
  if(NOT checked STREQUAL "" AND CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    _itercomp_add_check("${response_file}" "${checked}")
  endif()
endfunction()

# Compile a target from the generated copy of one of its sources.
function(_itercomp_swap swap)
  foreach(key IN ITEMS target config source copy skip_precompiled_header)
    string(JSON ${key} GET "${swap}" ${key})
  endforeach()

  set(found FALSE)
  set(condition 1)
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    set(condition "$<CONFIG:${config}>")
  endif()
  _itercomp_replace_source(found "${target}" SOURCES "${source}" "${copy}" "${condition}")
  # The file may also come with a library that the target links.
  _itercomp_targets_under(owners "${CMAKE_SOURCE_DIR}")
  set(condition "$<AND:${condition},$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>>")
  foreach(owner IN LISTS owners)
    _itercomp_replace_source(found "${owner}" INTERFACE_SOURCES "${source}" "${copy}"
      "${condition}")
  endforeach()
  if(NOT found)
    message(FATAL_ERROR "itercomp: cannot find where '${target}' lists ${source}. "
      "List the file by its path, in add_library(), add_executable() or target_sources().")
  endif()

  string(TOUPPER "${config}" upper_config)
  foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_DEFINITIONS_${upper_config} COMPILE_FLAGS
      COMPILE_OPTIONS INCLUDE_DIRECTORIES OBJECT_DEPENDS OBJECT_OUTPUTS
      SKIP_PRECOMPILE_HEADERS SKIP_LINTING Fortran_FORMAT Fortran_PREPROCESS)
    get_property(value SOURCE "${source}" TARGET_DIRECTORY "${target}" PROPERTY ${property})
    if(NOT "${value}" STREQUAL "")
      set_property(SOURCE "${copy}" TARGET_DIRECTORY "${target}" PROPERTY ${property} "${value}")
    endif()
  endforeach()
  # Reading LANGUAGE gives what the file's name implies too, and setting it adds a flag.
  get_property(language SOURCE "${source}" TARGET_DIRECTORY "${target}" PROPERTY LANGUAGE)
  cmake_path(GET source EXTENSION LAST_ONLY extension)
  string(REPLACE "." "" extension "${extension}")
  if(language AND NOT extension IN_LIST CMAKE_${language}_SOURCE_FILE_EXTENSIONS)
    set_property(SOURCE "${copy}" TARGET_DIRECTORY "${target}" PROPERTY LANGUAGE ${language})
  endif()
  if(skip_precompiled_header)
    set_property(SOURCE "${copy}" TARGET_DIRECTORY "${target}" PROPERTY SKIP_PRECOMPILE_HEADERS ON)
  endif()
  _itercomp_json_list(flags "${swap}" flags)
  set_property(SOURCE "${copy}" TARGET_DIRECTORY "${target}"
    APPEND PROPERTY COMPILE_OPTIONS ${flags})
  set_property(SOURCE "${copy}" TARGET_DIRECTORY "${target}" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# In a list of sources, put `copy` in the place of `source` where `condition` holds. The entry
# keeps its position, and any generator expression around it. Sets `found` if there was one.
function(_itercomp_replace_source found owner property source copy condition)
  get_property(entries TARGET "${owner}" PROPERTY ${property})
  cmake_path(GET source FILENAME name)
  string(FIND "${entries}" "${name}" position)
  if(position EQUAL -1)
    return()
  endif()
  get_property(source_dir TARGET "${owner}" PROPERTY SOURCE_DIR)
  get_property(binary_dir TARGET "${owner}" PROPERTY BINARY_DIR)

  set(result "")
  foreach(entry IN LISTS entries)
    set(pieces "${entry}")
    if(entry MATCHES "[<>]")
      string(REGEX MATCHALL "[<>:,]|[^<>:,]+" pieces "${entry}")
    endif()
    set(rebuilt "")
    foreach(piece IN LISTS pieces)
      cmake_path(ABSOLUTE_PATH piece BASE_DIRECTORY "${source_dir}" NORMALIZE OUTPUT_VARIABLE a)
      cmake_path(ABSOLUTE_PATH piece BASE_DIRECTORY "${binary_dir}" NORMALIZE OUTPUT_VARIABLE b)
      if(NOT (a STREQUAL source OR b STREQUAL source))
        string(APPEND rebuilt "${piece}")
        continue()
      elseif(condition STREQUAL "1")
        string(APPEND rebuilt "${copy}")
      else()
        string(APPEND rebuilt "$<${condition}:${copy}>$<$<NOT:${condition}>:${source}>")
      endif()
      set(${found} TRUE PARENT_SCOPE)
    endforeach()
    list(APPEND result "${rebuilt}")
  endforeach()
  set_property(TARGET "${owner}" PROPERTY ${property} "${result}")
endfunction()

# A rewrite is right only for the macros and flags that it was made for. Before the targets are
# compiled, the commands that CMake really generated are held against those.
function(_itercomp_add_check response_file targets)
  get_property(program GLOBAL PROPERTY _ITERCOMP_PROGRAM)
  set(commands "${CMAKE_BINARY_DIR}/compile_commands.json")
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  add_custom_command(OUTPUT "${response_file}.checked"
    COMMAND "${program}" cmake check "${response_file}" "${commands}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${response_file}.checked"
    DEPENDS "${response_file}" "${commands}"
    COMMENT "itercomp: checking that kernels are compiled as they were tuned"
    VERBATIM)
  add_custom_target(itercomp-check DEPENDS "${response_file}.checked")
  foreach(target IN LISTS targets)
    add_dependencies("${target}" itercomp-check)
  endforeach()
endfunction()
