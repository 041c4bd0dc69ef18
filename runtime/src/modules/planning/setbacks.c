/* Steps that fail, or do not do what was counted on. Each time counts a share toward leaving the
 * step out, and coming nearer to the goal than before wipes the slate. */
#include "modules/planning/pursuit.h"

#define FAILURE_SHARE (1.0 / 3)
#define LETDOWN_SHARE (1.0 / 5)
/* Where luck has a part, it is so much less that a step is seldom given up for bad luck alone. */
#define LUCK_SHARE (1.0 / 7)
#define LEAST_SHARE 0.01
#define UNKNOWN_ODDS 0.25

static Failure *failure_of(const Plan *plan, const PlanStep *step)
{
    for (uint32_t i = 0; i < plan->failures.count; i++)
        if (tr_is_same_step(step, plan->failures.items[i].action, plan->failures.items[i].values))
            return &plan->failures.items[i];
    return NULL;
}

static void hold_against(const Pursuit *pursuit, const PlanStep *step, double share, uint32_t left)
{
    Failure *known = failure_of(pursuit->plan, step);
    Failure anew = {step->action, share, left};
    memcpy(anew.values, step->values, sizeof anew.values);
    if (!known)
        (void)VEC_PUSH(&pursuit->world->memory, pursuit->plan->failures, anew);
    else if (left < known->left)
        *known = anew;
    else
        known->share += share;
}

static double share_at(double odds, double without_luck)
{
    double share = odds * LUCK_SHARE;
    return !(odds > 0 && odds < 1) ? without_luck : share > LEAST_SHARE ? share : LEAST_SHARE;
}

/* Those that are not done, and with a step, only those that are the same as it. */
static uint32_t count_left(const PlanSteps *steps, const PlanStep *like)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < steps->count; i++)
        count += steps->items[i].state != TROUPE_STEP_DONE &&
                 (!like || tr_is_same_step(&steps->items[i], like->action, like->values));
    return count;
}

void tr_note_failure(const Pursuit *pursuit, const PlanStep *step, bool was_taken)
{
    World *world = pursuit->world;
    const FlowRun *run = tr_run_at(world, pursuit->run);
    double odds = 1;
    if (was_taken && run->card->extras->succeeds) {
        tr_enter_card(world, pursuit->stack, run);
        Aside aside = tr_step_aside(world);
        odds = tr_evaluate(&world->eval, run->card->extras->succeeds);
        tr_step_back(world, aside);
    }
    hold_against(pursuit, step, share_at(odds, FAILURE_SHARE),
                 count_left(&pursuit->plan->steps, NULL));
    tr_drop_steps(pursuit->plan);
}

/* ---- Letdowns ---- */

typedef struct {
    const TroupeStory *story;
    bool has_any; /* Something is `expected`. */
    double odds;  /* Of the longest shot in its effects. */
} Hopes;

/* Either side of a chance may be the one that is hoped for. */
static void note_odds(const Expr *part, void *user)
{
    Hopes *hopes = user;
    const BuiltIn *function = tr_built_in_of(hopes->story, (Op)part->op);
    if (!function || function->reads != READS_CHANCE)
        return;
    double odds = part->type == TROUPE_TYPE_BOOL && tr_first(part)->op == OP_CONSTANT
                      ? *tr_constant_of(hopes->story, tr_first(part))
                      : UNKNOWN_ODDS;
    odds = odds > 0.5 ? 1 - odds : odds;
    hopes->odds = odds > 0 && odds < hopes->odds ? odds : hopes->odds;
}

static void add_hopes(Hopes *hopes, const Effect *first)
{
    for (const Effect *effect = first; effect; effect = effect->next) {
        if (tr_guess_of(hopes->story, effect).expected) {
            hopes->has_any = true;
            tr_visit_parts(hopes->story, tr_drawn_value(effect), note_odds, hopes);
        }
        add_hopes(hopes, effect->body);
        add_hopes(hopes, effect->otherwise);
    }
}

const Node *tr_note_letdown(const Pursuit *pursuit, const PlanSteps *draft)
{
    const PlanSteps *steps = &pursuit->plan->steps;
    const Node *card = tr_run_at(pursuit->world, pursuit->run)->card;
    const PlanStep *latest = NULL;
    for (uint32_t i = 0; i < steps->count; i++)
        if (steps->items[i].state == TROUPE_STEP_DONE &&
            steps->items[i].action->index == card->index)
            latest = &steps->items[i];
    if (!latest)
        return NULL;
    const Failure *known = failure_of(pursuit->plan, latest);
    if (known && tr_at_least(known->share, 1))
        return latest->action;
    Hopes hopes = {pursuit->world->story, .odds = 1};
    add_hopes(&hopes, latest->action->effects);
    add_hopes(&hopes, latest->action->action.done);
    if (count_left(draft, latest) <= count_left(steps, latest) &&
        !(hopes.has_any && draft->count > count_left(steps, NULL)))
        return NULL;
    hold_against(pursuit, latest, share_at(hopes.odds, LETDOWN_SHARE), draft->count);
    return latest->action;
}
