#ifndef ITERCOMP_TRUSTED
#define ITERCOMP_TRUSTED 1
/* Whether expf or exp2f rounds results that lie 0.002 to 0.003 ULP from a tie, as glibc's do.
   The program may have replaced them. */
static __attribute__((noinline, cold, no_instrument_function, unused)) int
itercomp_rounds_hard_cases(int base_two_)
{
    static const unsigned cases_[2][48] = {{
        0xc273bbc6, 0xc0aa2dd9, 0xbf2493ed, 0xc2320404, 0x4165a764, 0xbe83c7d5, 0xc0c5e3b5,
        0x3ff6386a, 0xbf950e49, 0x41ac522b, 0x406d60aa, 0xbf8e8faf, 0x42695cee, 0x408a893e,
        0x3fdab873, 0x421cb0f7, 0x417eaa8c, 0xbfc0e7ed, 0x41ef2e5a, 0xc1072b0c, 0x3f46057f,
        0xc1865936, 0x41180f4e, 0x3fabd4a2, 0x410c327e, 0xbf94619a, 0x3fd19a8c, 0xc0fe5c6e,
        0xc173d363, 0x3f818c7d, 0xc2694dbc, 0xc1274ac1, 0xbefbc6d5, 0x429a3c3d, 0xc02b2afd,
        0xbe1db53a, 0x41084cc2, 0xc1664870, 0xbf640950, 0xc2742383, 0xc146c481, 0xbd60ada7,
        0xc1f2d5df, 0xbef69b38, 0x3f71d4cc, 0xc2a78a54, 0xc0dd1bff, 0x3fbeea02
    }, {
        0x427a9b7d, 0x40dcdcf4, 0x3fc0b92b, 0xc2bbae94, 0xc1036e33, 0x3e0c715c, 0xc2eccd40,
        0x3f9d43c7, 0xbf004ff6, 0xc2a727c3, 0x40be0957, 0x3f4910dc, 0xc2e792e8, 0x4089d5c2,
        0x3e84163d, 0x423dfd93, 0x3f355b66, 0xbe98f7dd, 0x41bfa188, 0x414150e3, 0x3da51f18,
        0x4280cdbb, 0x40425313, 0x3fb15d67, 0xc10ee56f, 0x41068fb9, 0x3f0e6676, 0xc1df4620,
        0x3fcf6de1, 0xbf7270f5, 0x4219672d, 0x4166bb6e, 0x3fc7586f, 0xc20eb3f9, 0x40aa97a9,
        0xbf1835a4, 0x42d0b8ff, 0x411b43ab, 0xbfd3e146, 0x42bf5985, 0xc0efa72e, 0xbfe19633,
        0xc2901f23, 0x409c5d7c, 0x3fb7e89a, 0x42ea0db5, 0x40bf054e, 0x3fd7bc01
    }};
    const unsigned flags_ = __builtin_ia32_stmxcsr();
    volatile union { unsigned bits_; float number_; } x_;
    unsigned hash_ = 0, n_;
    for (n_ = 0; n_ < 48; n_++) {
        x_.bits_ = cases_[base_two_][n_];
        x_.number_ = base_two_ ? __builtin_exp2f(x_.number_) : __builtin_expf(x_.number_);
        hash_ = (hash_ ^ x_.bits_) * 16777619u;
    }
    __builtin_ia32_ldmxcsr(flags_);
    return hash_ == (base_two_ ? 0xd3336751u : 0x74265173u);
}
/* Whether that function is now within 0.502 ULP. *verdict_ is 0 until it has been tried. */
ITERCOMP_INLINE int itercomp_trusts(char *verdict_, int base_two_)
{
#if defined __GLIBC__ && !defined __UCLIBC__ && __GLIBC__ * 1000 + __GLIBC_MINOR__ >= 2028
    /* It must round to nearest, and inexact results must not trap. */
    if ((__builtin_ia32_stmxcsr() & 0x7000) != 0x1000) return 0;
    if (!__atomic_load_n(verdict_, __ATOMIC_RELAXED))
        __atomic_store_n(verdict_, (char)(2 - itercomp_rounds_hard_cases(base_two_)), __ATOMIC_RELAXED);
    return __atomic_load_n(verdict_, __ATOMIC_RELAXED) == ITERCOMP_TRUSTED;
#else
    return (void)verdict_, (void)base_two_, 0;
#endif
}
#endif
