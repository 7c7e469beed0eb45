# Stands in for itercomp in the builds that it is raced against, and notes how to run the program.

# Both are given, and CMake would warn of the one whose language a project lacks.
set(_itercomp_flags "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}")

function(itercomp_tune)
endfunction()

function(itercomp_tune_program target)
  cmake_parse_arguments(PARSE_ARGV 1 given "REQUIRED"
    "WORKING_DIRECTORY;MIN_SHARE;FP;ISA;THREADS;TIME_LIMIT;SEED" "RUN;OUTPUT_FILES;EXCLUDE")
  set(text "TARGET ${target}\nEXECUTABLE $<TARGET_FILE:${target}>\n")
  if(DEFINED given_WORKING_DIRECTORY)
    get_filename_component(given_WORKING_DIRECTORY "${given_WORKING_DIRECTORY}" ABSOLUTE)
  endif()
  foreach(keyword RUN WORKING_DIRECTORY OUTPUT_FILES)
    foreach(value IN LISTS given_${keyword})
      string(APPEND text "${keyword} ${value}\n")
    endforeach()
  endforeach()
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/call.txt" CONTENT "${text}")
endfunction()
