/* Finds the pages that a replay has written, and compares them with the reference's.

   After a fork each page is shared with the parent until it is written. /proc/self/pagemap says
   which a process has to itself. */
#include "runtime.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IS_PRESENT(entry) ((entry) >> 63)
#define IS_SWAPPED(entry) ((entry) >> 62 & 1)
#define IS_OF_A_FILE(entry) ((entry) >> 61 & 1)
#define IS_EXCLUSIVE(entry) ((entry) >> 56 & 1)
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MOST_TOUCHED = 1 << 16, LONGEST_CODE = 16 << 20, RSEQ_SIZE = 32 };
static const uint64_t LARGEST_MAPPING = (uint64_t)64 << 30;

/* The kernel writes the number of the CPU there. */
extern const ptrdiff_t __rseq_offset __attribute__((weak));

static struct state *const state = &itercomp_state;
static struct replay *const replay = &itercomp_state.replay;

int itercomp_each_mapping(int (*visit)(const struct mapping *))
{
    char *const lines = state->lines;
    size_t held = 0;
    ssize_t got;
    lseek(replay->maps, 0, SEEK_SET);
    while ((got = read(replay->maps, lines + held, sizeof state->lines - held)) > 0) {
        char *line = lines, *end, *const last = lines + held + got;
        for (; (end = memchr(line, '\n', last - line)); line = end + 1) {
            struct mapping mapping;
            char *at;
            *end = 0;
            mapping.range.start = strtoull(line, &at, 16);
            mapping.range.end = strtoull(at + 1, &at, 16);
            memcpy(mapping.permissions, at + 1, 4);
            mapping.path = at + strcspn(at, "/[");
            if (!visit(&mapping))
                return 0;
        }
        memmove(lines, line, held = last - line);
    }
    return got == 0;
}

static int each_page(struct range range, int (*visit)(uintptr_t address, uint64_t entry))
{
    if (range.end - range.start > LARGEST_MAPPING)
        return 0;
    for (uintptr_t address = range.start; address < range.end;) {
        size_t count = (range.end - address) / state->page_size;
        count = count < COUNT(state->entries) ? count : COUNT(state->entries);
        const off_t offset = (off_t)(address / state->page_size * 8);
        if (pread(replay->pagemap, state->entries, count * 8, offset) != (ssize_t)(count * 8))
            return 0;
        for (size_t at = 0; at < count; at++, address += state->page_size)
            if (!visit(address, state->entries[at]))
                return 0;
    }
    return 1;
}

static int is_written(uint64_t entry)
{
    return IS_SWAPPED(entry) || (IS_PRESENT(entry) && IS_EXCLUSIVE(entry) && !IS_OF_A_FILE(entry));
}

static int add(struct pages *pages, uintptr_t address, uint64_t hash)
{
    if (pages->count == replay->most_pages)
        return 0;
    pages->page[pages->count++] = (struct page){address, hash};
    return 1;
}

static int blank(void *copy, uintptr_t address, uintptr_t start, uintptr_t end)
{
    start = start > address ? start : address;
    end = end < address + state->page_size ? end : address + state->page_size;
    if (start < end)
        memset((char *)copy + (start - address), 0, end - start);
    return start < end;
}

static uintptr_t thread_pointer(void)
{
    uintptr_t pointer = 0;
#if defined __x86_64__
    __asm__("mov %%fs:0, %0" : "=r"(pointer));
#elif defined __aarch64__
    __asm__("mrs %0, tpidr_el0" : "=r"(pointer));
#elif defined __riscv
    __asm__("mv %0, tp" : "=r"(pointer));
#endif
    return pointer;
}

/* Clears what is ours in the copy of a page. True if some of it is a variant's buffers. */
static int blank_our_memory(void *copy, uintptr_t address)
{
    int is_pool = 0;
    blank(copy, address, (uintptr_t)state, (uintptr_t)(state + 1));
    blank(copy, address, (uintptr_t)itercomp_sites, (uintptr_t)(itercomp_sites + MOST_SITES));
    if (replay->frame - address < state->page_size)
        blank(copy, address, address, replay->frame);
    if (&__rseq_offset) {
        const uintptr_t rseq = thread_pointer() + __rseq_offset;
        blank(copy, address, rseq, rseq + RSEQ_SIZE);
    }
    for (const struct range *pool = state->pools; pool->end; pool++)
        is_pool |= blank(copy, address, pool->start, pool->end);
    return is_pool;
}

static uint64_t hash_of(const uint64_t *words)
{
    uint64_t lanes[4] = {1, 2, 3, 4}, hash = 0;
    for (size_t at = 0; at < state->page_size / 8; at += 4)
        for (size_t lane = 0; lane < 4; lane++) {
            const uint64_t mixed = (lanes[lane] ^ words[at + lane]) * 0x9e3779b97f4a7c15u;
            lanes[lane] = mixed ^ mixed >> 29;
        }
    for (size_t lane = 0; lane < 4; lane++)
        hash = (hash ^ lanes[lane]) * 0xff51afd7ed558ccdu + (hash >> 31);
    return hash;
}

static int by_address(const void *one, const void *other)
{
    const uintptr_t a = ((const struct page *)one)->address, b = ((const struct page *)other)->address;
    return (a > b) - (a < b);
}

