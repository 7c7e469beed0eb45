/* A rule measures one trait of a message. Its text ends with a NUL. */
#ifndef RULES_H
#define RULES_H

typedef const unsigned char *Text;

typedef struct {
    const char *name;
    int (*measure)(Text text);
    int limit; /* a message above it scores a point */
} Rule;

#define RULE(function, limit) {#function, function, limit}

/* Each list ends with a rule that has no name. */
extern const Rule letter_rules[], word_rules[], keyword_rules[], layout_rules[];
extern const Rule number_rules[], markup_rules[], encoding_rules[];

/* Mail is judged alike in every locale, so these stand in for <ctype.h>. */
#define IS_UPPER(c) ((unsigned)(c) - 'A' < 26)
#define IS_LOWER(c) ((unsigned)(c) - 'a' < 26)
#define IS_DIGIT(c) ((unsigned)(c) - '0' < 10)
#define FOLD(c) ((c) | 32)
#define IS_LETTER(c) IS_LOWER(FOLD(c))
#define IS_SPACE(c) ((c) <= ' ')
#define IS_VOWEL(c) (IS_LETTER(c) & 0x208222 >> ((c) & 31))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
