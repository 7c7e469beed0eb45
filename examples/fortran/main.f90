program multiply
  use kinds
  use products
  implicit none
  integer(ip), parameter :: n = 83
  real(wp) :: a(n, n), b(n, n), c(n, n)
  integer :: i

  a = reshape([(mod(i, 3), i = 1, n * n)], [n, n])
  b = reshape([(mod(i, 5), i = 1, n * n)], [n, n])
  c = 0
  call mxm(n, a, b, c)
  if (any(c /= matmul(a, b))) error stop 'wrong product'
  print '(i0)', nint(sum(c))
end program multiply
