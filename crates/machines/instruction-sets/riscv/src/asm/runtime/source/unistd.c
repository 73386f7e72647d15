/* The calls on descriptors, and what little there is of a system around the program. */
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>
#include "internal.h"

enum { CURRENT_FOLDER = -100 };

int __open(const char *path, int flags, ...) { return __system(CURRENT_FOLDER, (long)path, flags, 0666, 0, OPEN); }
ALIAS(open, __open);
int close(int descriptor) { return __call(descriptor, 0, 0, CLOSE); }
ssize_t read(int descriptor, void *bytes, size_t count) { return __call(descriptor, (long)bytes, count, READ); }
ssize_t write(int descriptor, const void *bytes, size_t count) { return __call(descriptor, (long)bytes, count, WRITE); }
int unlink(const char *path) { return __call(CURRENT_FOLDER, (long)path, 0, UNLINK); }
ALIAS(remove, unlink);

char *getenv(const char *name) { return NULL; }
/* There is only one locale. */
char *setlocale(int part, const char *name) { return !name || !*name || (*name == 'C' && !name[1]) ? "C" : NULL; }
/* There is no shell. */
int system(const char *command) { return command ? -1 : 0; }
