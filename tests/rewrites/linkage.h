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
