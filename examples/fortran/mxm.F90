! MxM, the first benchmark of the papers on iterative compilation, over their space: a tile size
! of 1 to 100, by an unroll factor of 1 to 20. The capital F lets the preprocessor see the macros.
#ifndef TILE
#define TILE 1
#endif
#ifndef UNROLL
#define UNROLL 1
#endif

module products
  use kinds
  implicit none
contains

  subroutine mxm(n, a, b, c) bind(c)
    integer(ip), value :: n
    real(wp), intent(in) :: a(n, n), b(n, n)
    real(wp), intent(inout) :: c(n, n)
    integer :: i, j, k, jj, kk, last, u

    do jj = 1, n, TILE
      do kk = 1, n, TILE
        last = min(kk + TILE - 1, n)
        do j = jj, min(jj + TILE - 1, n)
          do k = kk, last - UNROLL + 1, UNROLL
            do i = 1, n
              !GCC$ unroll 20
              do u = 0, UNROLL - 1
                c(i, j) = c(i, j) + a(i, k + u) * b(k + u, j)
              end do
            end do
          end do
          do k = last - mod(last - kk + 1, UNROLL) + 1, last
            do i = 1, n
              c(i, j) = c(i, j) + a(i, k) * b(k, j)
            end do
          end do
        end do
      end do
    end do
  end subroutine mxm

end module products
