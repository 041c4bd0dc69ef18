/* plans-by-hand PROBLEM SEARCHES is A* over bit sets, as a game's programmer would write it. It
 * prints the processor time of the searches in nanoseconds, the plan's cost and its length.
 *
 * The problem is numbers: the start, the goal's mask and bits, and for each action the mask and the
 * bits that it needs, those that it sets and clears, and its cost. */
#define _POSIX_C_SOURCE 200809L

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_ACTIONS = 64,
    MOST_NODES = 1 << 15,
    TABLE_BITS = 16
};

typedef struct {
    uint64_t mask, bits, sets, clears;
    uint32_t cost;
} Action;

typedef struct {
    uint64_t state;
    uint32_t cost, parent;
    uint16_t action, is_closed;
} Node;

static Action actions[MOST_ACTIONS];
static uint32_t action_count;
static uint64_t start, goal_mask, goal_bits;
static uint32_t share; /* The least that a wrong bit of the goal costs, in 64ths. */

static Node nodes[MOST_NODES];
static uint32_t node_count;
static struct {
    uint32_t search, node;
} table[1 << TABLE_BITS];
static uint64_t heap[MOST_NODES * 4];
static uint32_t heap_count;
static volatile uint16_t plan[MOST_NODES];

static void push(uint32_t node)
{
    uint64_t wrong = (uint64_t)__builtin_popcountll((nodes[node].state ^ goal_bits) & goal_mask);
    uint64_t key = (nodes[node].cost * (uint64_t)64 + wrong * share) << 32 | wrong << 24 | node;
    uint32_t at = heap_count++;
    for (; at > 0 && key < heap[(at - 1) / 2]; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

static uint32_t pop(void)
{
    uint64_t first = heap[0];
    uint64_t last = heap[--heap_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap_count && heap[child + 1] < heap[child];
        if (last <= heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first & 0xffffff;
}

static void reach(uint32_t search, Node reached)
{
    uint64_t at = reached.state * 0x9e3779b97f4a7c15U >> (64 - TABLE_BITS);
    while (table[at].search == search && nodes[table[at].node].state != reached.state)
        at = (at + 1) % (1 << TABLE_BITS);
    if (table[at].search != search) {
        if (node_count == MOST_NODES)
            abort();
        table[at].search = search;
        table[at].node = node_count++;
    } else if (nodes[table[at].node].cost <= reached.cost) {
        return;
    }
    nodes[table[at].node] = reached;
    push(table[at].node);
}

/* Gives the plan's length. */
static uint32_t find_plan(uint32_t search, uint32_t *cost)
{
    node_count = heap_count = 0;
    reach(search, (Node){start});
    while (heap_count > 0) {
        uint32_t at = pop();
        Node here = nodes[at];
        if (here.is_closed)
            continue;
        nodes[at].is_closed = 1;
        if ((here.state & goal_mask) == goal_bits) {
            uint32_t length = 0;
            for (; at; at = nodes[at].parent)
                plan[length++] = nodes[at].action;
            *cost = here.cost;
            return length;
        }
        for (uint32_t i = 0; i < action_count; i++)
            if ((here.state & actions[i].mask) == actions[i].bits)
                reach(search, (Node){(here.state & ~actions[i].clears) | actions[i].sets,
                                     here.cost + actions[i].cost, at, (uint16_t)i});
    }
    return 0;
}

static uint64_t next_number(char **text)
{
    return strtoull(*text, text, 10);
}

static void read_problem(char *text)
{
    start = next_number(&text);
    goal_mask = next_number(&text);
    goal_bits = next_number(&text);
    share = UINT32_MAX;
    while (*text && action_count < MOST_ACTIONS) {
        Action *action = &actions[action_count++];
        action->mask = next_number(&text);
        action->bits = next_number(&text);
        action->sets = next_number(&text);
        action->clears = next_number(&text);
        action->cost = (uint32_t)next_number(&text);
        uint32_t met = (uint32_t)__builtin_popcountll(
            ((action->sets & goal_bits) | (action->clears & ~goal_bits)) & goal_mask);
        if (met > 0 && action->cost * 64 / met < share)
            share = action->cost * 64 / met;
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    read_problem(argv[1]);
    uint32_t searches = (uint32_t)strtoul(argv[2], NULL, 10);
    uint32_t cost = 0;
    uint32_t length = find_plan(1, &cost);
    struct timespec times[2];
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &times[0]);
    for (uint32_t i = 0; i < searches; i++)
        length = find_plan(i + 2, &cost);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &times[1]);
    printf("%.0f %u %u\n",
           (double)(times[1].tv_sec - times[0].tv_sec) * 1e9 +
               (double)(times[1].tv_nsec - times[0].tv_nsec),
           cost, length);
    return EXIT_SUCCESS;
}
