#include "rules.h"

static int tags(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '<') & IS_LETTER(s[1]);
    return count;
}

static int closing_tags(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '<') & (s[1] == '/');
    return count;
}

static int attributes(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '=') & (s[1] == '"');
    return count;
}

static int entities(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '&') & IS_LOWER(s[1]);
    return count;
}

static int links(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == ':') & (s[1] == '/');
    return count;
}

static int links_to_addresses(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '/') & IS_DIGIT(s[1]);
    return count;
}

static int mail_addresses(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (s[0] == '@') & IS_LETTER(s[1]);
    return count;
}

static int unclosed_brackets(Text s)
{
    int count = 0;
    for (; *s; s++)
        count += (*s == '(') - (*s == ')');
    return count;
}

static int quoted_bytes(Text s)
{
    int count = 0, inside = 0;
    for (; *s; s++) {
        inside ^= *s == '"';
        count += inside;
    }
    return count;
}

static int bytes_in_tags(Text s)
{
    int count = 0, inside = 0;
    for (; *s; s++) {
        inside = (inside | (*s == '<')) & (*s != '>');
        count += inside;
    }
    return count;
}

const Rule markup_rules[] = {
    RULE(tags, 4),
    RULE(closing_tags, 4),
    RULE(attributes, 2),
    RULE(entities, 2),
    RULE(links, 4),
    RULE(links_to_addresses, 2),
    RULE(mail_addresses, 2),
    RULE(unclosed_brackets, 0),
    RULE(quoted_bytes, 60),
    RULE(bytes_in_tags, 90),
    {0},
};
