/* Counts the calls of a few functions of an x86-64 program that is not built again.

   Each function's first instructions become a jump to a stub. The stub notes the call, runs those
   instructions, and jumps back. $ITERCOMP_EXCHANGE/sites is mapped, and holds both the plan and the
   counts; sampling_calls.py writes and reads it. This file must use no vector register. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define KEPT 256
#define REGISTERS 6
#define PAGE 4096ul

struct site {
    uint64_t is_patched, calls;
    int64_t arguments[KEPT][REGISTERS]; /* of calls that are chosen evenly from all */
    uint64_t device, inode;             /* of the module */
    uint64_t patch;                     /* where the jump goes: after an endbr64, if there is one */
    /* A 32-bit distance at `at` in the code, from `from` in the code to `to` in the module. */
    struct { uint64_t at, from, to; } distances[8];
    unsigned char code[128];
};

static struct site *sites;
static size_t count;

static void note(struct site *site, const int64_t *registers)
{
    uint64_t before = __atomic_fetch_add(&site->calls, 1, __ATOMIC_RELAXED), slot = before;
    if (before >= KEPT) { /* reservoir sampling */
        uint64_t random = before * 0x9e3779b97f4a7c15;
        random = (random ^ random >> 31) * 0xbf58476d1ce4e5b9;
        slot = (unsigned __int128)random * (before + 1) >> 64;
    }
    for (int i = 0; slot < KEPT && i < REGISTERS; i++)
        ((volatile int64_t *)site->arguments[slot])[i] = registers[i];
}

static unsigned char *put(unsigned char *at, const void *bytes, size_t size)
{
    return (unsigned char *)memcpy(at, bytes, size) + size;
}

/* Within reach of a 32-bit distance. */
static unsigned char *page_near(uintptr_t address)
{
    for (intptr_t step = 1 << 20; step < 1 << 30; step = step > 0 ? -step : (1 << 20) - step) {
        void *wanted = (void *)((address - step) & -PAGE);
        void *page = mmap(wanted, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (page == wanted)
            return page;
        if (page != MAP_FAILED)
            munmap(page, PAGE);
    }
    return 0;
}

static void patch(struct site *site, uintptr_t bias)
{
    /* A caller in the same file may keep values in any register that the function leaves alone. */
    static const char save[] = "\x50\x41\x52\x41\x53\x41\x51\x41\x50\x51\x52\x56\x57\x48\x89\xe6";
    static const char restore[] = "\xff\xd0\x5f\x5e\x5a\x59\x41\x58\x41\x59\x41\x5b\x41\x5a\x58";
    unsigned char *entry = (unsigned char *)(bias + site->patch);
    unsigned char *stub = page_near((uintptr_t)entry);
    void (*noting)(struct site *, const int64_t *) = note;
    if (!stub)
        return;
    unsigned char *code = put(stub, save, sizeof save - 1); /* push ...; mov %rsp, %rsi */
    code = put(put(code, "\x48\xbf", 2), &site, 8);         /* mov $site, %rdi */
    code = put(put(code, "\x48\xb8", 2), &noting, 8);       /* mov $note, %rax */
    code = put(code, restore, sizeof restore - 1);          /* call *%rax; pop ... */
    put(code, site->code, sizeof site->code);
    for (int i = 0; i < 8 && site->distances[i].at; i++) {
        intptr_t far = bias + site->distances[i].to - (uintptr_t)(code + site->distances[i].from);
        int32_t distance = far;
        if (distance != far)
            return;
        put(code + site->distances[i].at, &distance, 4);
    }
    void *page = (void *)((uintptr_t)entry & -PAGE);
    size_t size = entry + 5 - (unsigned char *)page;
    if (mprotect(stub, PAGE, PROT_READ | PROT_EXEC)
        || mprotect(page, size, PROT_READ | PROT_WRITE | PROT_EXEC))
        return;
    int32_t distance = stub - (entry + 5);
    put(put(entry, "\xe9", 1), &distance, 4);
    mprotect(page, size, PROT_READ | PROT_EXEC);
    site->is_patched = 1;
}

static int patch_module(struct dl_phdr_info *module, size_t size, void *unused)
{
    struct stat file;
    if (!stat(*module->dlpi_name ? module->dlpi_name : "/proc/self/exe", &file))
        for (size_t i = 0; i < count; i++)
            if (sites[i].device == file.st_dev && sites[i].inode == file.st_ino)
                patch(&sites[i], module->dlpi_addr);
    return 0;
}

__attribute__((constructor)) static void start(void)
{
    char path[4096];
    struct stat status;
    snprintf(path, sizeof path, "%s/sites", getenv("ITERCOMP_EXCHANGE") ?: "");
    int file = open(path, O_RDWR);
    if (file < 0)
        return;
    if (!fstat(file, &status)) {
        sites = mmap(0, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        count = sites == MAP_FAILED ? 0 : status.st_size / sizeof *sites;
    }
    close(file);
    dl_iterate_phdr(patch_module, 0);
}
