/* Messages about failures. */
#include <stdio.h>
#include <string.h>
#include "internal.h"

/* Each text follows a byte with its number. */
static const char messages[] =
    "\0Success\0\1Operation not permitted\0\2No such file or directory\0\5Input/output error\0\11Bad file descriptor\0"
    "\14Cannot allocate memory\0\15Permission denied\0\21File exists\0\24Not a directory\0\25Is a directory\0"
    "\26Invalid argument\0\30Too many open files\0\34No space left on device\0\35Illegal seek\0"
    "\41Numerical argument out of domain\0\42Numerical result out of range\0\46Function not implemented\0"
    "\177Unknown error";

char *strerror(int number) {
    const char *message = messages;
    while (*message != number && *message != 0177)
        for (message++; *message++;) {}
    return (char *)message + 1;
}

void perror(const char *subject) {
    int has_subject = subject && *subject;
    fprintf(stderr, "%s%s%s\n", has_subject ? subject : "", has_subject ? ": " : "", strerror(errno));
}

void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
    fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, condition);
    __abort();
}

/* It is what newlib's assert calls. */
void __assert_func(const char *file, int line, const char *function, const char *condition) {
    __assert_fail(condition, file, line, function);
}