/* Where rounding may differ, a page that is close to the reference's takes its hash. */
static uint64_t excused(struct page own, const uint64_t *copy)
{
    const struct pages *all = replay->expected;
    const struct page *page = bsearch(&own, all->page, all->count, sizeof own, by_address);
    const ssize_t size = (ssize_t)state->page_size;
    if (!page || page->hash == own.hash
        || pread(replay->dump, state->pages[1], size, (page - all->page) * size) != size)
        return own.hash;
    return itercomp_are_close(copy, state->pages[1], size) ? page->hash : own.hash;
}

static int hash_page(uintptr_t address, uint64_t entry)
{
    uint64_t *const copy = state->pages[0];
    struct range *const pools = &replay->report->pools;
    if (!is_written(entry))
        return 1;
    memmove(copy, (void *)address, state->page_size);
    if (blank_our_memory(copy, address))
        *pools = (struct range){pools->end ? pools->start : address, address + state->page_size};
    struct page page = {address, hash_of(copy)};
    if (replay->dump >= 0 && !replay->is_scout)
        page.hash = excused(page, copy);
    else if (replay->dump >= 0 && write(replay->dump, copy, state->page_size) < 0)
        return 0;
    return add(replay->is_scout ? replay->expected : replay->written, address, page.hash);
}

static int hash_mapping(const struct mapping *mapping)
{
    struct range range = mapping->range;
    if (mapping->permissions[1] != 'w' || mapping->permissions[3] != 'p')
        return 1;
    if (range.start <= replay->frame && replay->frame < range.end)
        range.start = replay->frame - replay->frame % state->page_size;
    return each_page(range, hash_page);
}

int itercomp_hash_written(struct pages *pages)
{
    pages->count = 0;
    /* The scout has written at least our own state. Where no page says so, pagemap is made up. */
    return itercomp_each_mapping(hash_mapping) && pages->count;
}

/* The hash that a page had when the call started. */
static uint64_t hash_before(int memory, uintptr_t address)
{
    uint64_t *const copy = state->pages[0];
    if (pread(memory, copy, state->page_size, (off_t)address) != (ssize_t)state->page_size)
        memset(copy, 0, state->page_size); /* the call has mapped it */
    blank_our_memory(copy, address);
    return hash_of(copy);
}

int itercomp_pages_agree(void)
{
    const struct page *own = replay->written->page, *other = replay->expected->page;
    const struct page *const own_end = own + replay->written->count;
    const struct page *const other_end = other + replay->expected->count;
    const int memory = open("/proc/self/mem", O_RDONLY);
    int agree = 1;
    while (agree && (own < own_end || other < other_end)) {
        const int order = own == own_end ? 1 : other == other_end ? -1 : by_address(own, other);
        const struct page *const one = order <= 0 ? own++ : other++;
        agree = one->hash == (order ? hash_before(memory, one->address) : other++->hash);
    }
    close(memory);
    return agree;
}

static int list_page(uintptr_t address, uint64_t entry)
{
    if (is_written(entry))
        return add(replay->dirty, address, 0);
    const int is_wanted = IS_OF_A_FILE(entry) || replay->resident->count < MOST_TOUCHED;
    return !IS_PRESENT(entry) || !is_wanted || add(replay->resident, address, 0);
}

static int list_mapping(const struct mapping *mapping)
{
    const int is_ours = mapping->range.start == replay->shared.start;
    if (mapping->permissions[0] != 'r' || is_ours || !strncmp(mapping->path, "[v", 2))
        return 1;
    return each_page(mapping->range, list_page);
}

void itercomp_list_used(void)
{
    itercomp_each_mapping(list_mapping);
}

static void touch(uintptr_t address, int writes)
{
    volatile char *const byte = (volatile char *)address;
    const char value = *byte;
    if (writes)
        *byte = value;
}

/* Of the pages that the scout used, those that this mapping holds now. */
static void touch_listed(const struct pages *pages, struct range range, int writes)
{
    size_t low = 0, high = pages->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (pages->page[middle].address < range.start)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < pages->count && pages->page[low].address < range.end; low++)
        touch(pages->page[low].address, writes);
}

static int touch_mapping(const struct mapping *mapping)
{
    const struct range range = mapping->range, pools = replay->pools;
    const int writes = mapping->permissions[1] == 'w' && mapping->permissions[3] == 'p';
    if (mapping->permissions[0] != 'r')
        return 1;
    touch_listed(replay->resident, range, 0);
    touch_listed(replay->dirty, range, writes);
    /* A variant has code and buffers that the scout did not use. */
    const int is_code = mapping->permissions[2] == 'x' && *mapping->path == '/';
    if (is_code && range.end - range.start <= LONGEST_CODE && !strstr(mapping->path, ".so."))
        for (uintptr_t address = range.start; address < range.end; address += state->page_size)
            touch(address, 0);
    if (writes && range.start <= pools.start && pools.end <= range.end && pools.end - pools.start < LONGEST_CODE)
        for (uintptr_t address = pools.start; address < pools.end; address += state->page_size)
            touch(address, 1);
    return 1;
}

/* A fork's first use of each page is a fault, which the program itself does not pay for. */
void itercomp_touch_used(void)
{
    itercomp_each_mapping(touch_mapping);
}
