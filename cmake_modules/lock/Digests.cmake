# Names and digests that are the same in every checkout. Stored locks hold them, so they never change
# within a format.
#
# The functions of this folder see the cc_* variables of Commands.cmake, and:
#   project   the source folder of the project that calls itercomp_tune()
#   build     the top build folder
#   built     where generated files are: `build`, or the nested configure's folder
#   private   the folder of our own files, whose `include` has the kernels' untuned headers
#   scratch   a folder that no other process writes to
#   headers   the folder of the kernels' headers as they will be compiled; empty while that is not known

# With LF for line ends, as file(READ) gives them, and no byte-order mark. No file is an empty one.
function(_itercomp_read_text out path)
  set(text "")
  if(EXISTS "${path}")
    file(READ "${path}" text)
  endif()
  string(ASCII 239 187 191 mark)
  string(FIND "${text}" "${mark}" position)
  if(position EQUAL 0)
    string(SUBSTRING "${text}" 3 -1 text)
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# A driver's data or library may be binary: as for git, it is if it has a zero byte near its start.
function(_itercomp_file_digest out path)
  _itercomp_read_text(text "${path}")
  cmake_path(IS_PREFIX build "${path}" NORMALIZE generated)
  if(generated AND NOT build STREQUAL project)
    _itercomp_without_folders(text "${text}")
  endif()
  string(SHA256 digest "${text}")
  if(EXISTS "${path}" AND NOT path MATCHES "\\.[chCH][a-z+]*$")
    file(READ "${path}" bytes LIMIT 8000 HEX)
    string(REGEX REPLACE ".." "\\0 " bytes "${bytes}")
    if(bytes MATCHES "00")
      file(SHA256 "${path}" digest)
    endif()
  endif()
  set(${out} "${digest}" PARENT_SCOPE)
endfunction()

# Comments, blank lines and the effort do not count.
function(_itercomp_spec_digest out path)
  _itercomp_read_text(text "${path}")
  string(REGEX REPLACE "([ \n])#[^\n]*" "\\1" text "\n${text}\n")
  string(REGEX REPLACE "(\n|[{,] *)(budget|time_limit|required): [^,}\n]*" "" text "${text}")
  string(REGEX REPLACE "[ \n]*\n" "\n" text "${text}")
  string(SHA256 digest "${text}")
  set(${out} "${digest}" PARENT_SCOPE)
endfunction()

function(_itercomp_without_folders out text)
  string(REPLACE "${built}" "${build}" text "${text}")
  # One folder may be inside the other, so the longer goes first.
  string(LENGTH "${build}" build_length)
  string(LENGTH "${project}" project_length)
  if(build_length GREATER project_length)
    string(REPLACE "${build}" "<build>" text "${text}")
  endif()
  string(REPLACE "${project}" "<source>" text "${text}")
  string(REPLACE "${build}" "<build>" text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

function(_itercomp_with_folders out text)
  string(REPLACE "<source>" "${project}" text "${text}")
  string(REPLACE "<build>" "${built}" text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# For people. Where a file outside the project lies differs from machine to machine.
function(_itercomp_name_of out path)
  cmake_path(IS_PREFIX project "${path}" in_project)
  cmake_path(IS_PREFIX build "${path}" in_build)
  if(in_project OR in_build)
    _itercomp_without_folders(name "${path}")
  else()
    cmake_path(GET path FILENAME name)
    set(name "<elsewhere>/${name}")
  endif()
  set(${out} "${name}" PARENT_SCOPE)
endfunction()

# A name that leads back to the file: from the project's folder, else from the source's.
function(_itercomp_address_of out path)
  cmake_path(NORMAL_PATH path)
  _itercomp_name_of(name "${path}")
  if(NOT name MATCHES "^<source>/")
    cmake_path(GET cc_file PARENT_PATH beside)
    string(REPLACE "${built}" "${build}" beside "${beside}")
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${beside}" OUTPUT_VARIABLE name)
  endif()
  set(${out} "${name}" PARENT_SCOPE)
endfunction()

function(_itercomp_path_at out address)
  string(REPLACE "<source>" "${project}" path "${address}")
  cmake_path(GET cc_file PARENT_PATH beside)
  string(REPLACE "${built}" "${build}" beside "${beside}")
  cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${beside}" NORMALIZE)
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

# Takes apart the `words` of a call. It sets `named` to its TARGETs, `depends` to its DEPENDS, and
# `shaping` to the text of what shapes the result.
function(_itercomp_split_words)
  set(aside TARGET DEPENDS BUDGET TIME_LIMIT REQUIRED)
  set(keywords ${aside} SOURCE FUNCTION ARGS PARAMS WORKLOADS DRIVER SPEC SPACE STRATEGY SEED FP ISA
    OBJECTIVE MAX_CODE_SIZE CACHE FILTER ALPHA BETA GAMMA DELTA THREADS CONSTRAINTS WORKING_SET
    PROGRAM RUN WORKING_DIRECTORY OUTPUT_FILES)
  foreach(name IN ITEMS named depends shaping keyword)
    set(${name} "")
  endforeach()
  foreach(word IN LISTS words)
    if(word IN_LIST keywords)
      set(keyword "${word}")
    elseif(keyword MATCHES "^TARGET$")
      list(APPEND named "${word}")
    elseif(keyword MATCHES "^DEPENDS$")
      list(APPEND depends "${word}")
    elseif(keyword MATCHES "^(SOURCE|SPEC|DRIVER)$" AND IS_ABSOLUTE "${word}")
      _itercomp_name_of(word "${word}")
    elseif(keyword MATCHES "^(RUN|WORKING_DIRECTORY|OUTPUT_FILES)$")
      _itercomp_run_word(word "${word}")
    endif()
    if(NOT keyword IN_LIST aside)
      list(APPEND shaping "${word}")
    endif()
  endforeach()
  list(JOIN shaping " " shaping)
  return(PROPAGATE named depends shaping)
endfunction()

# A word about a program's runs, alike in every checkout, and with a space before it.
function(_itercomp_run_word out word)
  _itercomp_without_folders(text "${word}")
  string(REGEX REPLACE "([ ='\";])/[^ ;]*/" "\\1<elsewhere>/" text " ${text}")
  string(REGEX REPLACE "[][;]" "," text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# As _itercomp_split_words() for a program, from the array "words" of the object `json`, starting at the index `first`.
# It sets `shaping`, and `says_required`. A word may hold what a list cannot.
function(_itercomp_split_program_words json first)
  set(shaping "")
  set(says_required FALSE)
  set(previous "")
  _itercomp_json_indices(indices "${json}" words)
  foreach(index IN LISTS indices)
    string(JSON word GET "${json}" words ${index})
    if(index LESS first)
      continue()
    elseif(word STREQUAL "REQUIRED")
      set(says_required TRUE)
    elseif(NOT word STREQUAL "TIME_LIMIT" AND NOT previous STREQUAL "TIME_LIMIT")
      _itercomp_run_word(text "${word}")
      string(APPEND shaping "${text}")
    endif()
    set(previous "${word}")
  endforeach()
  string(STRIP "${shaping}" shaping)
  return(PROPAGATE shaping says_required)
endfunction()
