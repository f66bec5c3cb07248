/* Makes the disk fail at one write to the files in the working folder. Load it with LD_PRELOAD.

   FAULT_AT counts those writes and syncs, from 1. With FAULT=tear, half of that write is made, and
   the process is killed. With FAULT=full, half is made, and every later one fails. Either way the
   file named by FAULT_FLAG is made, to show that the fault was reached. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum stage { SOUND, FAILING, FAILED };

static int writes;

static enum stage stage_of(int descriptor) {
    char link[64], path[PATH_MAX] = "", folder[PATH_MAX];
    const char *at = getenv("FAULT_AT");
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (!at || readlink(link, path, sizeof path - 1) < 0 || !getcwd(folder, sizeof folder) ||
        strncmp(path, folder, strlen(folder)) || path[strlen(folder)] != '/')
        return SOUND;
    int past = __sync_add_and_fetch(&writes, 1) - atoi(at);
    if (past == 0) close(creat(getenv("FAULT_FLAG"), 0600));
    return past < 0 ? SOUND : past == 0 ? FAILING : FAILED;
}

static int fail(void) {
    if (!strcmp(getenv("FAULT"), "tear")) raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

static ssize_t faulty(long call, int descriptor, const void *bytes, size_t count, off_t offset) {
    enum stage stage = stage_of(descriptor);
    if (stage == SOUND) return syscall(call, descriptor, bytes, count, offset);
    if (stage == FAILING) syscall(call, descriptor, bytes, count > 8192 ? 4096 : count / 2, offset);
    return fail();
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
    return faulty(SYS_write, descriptor, bytes, count, 0);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t count, off_t offset) {
    return faulty(SYS_pwrite64, descriptor, bytes, count, offset);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t offset) {
    return faulty(SYS_pwrite64, descriptor, bytes, count, offset);
}

int fsync(int descriptor) {
    return stage_of(descriptor) == SOUND ? syscall(SYS_fsync, descriptor) : fail();
}

int fdatasync(int descriptor) { return fsync(descriptor); }
