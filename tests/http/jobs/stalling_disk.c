// Linked into the real program: its disk stalls for as long as the file STALLING_DISK_FILE exists.
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int fd) {
    const char *path = getenv("STALLING_DISK_FILE");
    while (path && chmod(path, 0400) == 0) // the mode tells the test that it has begun
        usleep(10000);
    return (int)syscall(SYS_fsync, fd);
}

int fdatasync(int fildes) {
    return fsync(fildes);
}
