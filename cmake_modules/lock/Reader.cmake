# All that it takes to judge a lock's entries. It works in script mode too.

foreach(_itercomp_part IN ITEMS ../ItercompJson ../ItercompFiles Commands Digests Compiler Compare
    Choose)
  include("${CMAKE_CURRENT_LIST_DIR}/${_itercomp_part}.cmake")
endforeach()
