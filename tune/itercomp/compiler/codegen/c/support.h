#ifndef ITERCOMP_INLINE
#define ITERCOMP_INLINE static __inline__ __attribute__((always_inline, no_instrument_function, unused))
ITERCOMP_INLINE long itercomp_min(long a_, long b_) { return a_ < b_ ? a_ : b_; }
ITERCOMP_INLINE long itercomp_max(long a_, long b_) { return a_ > b_ ? a_ : b_; }
ITERCOMP_INLINE long itercomp_floor(long a_, long b_) { return (a_ < 0 ? a_ - b_ + 1 : a_) / b_; }
typedef struct __attribute__((packed, aligned(2), may_alias)) { unsigned both_; } itercomp_pair;
/* A product that leaves room for sums of such products; otherwise it clears *fits_. */
ITERCOMP_INLINE long itercomp_times(long a_, long b_, int *fits_)
{
    long product_;
#if defined __clang__ && defined __thumb__ && !defined __thumb2__
    /* It would call a library for the product's high half, so the factors are bounded instead. */
    const unsigned long x_ = a_ < 0 ? -(unsigned long)a_ : (unsigned long)a_;
    const unsigned long y_ = b_ < 0 ? -(unsigned long)b_ : (unsigned long)b_;
    const unsigned long low_ = x_ < y_ ? x_ : y_, high_ = x_ < y_ ? y_ : x_;
    const int overflows_ = low_ >> 13 || low_ * (high_ >> 13) >> 13;
    product_ = (long)((unsigned long)a_ * (unsigned long)b_);
#else
    const int overflows_ = __builtin_mul_overflow(a_, b_, &product_);
#endif
    if (!overflows_ && product_ <= __LONG_MAX__ / 64 && product_ >= -(__LONG_MAX__ / 64))
        return product_;
    *fits_ = 0;
    return 0;
}
/* Whether bytes a_first_..a_end_ of a_ and b_first_..b_end_ of b_ are apart. */
ITERCOMP_INLINE int itercomp_apart(const void *a_, long a_first_, long a_end_,
                                   const void *b_, long b_first_, long b_end_)
{
    const unsigned long gap_ = ((unsigned long)b_ + (unsigned long)b_first_) -
                               ((unsigned long)a_ + (unsigned long)a_first_);
    return gap_ >= (unsigned long)(a_end_ - a_first_) && -gap_ >= (unsigned long)(b_end_ - b_first_);
}
#endif
