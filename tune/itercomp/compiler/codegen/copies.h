#ifndef ITERCOMP_PASSED
#define ITERCOMP_PASSED
extern "C++" {
/* How a copy of a function gets an object: by value only where no code runs to copy it. */
template <class T_, bool = __is_trivially_constructible(T_, T_ &) && sizeof(T_) <= 64>
struct itercomp_passed { typedef T_ type_; enum { is_trivial_ = 1 }; };
template <class T_> struct itercomp_passed<T_, false> { typedef T_ &type_; enum { is_trivial_ = 0 }; };
template <class T_> struct itercomp_parameter : itercomp_passed<T_> {};
template <class T_> struct itercomp_parameter<T_ &> { typedef T_ &type_; enum { is_trivial_ = 1 }; };
template <class T_> struct itercomp_parameter<T_ &&> { typedef T_ &&type_; enum { is_trivial_ = 1 }; };
}
#endif
