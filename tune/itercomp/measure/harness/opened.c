/* Logs the files that a driven program reads and the libraries that it loads, for the cache key.
 *
 * A program's own definition of `fopen` serves its shared libraries too, so this sees C++ streams
 * and Fortran units. A record of ITERCOMP_LOG is a folder and a path, each ended by a zero byte.
 * Child processes get this file as the shared library ITERCOMP_PRELOADED.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

/* The tuner defines the two macros as these, so that this file compiles alike in every folder. */
extern const char itercomp_log_path[], itercomp_preloaded_path[];

static struct timespec started;

static unsigned long long hashed(unsigned long long hash, const char *text)
{
    do
        hash = (hash ^ (unsigned char)*text) * 1099511628211u;
    while (*text++);
    return hash;
}

/* A file that is opened in timed code is logged once. */
static int is_new(const char *base, const char *path)
{
    static unsigned long long seen[1024];
    const unsigned long long hash = hashed(hashed(14695981039346656037u, base), path);
    return __atomic_exchange_n(&seen[hash % 1024], hash, __ATOMIC_RELAXED) != hash;
}

static int was_made_by_this_run(int folder, const char *path)
{
    struct stat status;
    if (!started.tv_sec || fstatat(folder, path, &status, 0) || S_ISDIR(status.st_mode))
        return 0;
    if (status.st_ctim.tv_sec != started.tv_sec)
        return status.st_ctim.tv_sec > started.tv_sec && status.st_ctim.tv_sec <= time(0) + 1;
    return status.st_ctim.tv_nsec >= started.tv_nsec;
}

static void note(int folder, const char *path)
{
    if (!path || !*path)
        return;
    const int error = errno;
    char link[40], base[PATH_MAX] = "";
    if (*path != '/' && folder == AT_FDCWD)
        getcwd(base, sizeof base);
    else if (*path != '/') {
        snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
        readlink(link, base, sizeof base - 1);
    }
    if (is_new(base, path) && !was_made_by_this_run(folder, path)) {
        struct iovec record[] = {{base, strlen(base) + 1}, {(char *)path, strlen(path) + 1}};
        const int log =
            syscall(SYS_openat, AT_FDCWD, ITERCOMP_LOG, O_WRONLY | O_APPEND | O_CREAT, 0600);
        syscall(SYS_writev, log, record, 2);
        syscall(SYS_close, log);
    }
    errno = error;
}

static int note_library(struct dl_phdr_info *library, size_t size, void *unused)
{
    if (library->dlpi_name && strchr(library->dlpi_name, '/'))
        note(AT_FDCWD, library->dlpi_name);
    return 0;
}

__attribute__((destructor)) static void note_libraries(void) { dl_iterate_phdr(note_library, 0); }

#ifdef ITERCOMP_PRELOADED
static void preload_in_children(void)
{
    /* It goes by its descriptor, since LD_PRELOAD cannot hold a path with a space. */
    const int library = syscall(SYS_openat, AT_FDCWD, ITERCOMP_PRELOADED, O_RDONLY | O_CLOEXEC);
    if (library < 0)
        return;
    const char *others = getenv("LD_PRELOAD");
    char text[PATH_MAX];
    snprintf(text, sizeof text, "%s /proc/%d/fd/%d", others ? others : "", getpid(), library);
    setenv("LD_PRELOAD", text, 1);
    snprintf(text, sizeof text, "%lld %ld", (long long)started.tv_sec, (long)started.tv_nsec);
    setenv("ITERCOMP_STARTED", text, 1);
}
#endif

__attribute__((constructor(101))) static void start(void)
{
#ifdef ITERCOMP_IN_CHILD
    char *since = getenv("ITERCOMP_STARTED"), program[PATH_MAX] = "";
    if (since) {
        started.tv_sec = strtoll(since, &since, 10);
        started.tv_nsec = strtol(since, 0, 10);
    }
    readlink("/proc/self/exe", program, sizeof program - 1);
    note(AT_FDCWD, program);
    note_libraries();
#else
    note_libraries();
    clock_gettime(CLOCK_REALTIME_COARSE, &started); /* the clock that dates files */
#endif
#ifdef ITERCOMP_PRELOADED
    preload_in_children();
#endif
}

/* The folder in which a pattern's first wildcard is matched. */
static void note_pattern(const char *pattern)
{
    size_t length = strcspn(pattern, "*?[{");
    while (length && pattern[length - 1] != '/')
        length--;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)length, pattern);
    note(AT_FDCWD, folder);
}

static int creates(int flags) { return (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE; }
static int reads(int flags) { return (flags & O_ACCMODE) != O_WRONLY && !(flags & O_TRUNC); }

/* Weak, so that the project's own stand-in wins. The label keeps clear of the headers' macros. */
#ifdef ITERCOMP_WRAPPED /* by the linker: measure/file_logger.py has the same names */
#define INTERPOSE(type, name, parameters, before, ...)                                             \
    type __real_##name parameters;                                                                 \
    __attribute__((weak)) type __wrap_##name parameters                                            \
    {                                                                                              \
        before;                                                                                    \
        return __real_##name(__VA_ARGS__);                                                         \
    }
#else
#define INTERPOSE(type, name, parameters, before, ...)                                             \
    __attribute__((weak)) type itercomp_##name parameters __asm__(#name);                          \
    type itercomp_##name parameters                                                                \
    {                                                                                              \
        static __typeof__(itercomp_##name) *next;                                                  \
        if (!next)                                                                                 \
            next = dlsym(RTLD_NEXT, #name);                                                        \
        before;                                                                                    \
        return next(__VA_ARGS__);                                                                  \
    }
#endif

#define NOTE_STREAM note(AT_FDCWD, *mode == 'r' ? path : 0)
#define NOTE_FLAGS(folder) note(folder, reads(flags) ? path : 0)
#define NOTE_WITH_MODE(folder)                                                                     \
    va_list rest;                                                                                  \
    va_start(rest, flags);                                                                         \
    const int mode = creates(flags) ? va_arg(rest, int) : 0;                                       \
    va_end(rest);                                                                                  \
    NOTE_FLAGS(folder)

#define INTERPOSE_ALL(bits)                                                                        \
    INTERPOSE(FILE *, fopen##bits, (const char *path, const char *mode), NOTE_STREAM, path, mode)  \
    INTERPOSE(FILE *, freopen##bits, (const char *path, const char *mode, FILE *old), NOTE_STREAM, \
              path, mode, old)                                                                     \
    INTERPOSE(int, open##bits, (const char *path, int flags, ...), NOTE_WITH_MODE(AT_FDCWD), path, \
              flags, mode)                                                                         \
    INTERPOSE(int, openat##bits, (int at, const char *path, int flags, ...), NOTE_WITH_MODE(at),   \
              at, path, flags, mode)                                                               \
    INTERPOSE(int, __open##bits##_2, (const char *path, int flags), NOTE_FLAGS(AT_FDCWD), path,    \
              flags)                                                                               \
    INTERPOSE(int, __openat##bits##_2, (int at, const char *path, int flags), NOTE_FLAGS(at), at,  \
              path, flags)                                                                         \
    INTERPOSE(int, scandir##bits, (const char *path, void *list, void *keep, void *order),         \
              note(AT_FDCWD, path), path, list, keep, order)                                       \
    INTERPOSE(int, glob##bits, (const char *pattern, int flags, void *on_error, void *found),      \
              note_pattern(pattern), pattern, flags, on_error, found)

INTERPOSE_ALL()
INTERPOSE_ALL(64)
INTERPOSE(void *, opendir, (const char *path), note(AT_FDCWD, path), path)
