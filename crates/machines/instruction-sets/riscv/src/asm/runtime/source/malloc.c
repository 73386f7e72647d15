/* The heap. Free blocks join their neighbours, and wait in lists by size, so the time of a call does not grow with their number. */
#include <stdlib.h>
#include <string.h>
#include "internal.h"

/* A block starts with its size, and one that is free ends with it too. A header of size 0 ends the heap. */
struct block {
    size_t header;
    struct block *next, **link;
};

enum { USED = 1, FOLLOWS_FREE = 2, HEADER = sizeof(size_t), ALIGNMENT = 16, SMALLEST = 4 * HEADER };
/* Each small size has a list of its own, and then each power of two. */
enum { EXACT_LISTS = 16, LISTS = 32, MOST_TRIES = 16 };

static struct block *lists[LISTS];
/* A bit for each list that may hold a block. */
static uint32_t filled;
static struct block *last_header;

static size_t size_of(struct block *block) { return block->header & -ALIGNMENT; }
static struct block *beyond(void *start, ptrdiff_t distance) { return (struct block *)((char *)start + distance); }

static APART int list_for(size_t size) {
    int list = EXACT_LISTS;
    if (size < EXACT_LISTS * ALIGNMENT) return size / ALIGNMENT;
    for (size /= 2 * EXACT_LISTS * ALIGNMENT; size && list < LISTS - 1; size /= 2) list++;
    return list;
}

static APART size_t take_out(struct block *block) {
    if ((*block->link = block->next)) block->next->link = block->link;
    return size_of(block);
}

/* Frees a block, together with any free ones beside it, and returns the whole. */
static APART struct block *release(struct block *block) {
    size_t size = size_of(block);
    struct block *after = beyond(block, size);
    if (!(after->header & USED)) size += take_out(after);
    if (block->header & FOLLOWS_FREE) {
        /* So that freeing it again is seen. */
        block->header = 0;
        block = beyond(block, -((size_t *)block)[-1]);
        size += take_out(block);
    }
    after = beyond(block, size);
    after->header |= FOLLOWS_FREE;
    block->header = ((size_t *)after)[-1] = size;
    int list = list_for(size);
    if ((block->next = lists[list])) block->next->link = &block->next;
    *(block->link = &lists[list]) = block;
    filled |= 1U << list;
    return block;
}

/* Puts `size` of the `room` bytes at a block to use, and frees the rest. */
static APART void *keep(struct block *block, size_t room, size_t size) {
    if (room - size < SMALLEST) size = room;
    block->header = size | USED | (block->header & FOLLOWS_FREE);
    beyond(block, room)->header &= ~FOLLOWS_FREE;
    if (size < room) {
        beyond(block, size)->header = room - size;
        release(beyond(block, size));
    }
    return beyond(block, HEADER);
}

APART void *__grow(ptrdiff_t size) {
    long start = __call(0, 0, 0, BREAK), end = (uintptr_t)start + size;
    return __call(end, 0, 0, BREAK) == end ? (void *)start : (errno = ENOMEM, (void *)-1);
}
ALIAS(sbrk, __grow);

/* Adds a free block of at least this size at the end. It asks for no more, so that a check sees what runs past it. */
static APART struct block *extend(size_t size) {
    char *end = __grow(0);
    struct block *block = last_header;
    int goes_on = block && end == (char *)block + HEADER;
    if (!goes_on) block = beyond(end, (-(uintptr_t)end - HEADER) % ALIGNMENT);
    if (__grow((char *)block + size + HEADER - end) == (void *)-1) return NULL;
    block->header = size | (goes_on ? block->header & FOLLOWS_FREE : 0);
    (last_header = beyond(block, size))->header = USED;
    return release(block);
}

/* The size of the block for so many bytes, or 0 if there can be none. */
static APART size_t block_size(size_t bytes) {
    if (bytes > INT32_MAX - 2 * ALIGNMENT) return errno = ENOMEM, 0;
    return bytes < SMALLEST - HEADER ? SMALLEST : (bytes + HEADER + ALIGNMENT - 1) & -ALIGNMENT;
}

void *malloc(size_t bytes) {
    size_t size = block_size(bytes);
    struct block *block;
    if (!size) return NULL;
    for (int list = list_for(size); list < LISTS && filled >> list; list++) {
        if (!(block = lists[list])) filled &= ~(1U << list);
        for (int tries = MOST_TRIES; block && tries--; block = block->next)
            if (block->header >= size) return keep(block, take_out(block), size);
    }
    return (block = extend(size)) ? keep(block, take_out(block), size) : NULL;
}

static APART struct block *block_of(void *memory) {
    struct block *block = beyond(memory, -HEADER);
    if ((uintptr_t)memory % ALIGNMENT || block >= last_header || (block->header & (ALIGNMENT - 1 - FOLLOWS_FREE)) != USED) {
        static const char message[] = "free: this memory is free already, or is not from malloc, or the block before it has overflowed\n";
        __call(2, (long)message, sizeof message - 1, WRITE);
        __abort();
    }
    return block;
}

void free(void *memory) {
    if (memory) release(block_of(memory));
}

void *calloc(size_t count, size_t size) {
    void *memory = malloc(size && count > SIZE_MAX / size ? SIZE_MAX : count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *realloc(void *memory, size_t bytes) {
    if (!memory) return malloc(bytes);
    if (!bytes) return free(memory), NULL;
    struct block *block = block_of(memory);
    size_t size = block_size(bytes), room = size_of(block);
    struct block *after = beyond(block, room);
    if (!size) return NULL;
    if (size <= room) return keep(block, room, size);
    if (after == last_header) extend(block_size(size - room - HEADER));
    if (!(after->header & USED) && room + size_of(after) >= size) return keep(block, room + take_out(after), size);
    void *larger = malloc(bytes);
    if (larger) {
        memcpy(larger, memory, room - HEADER);
        release(block);
    }
    return larger;
}
