/* Keeps a replay from reaching anything outside its process.

   A fork shares its parent's open files and shared memory, so it first gets its own. A seccomp
   filter then stops it at any system call that is not known to be harmless. */
#include "runtime.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A C library need not come with the kernel's headers, which have these. */
#if defined __x86_64__ && !defined __ILP32__
#define ARCHITECTURE 0xc000003e
#elif defined __aarch64__ && defined __AARCH64EL__
#define ARCHITECTURE 0xc00000b7
#elif defined __riscv && __riscv_xlen == 64
#define ARCHITECTURE 0xc00000f3
#endif
enum { LOAD = 0x20, JUMP_IF_EQUAL = 0x15, RETURN = 0x06, FILTER_MODE = 2 };
enum { NUMBER_AT = 0, ARCHITECTURE_AT = 4, FIRST_ARGUMENT_AT = 16, THIRD_ARGUMENT_AT = 32 };
enum { ALLOW = 0x7fff0000, TRAP = 0x00030000, SKIP = 0x00050000 };

struct instruction {
    uint16_t code;
    uint8_t if_true, if_false;
    uint32_t operand;
};

struct directory_entry {
    uint64_t inode, next;
    unsigned short size;
    unsigned char type;
    char name[];
};

enum { MOST_READABLE = 64, MOST_COPIED = 256 << 20 };

static struct replay *const replay = &itercomp_state.replay;
/* Every replay of a call gives these the same values, so they need not be in the state. */
static int readable[MOST_READABLE], readables, has_shared_memory;

/* A file that is only read is opened again, to have a position of its own. */
static int own_file(int file)
{
    struct stat status;
    const int is_input = (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY;
    if (!is_input || fstat(file, &status) || !S_ISREG(status.st_mode) || readables == MOST_READABLE)
        return -1;
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    const int again = open(path, O_RDONLY);
    if (again >= 0) {
        lseek(again, lseek(file, 0, SEEK_CUR), SEEK_SET);
        readable[readables++] = file;
    }
    return again;
}

/* What is written to any other is thrown away. */
static int replace_files(void)
{
    const int folder = open("/proc/self/fd", O_RDONLY), nothing = open("/dev/null", O_WRONLY);
    char *const entries = itercomp_state.lines;
    long size = -1;
    while (nothing >= 0 && (size = syscall(SYS_getdents64, folder, entries, 4096)) > 0) {
        for (char *at = entries; at < entries + size; at += ((struct directory_entry *)at)->size) {
            const char *name = ((struct directory_entry *)at)->name;
            const int file = atoi(name);
            if (*name == '.' || file == folder || file == nothing)
                continue;
            const int own = own_file(file);
            if (dup2(own < 0 ? nothing : own, file) < 0)
                return 0;
            if (own >= 0)
                close(own);
        }
    }
    close(folder);
    close(nothing);
    return size == 0;
}

static int starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static int make_private(const struct mapping *mapping)
{
    void *const start = (void *)mapping->range.start;
    const size_t size = mapping->range.end - mapping->range.start;
    const char *path = mapping->path;
    if (mapping->permissions[3] != 's' || mapping->range.start == replay->shared.start
        || start == itercomp_state.results)
        return 1;
    /* Even to read a device may change it. */
    if (*path != '/' || starts_with(path, "/sys/")
        || (starts_with(path, "/dev/") && !starts_with(path, "/dev/zero") && !starts_with(path, "/dev/shm/")))
        return !mprotect(start, size, PROT_NONE) && (has_shared_memory = 1);
    if (mapping->permissions[1] != 'w')
        return has_shared_memory = 1;
    if (size > MOST_COPIED)
        return 0;
    void *const copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        return 0;
    memcpy(copy, start, size);
    return mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start) == start;
}

