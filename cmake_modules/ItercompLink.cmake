# To link a driver, the tuner runs the nested configure again and reads a target's link line from
# CMake's file API. A static or object library has none, so it gets a program that stands in for
# its users. That program is never built.

function(_itercomp_add_stand_in)
  get_property(type TARGET "${_ITERCOMP_LINK_TARGET}" PROPERTY TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$" AND NOT TARGET itercomp-link)
    add_executable(itercomp-link EXCLUDE_FROM_ALL "$<TARGET_OBJECTS:${_ITERCOMP_LINK_TARGET}>")
    target_link_libraries(itercomp-link PRIVATE "${_ITERCOMP_LINK_TARGET}")
  endif()
endfunction()

if(_ITERCOMP_PROBING AND _ITERCOMP_LINK_TARGET)
  # Twice deferred, since the project's own deferred calls may add the target.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL cmake_language DEFER CALL _itercomp_add_stand_in)
endif()
