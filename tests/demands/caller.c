/* Calls `f` as the demanding callers do, and prints what the test asks about. */
#define _GNU_SOURCE
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { N = 75, THREADS = 12, STACK = 1 << 18, PAGE = 4096, PAINT = 0x5a };
typedef struct { float c[N * N]; } Matrix;

void f(int n, float *c, const float *a, const float *b);
void *__real_malloc(size_t size);

static float a[N * N], b[N * N];
static Matrix expected;
static int allocations, wrong;
int first_ran, second_ran; /* counted by the test's splice */

void *__wrap_malloc(size_t size)
{
    allocations++;
    return __real_malloc(size);
}

static void check(Matrix *result, const float *left)
{
    f(N, result->c, left, b);
    for (int i = 0; i < N * N; i++)
        if (result->c[i] != expected.c[i])
            __atomic_store_n(&wrong, 1, __ATOMIC_RELAXED);
}

static void *multiply(void *result)
{
    f(N, result, a, b);
    return NULL;
}

static void *rest(void *unused) { return unused; }

static long stack_used_by(void *(*work)(void *))
{
    static Matrix result;
    char *stack = mmap(NULL, STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pthread_attr_t attributes;
    pthread_t thread;
    long untouched = 0;
    memset(stack, PAINT, STACK);
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, STACK);
    pthread_create(&thread, &attributes, work, &result);
    pthread_join(thread, NULL);
    while (stack[untouched] == PAINT)
        untouched++;
    return STACK - untouched;
}

static void *repeat(void *result)
{
    for (int round = 0; round < 50; round++)
        check(memset(result, 0, sizeof(Matrix)), a);
    return NULL;
}

static void in_threads(void)
{
    static Matrix results[THREADS];
    pthread_t threads[THREADS];
    for (int t = 0; t < THREADS; t++)
        pthread_create(&threads[t], NULL, repeat, &results[t]);
    for (int t = 0; t < THREADS; t++)
        pthread_join(threads[t], NULL);
}

/* Reading `locked` faults, so the handler runs in the middle of a call. */
static float *locked;
static sigjmp_buf escape;

static void reenter(int number)
{
    static Matrix inner;
    static float negated[N * N], zero[N * N];
    (void)number;
    check(&inner, a);
    f(N, zero, a, negated); /* a shared buffer would now hold other values */
    mprotect(locked, sizeof a, PROT_READ);
}

static void leave(int number) { siglongjmp(escape, number); }

static void interrupted(void (*handler)(int), int rounds)
{
    static Matrix outer;
    locked = mmap(NULL, sizeof a, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(locked, a, sizeof a);
    signal(SIGSEGV, handler);
    for (volatile int left = rounds; left-- > 0;) {
        mprotect((char *)locked + PAGE, PAGE, left || rounds == 1 ? PROT_NONE : PROT_READ);
        if (!sigsetjmp(escape, 1))
            check(memset(&outer, 0, sizeof outer), locked);
    }
}

int main(int count, char **words)
{
    for (int i = 0; i < N * N; i++)
        a[i] = i % 7, b[i] = i % 5;
    for (int i = 0; i < N * N; i++)
        for (int k = 0; k < N; k++)
            expected.c[i] += a[i / N * N + k] * b[k * N + i % N];
    long stack = 0;
    if (count > 1 && !strcmp(words[1], "threads"))
        in_threads();
    else if (count > 1 && !strcmp(words[1], "signal"))
        interrupted(reenter, 1);
    else if (count > 1 && !strcmp(words[1], "longjmp"))
        interrupted(leave, 100);
    else
        stack = stack_used_by(multiply) - stack_used_by(rest);
    printf("wrong=%d allocations=%d stack=%ld first=%d second=%d\n", wrong, allocations, stack,
           first_ran, second_ran);
}
