// N rounds of what C programs do: a search tree, a sort through a function pointer, and a switch in a small stack machine.
// compiled.s is from: riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 -O2 -ffreestanding -mno-riscv-attribute -S compiled.c

enum { KEYS = 500 };

struct node {
    unsigned key;
    struct node *left, *right;
};

static struct node pool[KEYS];
static unsigned keys[KEYS], seed = 1;

static unsigned service(unsigned number, unsigned argument) {
    register unsigned a0 __asm__("a0") = argument, a7 __asm__("a7") = number;
    __asm__ volatile("ecall" : "+r"(a0), "+r"(a7) : : "a1", "a2", "t5", "t6", "memory");
    return a0;
}

static unsigned next_random(void) {
    seed = seed * 1664525 + 1013904223;
    return seed >> 12;
}

static void insert(struct node **place, struct node *new) {
    while (*place) place = new->key < (*place)->key ? &(*place)->left : &(*place)->right;
    *place = new;
}

static unsigned weigh(const struct node *tree, unsigned depth) {
    return tree ? weigh(tree->left, depth + 1) + tree->key * depth + weigh(tree->right, depth + 1) : 0;
}

static int by_value(unsigned a, unsigned b) { return a < b; }
static int by_last_digits(unsigned a, unsigned b) { return a % 1000 < b % 1000; }

__attribute__((noinline)) static void sort(unsigned *items, int count, int (*precedes)(unsigned, unsigned)) {
    for (int gap = 121; gap > 0; gap /= 3)
        for (int i = gap; i < count; i++) {
            unsigned item = items[i];
            int j = i;
            for (; j >= gap && precedes(item, items[j - gap]); j -= gap) items[j] = items[j - gap];
            items[j] = item;
        }
}

static unsigned evaluate(const unsigned *code, int length) {
    unsigned stack[8] = {1, 2, 3, 4, 5, 6, 7, 8}, top = 0;
    for (int i = 0; i < length; i++) {
        unsigned *x = &stack[top & 7], y = stack[(top - 1) & 7];
        switch (code[i] & 7) {
        case 0: stack[++top & 7] = code[i]; break;
        case 1: top--; break;
        case 2: *x += y; break;
        case 3: *x -= y; break;
        case 4: *x *= y | 1; break;
        case 5: *x ^= y >> 3; break;
        case 6: *x = *x << 5 | *x >> 27; break;
        default: *x = ~*x;
        }
    }
    return stack[top & 7];
}

int main(void) {
    unsigned sum = 0;
    for (unsigned rounds = service(5, 0); rounds > 0; rounds--) {
        struct node *tree = 0;
        for (int i = 0; i < KEYS; i++) {
            pool[i] = (struct node){keys[i] = next_random(), 0, 0};
            insert(&tree, &pool[i]);
        }
        sort(keys, KEYS, rounds & 1 ? by_value : by_last_digits);
        sum = sum * 31 + weigh(tree, 1) + evaluate(keys, KEYS);
    }
    service(36, sum);
    service(11, '\n');
    return service(10, 0);
}
