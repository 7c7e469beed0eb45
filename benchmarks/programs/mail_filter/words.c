#include "rules.h"

static int words(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += !IS_SPACE(s[0]) & IS_SPACE(s[1]);
    return count;
}

static int capitalised_words(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_SPACE(s[0]) & IS_UPPER(s[1]);
    return count;
}

static int plurals(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == 's') & !IS_LETTER(s[1]);
    return count;
}

static int hyphenated_words(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '-') & IS_LETTER(s[1]);
    return count;
}

static int missing_spaces(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == ',') & !IS_SPACE(s[1]);
    return count;
}

static int longest_word(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * IS_LETTER(*s);
        longest = MAX(longest, run);
    }
    return longest;
}

static int longest_token(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * !IS_SPACE(*s);
        longest = MAX(longest, run);
    }
    return longest;
}

const Rule word_rules[] = {
    RULE(words, 250),
    RULE(capitalised_words, 40),
    RULE(plurals, 22),
    RULE(hyphenated_words, 0),
    RULE(missing_spaces, 2),
    RULE(longest_word, 9),
    RULE(longest_token, 38),
    {0},
};
