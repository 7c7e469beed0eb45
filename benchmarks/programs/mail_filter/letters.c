#include "rules.h"

static int capitals(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_UPPER(*s);
    return count;
}

static int vowels(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_VOWEL(*s);
    return count;
}

static int doubled_letters(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_LETTER(s[0]) & (s[0] == s[1]);
    return count;
}

static int capitals_inside_words(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_LOWER(s[0]) & IS_UPPER(s[1]);
    return count;
}

static int rare_letters(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (FOLD(*s) == 'q') | (FOLD(*s) == 'x') | (FOLD(*s) == 'z');
    return count;
}

static int q_without_u(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (FOLD(s[0]) == 'q') & (FOLD(s[1]) != 'u');
    return count;
}

static int longest_shout(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * IS_UPPER(*s);
        longest = MAX(longest, run);
    }
    return longest;
}

static int longest_stutter(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * (s[0] == s[1]);
        longest = MAX(longest, run);
    }
    return longest;
}

static int longest_alphabet_walk(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * (s[1] == s[0] + 1);
        longest = MAX(longest, run);
    }
    return longest;
}

static int missing_letters(Text s)
{
    unsigned seen = 0;
    for (; *s; s++)
        seen |= (unsigned)IS_LETTER(*s) << (*s & 31);
    return 26 - __builtin_popcount(seen);
}

const Rule letter_rules[] = {
    RULE(capitals, 110),
    RULE(vowels, 360),
    RULE(doubled_letters, 28),
    RULE(capitals_inside_words, 12),
    RULE(rare_letters, 12),
    RULE(q_without_u, 1),
    RULE(longest_shout, 3),
    RULE(longest_stutter, 2),
    RULE(longest_alphabet_walk, 2),
    RULE(missing_letters, 1),
    {0},
};
