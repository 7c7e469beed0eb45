#include "rules.h"

/* Counts a word of four letters in either case, also inside a longer one. */
#define MENTIONS(word)                                                                      \
    static int mentions_##word(Text s)                                                      \
    {                                                                                       \
        const unsigned wanted = #word[0] << 24 | #word[1] << 16 | #word[2] << 8 | #word[3]; \
        unsigned last = 0, count = 0;                                                       \
        for (; *s; s++) {                                                                   \
            last = last << 8 | FOLD(*s);                                                    \
            count += last == wanted;                                                        \
        }                                                                                   \
        return count;                                                                       \
    }

MENTIONS(bank)
MENTIONS(best)
MENTIONS(call)
MENTIONS(card)
MENTIONS(cash)
MENTIONS(deal)
MENTIONS(debt)
MENTIONS(earn)
MENTIONS(free)
MENTIONS(gift)
MENTIONS(here)
MENTIONS(http)
MENTIONS(last)
MENTIONS(loan)
MENTIONS(only)
MENTIONS(rich)
MENTIONS(risk)
MENTIONS(sale)
MENTIONS(save)
MENTIONS(your)

const Rule keyword_rules[] = {
    RULE(mentions_bank, 0),
    RULE(mentions_best, 2),
    RULE(mentions_call, 2),
    RULE(mentions_card, 0),
    RULE(mentions_cash, 0),
    RULE(mentions_deal, 0),
    RULE(mentions_debt, 0),
    RULE(mentions_earn, 0),
    RULE(mentions_free, 0),
    RULE(mentions_gift, 0),
    RULE(mentions_here, 2),
    RULE(mentions_http, 4),
    RULE(mentions_last, 4),
    RULE(mentions_loan, 0),
    RULE(mentions_only, 2),
    RULE(mentions_rich, 0),
    RULE(mentions_risk, 0),
    RULE(mentions_sale, 2),
    RULE(mentions_save, 0),
    RULE(mentions_your, 4),
    {0},
};
