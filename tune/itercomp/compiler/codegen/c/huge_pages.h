#ifndef ITERCOMP_HUGE_PAGE
#define ITERCOMP_HUGE_PAGE (2UL << 20)
/* madvise(MADV_HUGEPAGE) on the huge pages that lie within elements first_..last_, if the stores
   fill a quarter of those. It is only advice, so it goes to the kernel directly and errno stays. */
ITERCOMP_INLINE void itercomp_huge_pages(const void *array_, long first_, long last_, long stores_,
                                         long size_)
{
    unsigned long start_ = (unsigned long)array_ + (unsigned long)first_ * (unsigned long)size_;
    unsigned long end_ = (unsigned long)array_ + (unsigned long)(last_ + 1) * (unsigned long)size_;
    start_ = (start_ + ITERCOMP_HUGE_PAGE - 1) & ~(ITERCOMP_HUGE_PAGE - 1);
    end_ &= ~(ITERCOMP_HUGE_PAGE - 1);
    if (first_ < last_ && start_ < end_ && (last_ - first_) / 4 < stores_) {
#ifdef __x86_64__
        long call_ = 28;
        __asm__ __volatile__("syscall" : "+a"(call_) : "D"(start_), "S"(end_ - start_), "d"(14L)
                             : "rcx", "r11");
#else
        __asm__ __volatile__("mov x0, %0\n\tmov x1, %1\n\tmov x2, 14\n\tmov x8, 233\n\tsvc 0"
                             : : "r"(start_), "r"(end_ - start_) : "x0", "x1", "x2", "x8");
#endif
    }
}
#endif
