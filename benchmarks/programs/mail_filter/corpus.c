#include "corpus.h"

#include <string.h>

static const char *const PHRASES[] = {
    "Thank you for your message of last week. ",
    "The minutes of the meeting are attached, with the figures that you asked for.\n",
    "Could we move the review to Thursday at 14:30? ",
    "> I have not had the time to read it yet.\n",
    "ACT NOW and get 75% OFF!!! ",
    "Your account will be closed unless you confirm it at http://192.0.2.7/login?id=%41%42 today. ",
    "Only $1,299.00 (was $4,000.00) while stocks last... ",
    "<p><a href=\"https://example.com/offer\">Click&nbsp;here</a></p>\n",
    "Write to sales@example.org, or call 555-0142.\n",
    "The build fails on the older compiler; I will look into it tomorrow. ",
    "Ch3ap w4tches, s o o o gooood ",
    "Caf=C3=A9 and caf\xc3\xa9 both come through as they should.\n\n",
    "  * bring the slides  \n  * book a room\n",
    "We shipped version 2.4 on 2021-03-09, and nobody has complained. ",
    "U2VlIHlvdSBhdCB0aGUgc3RhdGlvbiBhdCBub29u\n",
    "Best regards,\n-- \nThe Accounts Team\n",
};

void make_message(char *text, size_t size, uint32_t seed)
{
    size_t used = 0;
    seed *= 2654435761u;
    for (;;) {
        seed = seed * 1664525u + 1013904223u;
        const char *phrase = PHRASES[(seed >> 16) % (sizeof PHRASES / sizeof *PHRASES)];
        size_t length = strlen(phrase);
        if (used + length >= size)
            break;
        memcpy(text + used, phrase, length);
        used += length;
    }
    text[used] = '\0';
}
