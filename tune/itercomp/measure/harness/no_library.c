/* What a compiler may call even where there is no C library. The project's own versions win.
   The bytes are volatile, so that no loop here becomes a call to itself. */
#include <stddef.h>
#include <stdint.h>

__attribute__((weak)) void *memmove(void *to, const void *from, size_t size)
{
    const int is_upward = (uintptr_t)to < (uintptr_t)from;
    for (size_t done = 0; done < size; done++) {
        const size_t at = is_upward ? done : size - 1 - done;
        ((volatile char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

__attribute__((weak)) void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t at = 0; at < size; at++)
        ((volatile char *)to)[at] = ((const char *)from)[at];
    return to;
}

__attribute__((weak)) void *memset(void *to, int byte, size_t size)
{
    for (size_t at = 0; at < size; at++)
        ((volatile char *)to)[at] = (char)byte;
    return to;
}

__attribute__((weak)) int memcmp(const void *left, const void *right, size_t size)
{
    const volatile unsigned char *a = left, *b = right;
    for (size_t at = 0; at < size; at++)
        if (a[at] != b[at])
            return a[at] - b[at];
    return 0;
}
