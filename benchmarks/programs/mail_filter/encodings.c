#include "rules.h"

static int high_bytes(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += *s >> 7;
    return count;
}

static int control_bytes(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (*s < ' ') & (*s != '\n') & (*s != '\t');
    return count;
}

static int broken_utf8(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] >= 0xc0) & ((s[1] & 0xc0) != 0x80);
    return count;
}

static int stray_continuations(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] < 0x80) & ((s[1] & 0xc0) == 0x80);
    return count;
}

static int bare_returns(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '\r') & (s[1] != '\n');
    return count;
}

static int percent_escapes(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '%') & IS_DIGIT(s[1]);
    return count;
}

static int printable_escapes(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '=') & (IS_DIGIT(s[1]) | IS_UPPER(s[1]));
    return count;
}

static int soft_breaks(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '=') & (s[1] == '\n');
    return count;
}

static int base64_padding(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '=') & (s[1] == '=');
    return count;
}

static int longest_foreign_run(Text s)
{
    int run = 0, longest = 0;
    for (; *s; s++) {
        run = (run + 1) * (*s >> 7);
        longest = MAX(longest, run);
    }
    return longest;
}

const Rule encoding_rules[] = {
    RULE(high_bytes, 4),
    RULE(control_bytes, 0),
    RULE(broken_utf8, 0),
    RULE(stray_continuations, 0),
    RULE(bare_returns, 0),
    RULE(percent_escapes, 4),
    RULE(printable_escapes, 4),
    RULE(soft_breaks, 0),
    RULE(base64_padding, 0),
    RULE(longest_foreign_run, 2),
    {0},
};
