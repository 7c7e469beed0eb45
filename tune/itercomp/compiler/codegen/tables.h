#ifndef ITERCOMP_FRESH
/* The state of a table's copy: these bits, and above them a count of the writers that are running.
   Nothing waits. A call that finds a writer running, or the copy being made, runs the original. */
#define ITERCOMP_FRESH 1u
#define ITERCOMP_FILLING 2u
#define ITERCOMP_STALE 4u
#define ITERCOMP_WRITER 8u
#define ITERCOMP_STATE static __inline__ __attribute__((__no_instrument_function__))
ITERCOMP_STATE unsigned *itercomp_open_table(unsigned *state_)
{
    __atomic_fetch_add(state_, ITERCOMP_WRITER, __ATOMIC_ACQUIRE);
    return state_;
}
ITERCOMP_STATE void itercomp_close_table(unsigned **state_)
{
    __atomic_fetch_or(*state_, ITERCOMP_STALE, __ATOMIC_RELEASE);
    __atomic_fetch_sub(*state_, ITERCOMP_WRITER, __ATOMIC_RELEASE);
}
ITERCOMP_STATE int itercomp_is_fresh(unsigned *state_)
{
    return __atomic_load_n(state_, __ATOMIC_ACQUIRE) == ITERCOMP_FRESH;
}
ITERCOMP_STATE int itercomp_begin_fill(unsigned *state_)
{
    unsigned idle_ = __atomic_load_n(state_, __ATOMIC_RELAXED) & (ITERCOMP_FRESH | ITERCOMP_STALE);
    return idle_ != ITERCOMP_FRESH &&
           __atomic_compare_exchange_n(state_, &idle_, ITERCOMP_FILLING, 0, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}
/* A writer that has come in the meantime leaves it stale. */
ITERCOMP_STATE void itercomp_end_fill(unsigned *state_)
{
    __atomic_fetch_xor(state_, ITERCOMP_FILLING | ITERCOMP_FRESH, __ATOMIC_RELEASE);
}
#endif
