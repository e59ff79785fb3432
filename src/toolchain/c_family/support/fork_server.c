// Makes a mutant its own worker on Linux, since a fork costs far less than a new process.
// process/platform/unix/forked.rs describes the protocol.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// A program may well have its own `write` or `close`, so neither is called by name. And nothing here
// may allocate, or a child would not find the heap as a new process does.
static void tw_report(const char *format, long first, long second, long third) {
    char line[80];
    int length = snprintf(line, sizeof line, format, first, second, third);
    if (syscall(SYS_write, 1, line, length) != length) _exit(1);
}

// This runs before all other constructors, and returns only in a child.
__attribute__((constructor(101))) static void tw_serve(void) {
    while (getenv("TW_WORKER")) {
        // The length of the arguments, which is 0.
        char length[4];
        int streams[3];
        union {
            struct cmsghdr aligned;
            char bytes[CMSG_SPACE(sizeof streams)];
        } rights;
        struct iovec part = {length, sizeof length};
        struct msghdr message;
        memset(&message, 0, sizeof message);
        message.msg_iov = &part;
        message.msg_iovlen = 1;
        message.msg_control = &rights;
        message.msg_controllen = sizeof rights;
        if (recvmsg(0, &message, 0) <= 0 || !CMSG_FIRSTHDR(&message)) _exit(0);
        memcpy(streams, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof streams);

        pid_t child = fork();
        for (int target = 0; target < 3; target++) {
            if (child == 0) dup2(streams[target], target);
            syscall(SYS_close, streams[target]);
        }
        if (child == 0) return;
        int status;
        struct rusage used;
        if (child < 0) _exit(1);
        tw_report("%ld\n", child, 0, 0);
        if (wait4(child, &status, 0, &used) < 0) _exit(1);
        long seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
        long cpu = seconds * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        tw_report("%ld %ld %ld\n", status, cpu, used.ru_maxrss);
    }
}
