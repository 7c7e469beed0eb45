# What the compiler makes of a compile command.

# Of `words`, those that shape the code, with no folder in them.
function(_itercomp_code_flags out words)
  set(folders "-isysroot|--sysroot|-[BLFDUTJx]|-iframework|--gcc-toolchain|--gcc-install-dir|-resource-dir")
  set(silent "-W[^a]|-Wa[^,]|-W$|-w$|-g|-pedantic|-pipe$|-v$|-H$|-save-temps|-R|-Qunused|-fpreprocessed")
  string(APPEND silent "|-f[a-z]+-prefix-map|-f(no-)?(diagnostics-|color-diag|caret-diag)"
    "|-f(message-length|max-errors|error-limit|opt-info|[a-z]+-compilation-dir)"
    "|-f(stack-usage|callgraph-info|dump-|time-report|time-trace)|-Wa,-a[cdghlmns]*(=[^,]*)?$")
  _itercomp_without_profiles(words "${words}")
  set(flags "")
  while(NOT "${words}" STREQUAL "")
    list(POP_FRONT words word)
    if(word MATCHES "^(${folders})$")
      list(POP_FRONT words)
    elseif(NOT word MATCHES "^(${folders}|${silent})")
      string(REGEX REPLACE "/.*/" "" word "${word}")
      string(REGEX REPLACE "^-flto=(auto|jobserver|[0-9]+)$" "-flto" word "${word}")
      list(PREPEND flags "${word}")
    endif()
  endwhile()
  list(REMOVE_DUPLICATES flags)
  list(REVERSE flags)
  # Versions of CMake put these in different places. Order counts only within each family.
  foreach(family IN ITEMS "std=|ansi$" "f(no-)?(PI[CE]|pi[ce])$" "fvisibility" "f(no-)?(fat-)?lto")
    set(members "${flags}")
    list(FILTER members INCLUDE REGEX "^-(${family})")
    list(FILTER flags EXCLUDE REGEX "^-(${family})")
    list(APPEND flags ${members})
  endforeach()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Both passes of a profile-guided build must compile one text.
function(_itercomp_without_profiles out words)
  list(FILTER words EXCLUDE REGEX
    "^-f(no-)?((cs-)?profile-|auto-profile|branch-probabilities$|(test-)?coverage)|^--?coverage$")
  set(${out} "${words}" PARENT_SCOPE)
endfunction()

# Sets `compiler`, as in an entry, and `system_folders`.
function(_itercomp_identify_compiler)
  # clang refuses the flags of one language for another. gfortran reads C, and ignores them.
  cmake_path(GET cc_file EXTENSION LAST_ONLY extension)
  if(cc_fortran)
    set(extension .c)
  endif()
  set(empty "${scratch}/empty${extension}")
  file(WRITE "${empty}" "")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C ${cc_compiler} ${cc_options} -w -v -dM -E "${empty}"
    WORKING_DIRECTORY "${cc_directory}" OUTPUT_VARIABLE macros ERROR_VARIABLE log)
  set(compiler gcc)
  set(names __GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__)
  if(macros MATCHES "#define __clang__ ")
    set(compiler clang)
    set(names __clang_major__ __clang_minor__ __clang_patchlevel__)
  endif()
  set(version "")
  foreach(name IN LISTS names)
    string(REGEX MATCH "#define ${name} ([0-9]+)" ignored "${macros}")
    list(APPEND version "${CMAKE_MATCH_1}")
  endforeach()
  list(JOIN version . version)
  if("\n${log}" MATCHES "\nTarget: ([^ \n]+)")
    string(APPEND compiler " ${version} ${CMAKE_MATCH_1}")
  else()
    set(compiler "neither gcc nor clang, or rejects its flags")
  endif()

  string(REGEX MATCH "<...> search starts here:\n(.*)\nEnd of search" ignored "${log}")
  string(REPLACE "\n " ";" listed "\n${CMAKE_MATCH_1}")
  set(system_folders "")
  foreach(folder IN ITEMS ${listed})
    _itercomp_real_path(folder "${folder}")
    list(APPEND system_folders "${folder}")
  endforeach()
  return(PROPAGATE compiler system_folders)
endfunction()

# file(REAL_PATH) drops `..` before it follows links, in the older versions of CMake.
function(_itercomp_real_path out path)
  cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${cc_directory}")
  string(REPLACE "/../" "/;../" steps "${path}")
  set(real "")
  foreach(step IN LISTS steps)
    file(REAL_PATH "${real}/${step}" real)
  endforeach()
  set(${out} "${real}" PARENT_SCOPE)
endfunction()

