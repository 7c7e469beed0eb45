module kinds
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  integer, parameter :: ip = c_int, wp = c_double
end module kinds
