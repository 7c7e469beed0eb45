#include "rules.h"

static int digits(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_DIGIT(*s);
    return count;
}

static int numbers(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_DIGIT(s[0]) & !IS_DIGIT(s[1]);
    return count;
}

static int prices(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '$') & IS_DIGIT(s[1]);
    return count;
}

static int percentages(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_DIGIT(s[0]) & (s[1] == '%');
    return count;
}

static int digits_inside_words(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_DIGIT(s[0]) & IS_LETTER(s[1]);
    return count;
}

static int decimals(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '.') & IS_DIGIT(s[1]);
    return count;
}

static int round_numbers(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '0') & (s[1] == '0');
    return count;
}

static int clock_times(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += IS_DIGIT(s[0]) & (s[1] == ':');
    return count;
}

static int longest_number(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * IS_DIGIT(*s);
        longest = MAX(longest, run);
    }
    return longest;
}

static int longest_phone_number(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * (IS_DIGIT(*s) | (*s == '-'));
        longest = MAX(longest, run);
    }
    return longest;
}

const Rule number_rules[] = {
    RULE(digits, 85),
    RULE(numbers, 45),
    RULE(prices, 4),
    RULE(percentages, 3),
    RULE(digits_inside_words, 12),
    RULE(decimals, 12),
    RULE(round_numbers, 8),
    RULE(clock_times, 2),
    RULE(longest_number, 4),
    RULE(longest_phone_number, 8),
    {0},
};
