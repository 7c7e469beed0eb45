#ifndef ITERCOMP_FREE
#define ITERCOMP_FREE 0
typedef __UINTPTR_TYPE__ __attribute__((may_alias)) itercomp_owner;
/* The offset of a slot that is now the caller's, or -1 if all are taken. It never waits.
   A slot starts with the address of its owner's stack frame. No two running calls share a frame,
   so a slot that bears ours was left by longjmp or cancellation, and is free. */
ITERCOMP_INLINE long itercomp_claim(char *pool_, long slots_, long pitch_, const void *frame_)
{
    const itercomp_owner caller_ = (itercomp_owner)frame_;
    /* A thread starts where it did before, so its buffers stay in its own cache. */
    const long first_ = (long)((caller_ >> 14) % 8191 * 40503 >> 8);
    long try_;
    for (try_ = first_; try_ < first_ + slots_; try_++) {
        const long offset_ = try_ % slots_ * pitch_;
        itercomp_owner *const owner_ = (itercomp_owner *)(void *)(pool_ + offset_);
        itercomp_owner found_ = __atomic_load_n(owner_, __ATOMIC_RELAXED);
        if ((found_ == ITERCOMP_FREE || found_ == caller_) &&
            __atomic_compare_exchange_n(owner_, &found_, caller_, 0, __ATOMIC_ACQUIRE,
                                        __ATOMIC_RELAXED))
            return offset_;
    }
    return -1;
}
ITERCOMP_INLINE void itercomp_release(char *slot_)
{
    __atomic_store_n((itercomp_owner *)(void *)slot_, ITERCOMP_FREE, __ATOMIC_RELEASE);
}
#endif
