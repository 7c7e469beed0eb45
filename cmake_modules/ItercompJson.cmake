# The tuner is spoken to in JSON, so that a user's text is never read as code on either side.

function(_itercomp_json_string out text)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REPLACE "\n" "\\n" text "${text}")
  string(REPLACE "\r" "\\r" text "${text}")
  string(REPLACE "\t" "\\t" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Append a JSON value to the comma-separated values in a variable. Local names start with `_` so
# as not to hide that variable.
function(_itercomp_json_append _variable _json)
  if(NOT "${${_variable}}" STREQUAL "")
    set(_json "${${_variable}},\n${_json}")
  endif()
  set(${_variable} "${_json}" PARENT_SCOPE)
endfunction()

# Append "key": "text" to the comma-separated members in a variable.
function(_itercomp_json_member _variable _key _text)
  _itercomp_json_string(_key "${_key}")
  _itercomp_json_string(_text "${_text}")
  _itercomp_json_append(${_variable} "${_key}: ${_text}")
  set(${_variable} "${${_variable}}" PARENT_SCOPE)
endfunction()

# The indices of the array `key` of an object.
function(_itercomp_json_indices out json key)
  string(JSON length LENGTH "${json}" ${key})
  set(indices "")
  foreach(index RANGE ${length})
    list(APPEND indices ${index})
  endforeach()
  list(POP_BACK indices)
  set(${out} "${indices}" PARENT_SCOPE)
endfunction()

# The array of strings `key` of an object, as a list.
function(_itercomp_json_list out json key)
  # Each GET parses all that it is given.
  string(JSON array GET "${json}" ${key})
  # A program has thousands of files. Where nothing is escaped or empty, one pass finds them all.
  if(NOT array MATCHES "\\\\|\"\"")
    string(REGEX MATCHALL "\"[^\"]+\"" items "${array}")
    string(REPLACE "\"" "" items "${items}")
    set(${out} "${items}" PARENT_SCOPE)
    return()
  endif()
  _itercomp_json_indices(indices "${array}" "")
  set(items "")
  foreach(index IN LISTS indices)
    string(JSON item GET "${array}" ${index})
    list(APPEND items "${item}")
  endforeach()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()
