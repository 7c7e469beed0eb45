#include "rules.h"

static int lines(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += *s == '\n';
    return count;
}

static int blank_lines(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '\n') & (s[1] == '\n');
    return count;
}

static int quoted_lines(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '\n') & (s[1] == '>');
    return count;
}

static int indented_lines(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '\n') & ((s[1] == ' ') | (s[1] == '\t'));
    return count;
}

static int trailing_spaces(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == ' ') & (s[1] == '\n');
    return count;
}

static int sentences(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += ((s[0] == '.') | (s[0] == '?')) & IS_SPACE(s[1]);
    return count;
}

static int exclamations(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += *s == '!';
    return count;
}

static int longest_line(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * (*s != '\n');
        longest = MAX(longest, run);
    }
    return longest;
}

static int longest_sentence(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * (*s != '.');
        longest = MAX(longest, run);
    }
    return longest;
}

static int longest_gap(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * IS_SPACE(*s);
        longest = MAX(longest, run);
    }
    return longest;
}

const Rule layout_rules[] = {
    RULE(lines, 26),
    RULE(blank_lines, 2),
    RULE(quoted_lines, 1),
    RULE(indented_lines, 3),
    RULE(trailing_spaces, 4),
    RULE(sentences, 16),
    RULE(exclamations, 6),
    RULE(longest_line, 250),
    RULE(longest_sentence, 240),
    RULE(longest_gap, 4),
    {0},
};
