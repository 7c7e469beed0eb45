/* Lets a kernel that is built as C++ join the driver, which is C. */
#ifdef __cplusplus
#define C_LINKAGE extern "C"
struct any_pointer {
    void *address;
    template <class T> operator T *() const { return static_cast<T *>(address); }
};
#define ANY(pointer) any_pointer{pointer}
#else
#define C_LINKAGE
#define ANY(pointer) pointer
#endif
C_LINKAGE void *kernel_malloc(__SIZE_TYPE__);

/* For a kernel's `caller`, which makes the data that must keep to rules, such as indices. */
#define WITH_CALLER
C_LINKAGE void *table(long bytes); /* lasts until the caller returns */
/* Each use has numbers of its own, since compilers evaluate arguments in different orders. */
C_LINKAGE long draw_at(int use, long least, long most);
#define draw(least, most) draw_at(__COUNTER__, least, most)
#define FILL(type, name, count, value) \
    for (long at = 0; at < (long)(count); at++) (name)[at] = (type)(value)
#define TABLE(type, name, count, value) \
    type *name = (type *)table((long)sizeof(type) * (count)); FILL(type, name, count, value)
/* The driver lays c over another array, one number off. Structs may only be whole structs off. */
#define STRUCTS_OFF(c, other, width) \
    ((c) + 1 == (other) ? (other) - (width) : (c) == (other) + 1 ? (other) + (width) : (c))
