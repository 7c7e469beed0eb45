#ifndef ITERCOMP_ROW_POINTERS
#define ITERCOMP_ROW_POINTERS
typedef void *itercomp_any_row __attribute__((may_alias));
/* Each entry of a table has entry_ bytes, and starts with its pointer. */
ITERCOMP_INLINE void *itercomp_row(const void *table_, long entry_, long row_)
{
    return *(const itercomp_any_row *)(const void *)((const char *)table_ + row_ * entry_);
}
/* In elements of size_ bytes. It is -1 unless rows first_ to last_ are evenly spaced, upwards. */
ITERCOMP_INLINE long itercomp_pitch(const void *table_, long entry_, long first_, long last_, long size_)
{
    unsigned long at_, step_;
    if (first_ >= last_) return first_ == last_ ? 0 : -1;
    at_ = (unsigned long)itercomp_row(table_, entry_, first_);
    step_ = (unsigned long)itercomp_row(table_, entry_, first_ + 1) - at_;
    if (step_ > __LONG_MAX__ || step_ % (unsigned long)size_) return -1;
    while (first_ < last_)
        if ((unsigned long)itercomp_row(table_, entry_, ++first_) != (at_ += step_)) return -1;
    return (long)step_ / size_;
}
/* Where row 0 would be, if rows are pitch_ bytes apart. */
ITERCOMP_INLINE void *itercomp_origin(const void *table_, long entry_, long row_, long pitch_)
{
    const unsigned long at_ = (unsigned long)itercomp_row(table_, entry_, row_);
    return (void *)(at_ - (unsigned long)row_ * (unsigned long)pitch_);
}
/* Whether rows of a_width_ bytes from a_first_ on, and those of b_, take turns within pitch_. */
ITERCOMP_INLINE int itercomp_take_turns(const void *a_, long a_first_, long a_width_,
                                        const void *b_, long b_first_, long b_width_, long pitch_)
{
    long gap_ = (long)(((unsigned long)b_ + (unsigned long)b_first_) -
                       ((unsigned long)a_ + (unsigned long)a_first_));
    if (pitch_ <= 0) return 0;
    gap_ %= pitch_;
    gap_ += gap_ < 0 ? pitch_ : 0;
    return gap_ >= a_width_ && pitch_ - gap_ >= b_width_;
}
#endif