# Sets `text` to the source as the compiler sees it under `definitions`, and `read` to the files
# that this took. Where it fails, `failure` is the compiler's complaint. ARGN are include folders
# that come before the kernels' untuned headers.
function(_itercomp_preprocess definitions)
  set(failure "")
  if(cc_fortran)
    # gfortran needs the build's modules for this. Included files are listed in the entry instead.
    _itercomp_mentioned_definitions(text "${definitions}")
    set(read "${cc_file}")
    return(PROPAGATE text read failure)
  endif()
  execute_process(
    COMMAND ${cc_compiler} ${ARGN} "-I${private}/include" ${cc_includes} ${cc_options}
            ${definitions} -D__TIME__=0 -D__DATE__=0 -D__TIMESTAMP__=0 -g0 -w -E -P
            -MD -MT _ -MF "${scratch}/read.d" "${cc_file}"
    WORKING_DIRECTORY "${cc_directory}"
    OUTPUT_VARIABLE text ERROR_VARIABLE log RESULT_VARIABLE status)
  set(read "")
  if(status EQUAL 0)
    file(READ "${scratch}/read.d" rule)
    _itercomp_rule_files(read "${rule}")
  else()
    string(REGEX MATCH "error: ([^\n;]*)" ignored "${log}")
    set(failure "it no longer compiles: ${CMAKE_MATCH_1}")
  endif()
  return(PROPAGATE text read failure)
endfunction()

# Of `definitions`, the last for each macro that the text of the file may use.
function(_itercomp_mentioned_definitions out definitions)
  _itercomp_read_text(text "${cc_file}")
  list(FILTER definitions INCLUDE REGEX "^-[DU]")
  list(TRANSFORM definitions REPLACE "^[^=]+=?(.*)$" "\\1" OUTPUT_VARIABLE values)
  set(mentioned "")
  foreach(definition IN LISTS definitions)
    string(REGEX MATCH "^-[DU]([A-Za-z0-9_]*)" ignored "${definition}")
    set(name "${CMAKE_MATCH_1}")
    string(FIND "${text} ${values}" "${name}" position)
    if(position GREATER -1 OR text MATCHES "#[ \t]*include")
      list(FILTER mentioned EXCLUDE REGEX "^-[DU]${name}($|[=(])")
      list(APPEND mentioned "${definition}")
    endif()
  endforeach()
  list(SORT mentioned)
  set(${out} "${mentioned}" PARENT_SCOPE)
endfunction()

# Of `definitions`, those without which the compiler would see another text.
function(_itercomp_telling_definitions out definitions added)
  _itercomp_preprocess("${definitions};${added}")
  set(whole "${text}")
  set(kept "")
  while(NOT "${definitions}" STREQUAL "")
    list(POP_FRONT definitions definition)
    _itercomp_preprocess("${kept};${definitions};${added}")
    if(NOT failure STREQUAL "" OR NOT text STREQUAL whole)
      list(APPEND kept "${definition}")
    endif()
  endwhile()
  set(${out} "${kept}" PARENT_SCOPE)
endfunction()

# Whether the header `name` in the system's `folder` is the compiler's or the standard library's.
# Those differ from machine to machine, and mean the same.
function(_itercomp_is_standard out folder name)
  string(JOIN "|" names alloca assert complex ctype dirent dlfcn endian errno fcntl features.* fenv
    float inttypes iso646 limits locale malloc math memory newlib picolibc pthread sched semaphore
    setjmp signal std[a-z_-]+ strings? tgmath threads time uchar unistd wchar wctype xlocale)
  set(${out} FALSE PARENT_SCOPE)
  if(name MATCHES "^(${names})\\.h$|^(_|(sys|bits|gnu|linux|asm|asm-generic|machine|ssp)/)"
      OR folder MATCHES "/(gcc|gcc-cross|clang)/.*/include(-fixed)?$|/c\\+\\+/")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Of the files that were `read`, those that come neither with the system nor from us. Also sets
# `installed` to the headers of other libraries in the system's folders.
function(_itercomp_project_files out read)
  set(inputs "")
  set(installed "")
  foreach(path IN LISTS read)
    _itercomp_real_path(real "${path}")
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${cc_directory}" NORMALIZE)
    set(of_system FALSE)
    set(is_standard FALSE)
    foreach(folder IN LISTS system_folders)
      cmake_path(IS_PREFIX folder "${real}" is_system)
      if(is_system AND NOT path STREQUAL cc_file AND NOT is_standard)
        set(of_system TRUE)
        cmake_path(RELATIVE_PATH real BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
        _itercomp_is_standard(is_standard "${folder}" "${name}")
      endif()
    endforeach()
    if(of_system AND NOT is_standard)
      list(APPEND installed "${real}")
    endif()
    if(NOT of_system AND NOT path MATCHES "/cmake_pch\\.h(xx)?$|/itercomp/include/itercomp/[^/]+$")
      if(NOT EXISTS "${path}")
        set(path "${real}")
      endif()
      list(APPEND inputs "${path}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES inputs)
  list(REMOVE_DUPLICATES installed)
  set(installed "${installed}" PARENT_SCOPE)
  set(${out} "${inputs}" PARENT_SCOPE)
endfunction()
