# Picks a kernel's entry for a compile command. This is the only reader that judges entries: the
# tuner asks it too, through Ask.cmake.

# The object in a lock's JSON file.
function(_itercomp_read_stored out path)
  _itercomp_read_text(stored "${path}")
  string(JSON format ERROR_VARIABLE error GET "${stored}" format)
  if(NOT format MATCHES "^[1-9][0-9]*$")
    message(FATAL_ERROR " itercomp: ${path} is damaged\n"
      " restore it, or delete its folder and build the target itercomp-lock")
  elseif(format GREATER 1)
    message(FATAL_ERROR " itercomp: ${path} has format ${format}, and this version reads up to 1\n"
      " use a newer itercomp, or the package that was written with it: -Ditercomp_DIR=<the lock>")
  endif()
  set(${out} "${stored}" PARENT_SCOPE)
endfunction()

# Sets `chosen` to the one of `folders` that fits the cc_* command, and `inputs` to what is compiled.
# Without one, `changes` has what differs from the nearest, and `stale` is whether that one is for
# this very compiler and these flags. An edit to one of `watched` may change the answer.
function(_itercomp_choose_entry roughly)
  foreach(name IN ITEMS chosen changes inputs watched)
    set(${name} "")
  endforeach()
  set(stale FALSE)
  set(least "")
  if(NOT folders STREQUAL "")
    _itercomp_identify_compiler()
  endif()
  foreach(folder IN LISTS folders)
    _itercomp_read_stored(entry "${folder}/entry.json")
    _itercomp_configuration_changes(found "${entry}" ${roughly})
    set(distance 1000000)
    if(found STREQUAL "")
      set(stale TRUE)
      set(distance 0)
      _itercomp_entry_changes(found "${entry}" "${folder}")
      list(APPEND watched ${inputs} ${others})
    endif()
    if(found STREQUAL "")
      set(chosen "${folder}")
      set(changes "")
      break()
    endif()
    string(LENGTH "${found}" length)
    math(EXPR distance "${distance} + ${length}")
    if(least STREQUAL "" OR distance LESS least)
      set(least ${distance})
      set(changes "${found}")
    endif()
  endforeach()
  return(PROPAGATE chosen changes stale inputs watched)
endfunction()