int itercomp_detach(void)
{
    if (!replace_files())
        return 0;
    const int access = replay->is_scout ? O_WRONLY | O_CREAT | O_TRUNC : O_RDONLY;
    replay->maps = open("/proc/self/maps", O_RDONLY);
    replay->pagemap = open("/proc/self/pagemap", O_RDONLY);
    replay->dump = replay->capture->is_tolerant ? open(itercomp_state.dump_path, access, 0600) : -1;
    return replay->maps >= 0 && replay->pagemap >= 0 && itercomp_each_mapping(make_private);
}

#ifdef ARCHITECTURE
static struct instruction *allow_if(struct instruction *next, uint32_t value)
{
    *next++ = (struct instruction){JUMP_IF_EQUAL, 0, 1, value};
    *next++ = (struct instruction){RETURN, 0, 0, ALLOW};
    return next;
}

int itercomp_confine(void)
{
    static const int harmless[] = {
        SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek,
        SYS_fstat, SYS_newfstatat, SYS_clock_gettime, SYS_gettimeofday, SYS_getrusage, SYS_times,
        SYS_setitimer, SYS_rt_sigreturn, SYS_futex, SYS_sched_yield,
    };
    struct instruction filter[256], *next = filter;
    *next++ = (struct instruction){LOAD, 0, 0, ARCHITECTURE_AT};
    *next++ = (struct instruction){JUMP_IF_EQUAL, 1, 0, ARCHITECTURE};
    *next++ = (struct instruction){RETURN, 0, 0, TRAP};
    *next++ = (struct instruction){LOAD, 0, 0, NUMBER_AT};
    for (size_t at = 0; at < sizeof harmless / sizeof *harmless; at++)
        next = allow_if(next, harmless[at]);
    /* Huge pages would count as written, and a replay is timed without its page faults anyway. */
    *next++ = (struct instruction){JUMP_IF_EQUAL, 0, 4, SYS_madvise};
    *next++ = (struct instruction){LOAD, 0, 0, THIRD_ARGUMENT_AT};
    *next++ = (struct instruction){JUMP_IF_EQUAL, 0, 1, MADV_HUGEPAGE};
    *next++ = (struct instruction){RETURN, 0, 0, SKIP};
    *next++ = (struct instruction){LOAD, 0, 0, NUMBER_AT};
    if (!has_shared_memory) /* which these could make writable, or empty */
        next = allow_if(allow_if(next, SYS_mprotect), SYS_madvise);
    /* A thread blocks all signals as it ends, and a replay needs them to report. */
    *next++ = (struct instruction){JUMP_IF_EQUAL, 0, 1, SYS_rt_sigprocmask};
    *next++ = (struct instruction){RETURN, 0, 0, SKIP};
    /* Where the program ends within the calls that are timed, the replay must still report. */
    *next++ = (struct instruction){JUMP_IF_EQUAL, 0, 4, SYS_exit_group};
    *next++ = (struct instruction){LOAD, 0, 0, FIRST_ARGUMENT_AT};
    next = allow_if(next, HAS_REPORTED);
    *next++ = (struct instruction){RETURN, 0, 0, TRAP};
    /* To read a pipe or a terminal would take input from the program. */
    *next++ = (struct instruction){JUMP_IF_EQUAL, 2, 0, SYS_read};
    *next++ = (struct instruction){JUMP_IF_EQUAL, 1, 0, SYS_pread64};
    *next++ = (struct instruction){RETURN, 0, 0, TRAP};
    *next++ = (struct instruction){LOAD, 0, 0, FIRST_ARGUMENT_AT};
    next = allow_if(allow_if(allow_if(next, replay->maps), replay->pagemap), replay->dump);
    for (int at = 0; at < readables; at++)
        next = allow_if(next, readable[at]);
    *next++ = (struct instruction){RETURN, 0, 0, TRAP};
    const struct {
        unsigned short length;
        const struct instruction *filter;
    } program = {(unsigned short)(next - filter), filter};
    return !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !prctl(PR_SET_SECCOMP, FILTER_MODE, &program);
}
#else
int itercomp_confine(void)
{
    return 0;
}
#endif
