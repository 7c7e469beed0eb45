#ifndef ITERCOMP_SHOWN
#define ITERCOMP_SHOWN
extern "C++" {
/* Calls a function, and shows its result if that is a number or a pointer. */
template <class R_, bool = !__is_class(R_) && !__is_union(R_)> struct itercomp_result {
    template <class F_, class K_> static R_ shown_(F_ call_, K_ keep_) {
        R_ result_ = call_();
        keep_((void *)&result_, sizeof result_);
        return result_;
    }
};
template <class R_> struct itercomp_result<R_, false> {
    template <class F_, class K_> static R_ shown_(F_ call_, K_) { return call_(); }
};
template <class R_> struct itercomp_result<R_ &, true> : itercomp_result<R_ &, false> {};
template <class R_> struct itercomp_result<R_ &&, true> : itercomp_result<R_ &&, false> {};
template <> struct itercomp_result<void, true> : itercomp_result<void, false> {};
template <> struct itercomp_result<long double, true> : itercomp_result<long double, false> {};
}
#endif
