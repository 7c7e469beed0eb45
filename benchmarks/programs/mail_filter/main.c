/* Scores made-up mail by many small rules, none of which takes much of the time. */
#include <stdio.h>
#include <stdlib.h>

#include "corpus.h"
#include "rules.h"

enum { MESSAGE_SIZE = 1500, SPAM_SCORE = 24 };

int main(int argc, char **argv)
{
    const Rule *const groups[] = {letter_rules, word_rules, keyword_rules, layout_rules,
                                  number_rules, markup_rules, encoding_rules};
    if (argc != 2) {
        fprintf(stderr, "usage: %s MESSAGES\n", argv[0]);
        return 2;
    }
    const int messages = atoi(argv[1]);
    uint32_t checksum = 0;
    int spam = 0;
    for (int number = 0; number < messages; number++) {
        char text[MESSAGE_SIZE];
        int score = 0;
        make_message(text, sizeof text, number);
        for (size_t g = 0; g < sizeof groups / sizeof *groups; g++) {
            for (const Rule *rule = groups[g]; rule->name; rule++) {
                int amount = rule->measure((Text)text);
                score += amount > rule->limit;
                checksum = checksum * 31 + amount;
            }
        }
        spam += score >= SPAM_SCORE;
    }
    printf("%d of %d messages are spam, checksum %08x\n", spam, messages, (unsigned)checksum);
    return 0;
}
