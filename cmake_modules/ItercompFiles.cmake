# Small helpers for files. They work in script mode too.

# An unchanged file keeps its time, so nothing is rebuilt.
function(_itercomp_write path text)
  if(EXISTS "${path}")
    file(READ "${path}" old)
    if(old STREQUAL text)
      return()
    endif()
  endif()
  file(WRITE "${path}" "${text}")
endfunction()

# All files under a folder, whose own name may hold the characters of a pattern.
function(_itercomp_files_in out folder)
  string(REGEX REPLACE "([][*?])" "?" pattern "${folder}")
  file(GLOB_RECURSE found "${pattern}/*")
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# A path as the tuner spells it in a #line directive.
function(_itercomp_c_string out text)
  string(REPLACE "\\" "\\134" text "${text}")
  string(REPLACE "\"" "\\042" text "${text}")
  string(REPLACE "?" "\\077" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# The prerequisites in a rule that the compiler wrote for Make.
function(_itercomp_rule_files out rule)
  string(REGEX MATCHALL "(\\\\[^\n]|[^ \n\\\\])+" files "${rule}")
  list(POP_FRONT files)
  string(REGEX REPLACE "\\\\([ #])" "\\1" files "${files}")
  string(REPLACE "$$" "$" files "${files}")
  set(${out} "${files}" PARENT_SCOPE)
endfunction()
