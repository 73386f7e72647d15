// Variables of each kind, for the debugger. Tests name its lines by their numbers.
enum colour { RED, GREEN = 5, BLUE };
struct point { int x; short y; char tag; };
struct node { int value; struct node *next; };
typedef unsigned char byte;
int counter = 3;
static double ratio = 1.5;
const char *greeting = "hello";
int table[5] = {1, 2, 3, 4, 5};
int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
struct flags { unsigned a : 3; int b : 5; _Bool on; } bits = {5, -3, 1};
union { int i; float f; } both = {.f = 2.0f};
char name[8] = "bob";
long long big = -5000000000;
int zeros[1000];
unsigned long length(const char *s);

int square(int n) {
    int result = n * n;
    return result;
}

int fact(int n) {
    if (n < 2)
        return 1;
    return n * fact(n - 1);
}

int main(void) {
    struct point p = {1, -2, 'z'};
    struct node second = {20, 0}, first = {10, &second};
    struct node *list = &first;
    enum colour c = GREEN;
    float f = 0.25f;
    byte b = 200;
    int (*op)(int) = square;
    int sum = 0;
    for (int i = 0; i < 5; i++) {
        sum += square(table[i]);
        counter++;
    }
    sum += length(greeting) + fact(3);
    if (zeros[0])
        length(0);
    return sum + ratio;
}
