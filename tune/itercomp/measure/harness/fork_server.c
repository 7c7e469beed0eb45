/* Starts each run of a program with fork(), which costs far less than loading it again.

   With ITERCOMP_FORK_SERVER set, standard input is a socket to target/fork_server.py. A request is
   one line of arguments. The reply is "STATUS LEFT": the run's status as Python spells it, and
   whether it has left processes behind. */
#define _GNU_SOURCE
#include "posix.h"

char **itercomp_forked_arguments;
size_t itercomp_stack_shift;

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The tuner starts a longer request as a new process. */
static char request[1 << 16], *words[sizeof request / 2 + 1];

static int read_request(void)
{
    size_t length = 0;
    while (!length || request[length - 1] != '\n') {
        const ssize_t got = read(STDIN_FILENO, request + length, sizeof request - length);
        if (got <= 0)
            return 0;
        length += (size_t)got;
    }
    request[length - 1] = 0;
    return 1;
}

/* A new process gets random addresses, so no layout of stack and arrays favours one program in
   every round of a race. A fork has its parent's, and is shifted instead. */
static void shift_addresses(unsigned long run)
{
    const unsigned long scattered = run * 2654435761u >> 8;
    itercomp_stack_shift = scattered % 509 * 16;
    mmap(0, (scattered % 511 + 1) * 4096, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
}

static void become_run(unsigned long run)
{
    const int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    close(nothing);
    shift_addresses(run);
    char *rest = request;
    for (char **word = words; (*word = strsep(&rest, " ")); word++) {
    }
    itercomp_forked_arguments = words;
}

/* It runs before the constructors of the user's file, so each run has its own of the threads, files
   and tables that those make. Only a run returns from here. */
__attribute__((constructor(101))) static void serve(void)
{
    if (!getenv("ITERCOMP_FORK_SERVER"))
        return;
    unsetenv("ITERCOMP_FORK_SERVER");
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* what a run leaves behind becomes our child */
    signal(SIGCHLD, SIG_DFL);
    while (read_request()) {
        static unsigned long runs;
        const pid_t run = fork();
        runs++;
        if (run == 0) {
            become_run(runs + (unsigned long)getpid());
            return;
        }
        int status;
        if (run < 0 || waitpid(run, &status, 0) < 0)
            break;
        const int has_left = waitpid(-1, 0, WNOHANG) >= 0 || errno != ECHILD;
        const int end = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
        char reply[32];
        write(STDIN_FILENO, reply, (size_t)snprintf(reply, sizeof reply, "%d %d\n", end, has_left));
    }
    _Exit(EXIT_SUCCESS);
}
#endif
