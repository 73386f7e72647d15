/* What a C library asks of Linux: arguments, input, files, time and a lot of memory. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int deep(int depth) {
    volatile char frame[1000] = {1};
    return depth == 0 ? 0 : deep(depth - 1) + frame[0];
}

int main(int argc, char **argv) {
    const char *task = argv[1];
    printf("%d arguments, the last %s\n", argc, argv[argc - 1]);
    if (!strcmp(task, "null")) return *(volatile int *)0;
    if (!strcmp(task, "literal")) *(volatile char *)"text" = 0;
    if (!strcmp(task, "recursion")) return deep(-1);
    if (!strcmp(task, "abort")) abort();
    if (!strcmp(task, "greedy")) {
        int megabytes = 0;
        for (void *volatile block; (block = malloc(1 << 20));) megabytes++;
        return printf("%s\n", megabytes > 240 && megabytes < 256 ? "nearly 256" : "other") < 0;
    }
    if (!strcmp(task, "outside")) return printf("%d\n", fopen("../secret.txt", "r") == NULL) < 0;

    int count;
    if (scanf("%d", &count) != 1) return 1;
    int *numbers = malloc(count * sizeof *numbers);
    unsigned seed = 1;
    for (int i = 0; i < count; i++) numbers[i] = (seed = seed * 1103515245 + 12345) >> 8;
    qsort(numbers, count, sizeof *numbers, compare);
    printf("%d %d %f %g %d\n", numbers[0], numbers[count - 1], sin(count), pow(count, 0.3), deep(6000));

    for (int round = 0; round < 2; round++) {
        volatile char *large = calloc(200, 1 << 20);
        printf("%d %d\n", large[0], large[(200 << 20) - 1]);
        large[0] = large[(200 << 20) - 1] = 1;
        free((void *)large);
    }

    char line[20];
    FILE *file = fopen("first.txt", "w+");
    fprintf(file, "hello %d\nworld\n", count);
    fseek(file, 0, SEEK_END);
    printf("%ld bytes\n", ftell(file));
    fseek(file, 6, SEEK_SET);
    fputs(fgets(line, sizeof line, file), stdout);
    fclose(file);
    printf("%d", rename("first.txt", "second.txt"));
    printf(" %d", remove("second.txt"));
    file = fopen("second.txt", "r");
    printf(" %d %d\n", file == NULL, errno == ENOENT);
    printf("%d %d\n", time(NULL) > 900000000, clock() >= 0);
    return 7;
}
