/* A lower bound on what is left of a plan. Each action's least cost is shared out among the parts
 * of the goal that it can meet at once, and each unmet part counts its least share. */
#include "load/loader.h"
#include "modules/planning/planning.h"

typedef struct {
    const TroupeStory *story;
    const Problem *problem;
    uint64_t met;  /* A bit for each aim that the action may meet. */
    uint32_t most; /* That it meets at once. */
} Reach;

static Who owner_of(const Aim *aim)
{
    return tr_named_owner((Topic){.owner = tr_first(aim->literal.place)});
}

/* One write changes one character, unless it is in a loop. */
static void note_write(const Write *write, void *user)
{
    Reach *reach = user;
    const Aim *aims = reach->problem->aims.items;
    uint64_t met = 0;
    for (uint32_t i = 0; i < reach->problem->aims.count; i++)
        met |= (uint64_t)tr_may_meet(reach->story, write, &aims[i].literal) << i;
    uint32_t most = 0;
    for (uint64_t ones = met; ones; ones &= ones - 1) {
        Who owner = write->is_in_loop ? 0 : owner_of(&aims[LOWEST_BIT(ones)]);
        uint32_t count = 0;
        for (uint64_t others = met; others; others &= others - 1) {
            Who other = owner_of(&aims[LOWEST_BIT(others)]);
            count += !owner || !other || owner == other;
        }
        most = count > most ? count : most;
    }
    reach->met |= met;
    reach->most += most;
}

static double least_cost(const TroupeStory *story, const Node *action)
{
    const Expr *cost = tr_planning_of(story, action).cost;
    double least = !cost ? 1 : cost->op == OP_CONSTANT ? *tr_constant_of(story, cost) : 0;
    return least < 0 ? 0 : least < DEAREST ? least : DEAREST;
}

void tr_find_aims(Loader *loader, Problem *problem)
{
    const TroupeStory *story = loader->story;
    const Expr *parts[MOST_CONJUNCTS];
    uint32_t count = tr_list_conjuncts(problem->goal, parts, 0, MOST_CONJUNCTS);
    for (uint32_t i = 0; i < count; i++) {
        Aim aim = {.share = HUGE_VAL};
        if (tr_read_literal(story, problem->goal, parts[i], &aim.literal))
            (void)VEC_PUSH(loader->memory, problem->aims, aim);
    }
    for (uint32_t i = 0; i < problem->actions.count; i++) {
        Reach reach = {story, problem};
        tr_visit_writes(story, problem->actions.items[i], note_write, &reach);
        uint32_t most = 0;
        for (uint64_t met = reach.met; met && most < reach.most; met &= met - 1)
            most++;
        for (uint64_t met = reach.met; met; met &= met - 1) {
            Aim *aim = &problem->aims.items[LOWEST_BIT(met)];
            double share = least_cost(story, problem->actions.items[i]) / most;
            aim->share = share < aim->share ? share : aim->share;
        }
    }
}
