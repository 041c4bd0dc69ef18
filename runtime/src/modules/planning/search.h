/* A* (Hart, Nilsson and Raphael, 1968) over a domain's situations, in small steps. Of plans that
 * cost the same, it finds one with the fewest free steps, and goes by the actions' ids. */
#pragma once

#include "modules/planning/domain.h"

typedef struct {
    double cost, left; /* So far, and at least from here on. */
    uint32_t parent, option;
    uint32_t next; /* In its bucket, plus 1. */
    uint16_t free_steps;
    uint8_t unmet; /* Aims. */
    bool is_closed;
} Situation;

/* Both are compared as they are, the second on a tie. */
typedef struct {
    uint64_t estimate, order;
} Lead;

typedef enum {
    SEARCH_GOES_ON,
    SEARCH_FOUND,
    SEARCH_NONE,
    SEARCH_LIMIT
} SearchResult;

/* clang-format off */
#define SEARCH_VECTORS(DO) \
    DO(Situation, situations) \
    DO(uint64_t, changes)  /* By situation and slot: how it differs from the start. */ \
    DO(uint32_t, buckets) \
    DO(Lead, leads)        /* A heap. */ \
    DO(uint32_t, barred)   /* Options. */
/* clang-format on */

typedef struct {
    SEARCH_VECTORS(DECLARE_VECTOR)
    uint32_t width;          /* Slots. */
    uint32_t room;           /* With fewer situations and leads than this, a step needs no more. */
    uint32_t at, next_block; /* What is being followed up; the second is 0 between situations. */
    uint32_t due, paid; /* In steps: the work that is done, and what budgets have paid of that. */
    bool is_blind;      /* It uses no estimate, so passes over no situation, and ends sooner. */
    bool is_heard;      /* It reports faults. */
    uint64_t reported;  /* Actions, by their index's last bits. */
} Search;

/* From the domain's start, which is loaded. Set what is special about the search afterwards. */
void tr_begin_search(Search *search, Domain *domain, Trial *trial, bool is_blind);
/* Takes at least one step, and at most `*steps`, which it sets to how many it took. With
 * SEARCH_FOUND, `at` is the situation in which the goal holds. */
SearchResult tr_go_on_searching(Search *search, Domain *domain, Trial *trial, uint64_t *steps);
bool tr_is_barred(const Search *search, uint32_t option);

void tr_detach_search(Search *search, Memory *memory);
void tr_free_search(Search *search, Memory *memory);

/* Makes it the domain's situation at hand, and gives the first word. A search `is_narrow` if only
 * that can change. */
static ALWAYS_INLINE uint64_t tr_visit_as(const Search *search, Domain *domain, size_t situation,
                                          bool is_narrow)
{
    const uint64_t *changes = search->changes.items + situation * (is_narrow ? 1 : search->width);
    const uint64_t first = domain->now.items[0] = domain->start.items[0] ^ changes[0];
    for (uint32_t i = 1; !is_narrow && i < domain->slots.count; i++) {
        uint32_t word = domain->slots.items[i];
        domain->now.items[word] = domain->start.items[word] ^ (i < search->width ? changes[i] : 0);
    }
    return first;
}

static inline void tr_visit_situation(const Search *search, Domain *domain, uint32_t situation)
{
    tr_visit_as(search, domain, situation, false);
}
