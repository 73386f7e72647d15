#include <ctype.h>
#include "internal.h"

#define IS_IN(c, first, last) ((unsigned)(c) - (first) <= (last) - (first))
#define IS_LETTER(c) IS_IN((c) | 32, 'a', 'z')

int isalnum(int c) { return IS_LETTER(c) || is_digit(c); }
int isalpha(int c) { return IS_LETTER(c); }
int isascii(int c) { return IS_IN(c, 0, 127); }
int isblank(int c) { return c == ' ' || c == '\t'; }
int iscntrl(int c) { return IS_IN(c, 0, 31) || c == 127; }
int isdigit(int c) { return is_digit(c); }
int isgraph(int c) { return IS_IN(c, '!', '~'); }
int islower(int c) { return IS_IN(c, 'a', 'z'); }
int isprint(int c) { return IS_IN(c, ' ', '~'); }
int ispunct(int c) { return IS_IN(c, '!', '~') && !IS_LETTER(c) && !is_digit(c); }
int isspace(int c) { return is_space(c); }
int isupper(int c) { return IS_IN(c, 'A', 'Z'); }
int isxdigit(int c) { return is_digit(c) || IS_IN(c | 32, 'a', 'f'); }
int tolower(int c) { return IS_IN(c, 'A', 'Z') ? c | 32 : c; }
int toupper(int c) { return IS_IN(c, 'a', 'z') ? c & ~32 : c; }
