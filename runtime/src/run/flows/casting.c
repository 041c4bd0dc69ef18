#include "run/flows/casting.h"

#include "run/choices/reasons.h"

typedef enum {
    FILLED,
    UNFILLED,
    HOPELESS /* However the earlier roles are filled. */
} Filling;

typedef struct {
    World *world;
    const Node *scene;
    Cast *cast;
    uint32_t first_role;
} Audition;

static bool find_in_scope(const Evaluator *eval, Label label, double *value)
{
    for (uint32_t i = eval->bound_count; i-- > 0;) {
        if (eval->bound_labels.items[i] == label) {
            *value = eval->bound_values.items[i];
            return true;
        }
    }
    return false;
}

static bool take_given(World *world, const Node *scene, Withs withs, Cast *cast)
{
    for (uint32_t i = 0; i < scene->parameter_count; i++) {
        const Parameter *parameter = &scene->parameters[i];
        const Casting *casting = &scene->extras->castings[i];
        const Expr *with = withs ? withs[i] : NULL;
        if (cast->given >> i & 1)
            continue;
        bool carries_over =
            !with && find_in_scope(&world->eval, tr_label_of(parameter), &cast->values[i]);
        const Expr *source = with ? with : casting->is;
        if (!carries_over)
            cast->values[i] = tr_evaluate_or(&world->eval, source, 0);
        if (with && with->type == TROUPE_TYPE_NUMBER)
            cast->values[i] = tr_kept(cast->values[i]);
        cast->given |= (uint32_t)(carries_over || source) << i;
        if (tr_faulted(world, scene, casting->element)) {
            cast->unfilled = i;
            return false;
        }
    }
    return true;
}

static bool is_free(const Audition *audition, const Parameter *role, Who who)
{
    const State *state = &audition->world->state;
    const Character *character = &state->cast.items[who];
    return !character->kind->prop && tr_kind_is(character->kind, role->kind) &&
           (!character->is_in_scene || audition->cast->own == EVERY_STACK ||
            tr_engagement(state, who).is_in == audition->cast->own);
}

/* By an earlier role or, for one who is being looked for, by a later one that names it. */
static bool is_taken(const Audition *audition, uint32_t index, Who who)
{
    const Cast *cast = audition->cast;
    bool is_sought = !(cast->given >> index & 1);
    for (uint32_t i = audition->first_role; i < audition->scene->parameter_count; i++)
        if ((i < index || (is_sought && cast->given >> i & 1)) && cast->values[i] == who)
            return true;
    return false;
}

static bool names_earlier_role(const Audition *audition, uint32_t index, const Expr *expr)
{
    for (uint32_t i = audition->first_role; expr->op == OP_PARAMETER && i < index; i++)
        if (audition->scene->parameters[i].name == expr->index)
            return true;
    for (const Expr *operand = tr_first(expr); operand; operand = tr_next(operand))
        if (names_earlier_role(audition, index, operand))
            return true;
    return false;
}

/* If the earlier roles were filled otherwise. */
static bool might_fit(const Audition *audition, uint32_t index, Who who)
{
    World *world = audition->world;
    const Parameter *role = &audition->scene->parameters[index];
    if (!role->where || audition->cast->trusted >> index & 1 ||
        names_earlier_role(audition, index, role->where))
        return true;
    Aside aside = tr_step_aside(world);
    tr_bind(&world->eval, tr_label_of(role), who);
    bool fits = tr_holds(&world->eval, role->where) && !world->eval.faulted;
    world->eval.bound_count--;
    tr_step_back(world, aside);
    return fits;
}

bool tr_try_for_role(World *world, const Node *scene, uint32_t index, Contender *contender)
{
    Evaluator *eval = &world->eval;
    const Casting *casting = &scene->extras->castings[index];
    Who target = eval->target;
    tr_bind(eval, tr_label_of(&scene->parameters[index]), contender->who);
    bool fits = tr_holds(eval, scene->parameters[index].where) && !eval->faulted;
    eval->target = contender->who;
    contender->score = fits ? tr_evaluate_or(eval, casting->score, 0) : 0;
    fits &= !tr_faulted(world, scene, casting->element);
    eval->target = target;
    eval->bound_count--;
    return fits;
}

static Filling fill(Audition *audition, uint32_t index);

/* None needs no fitting. */
static Filling try_out(Audition *audition, uint32_t index, Who who)
{
    World *world = audition->world;
    const Parameter *role = &audition->scene->parameters[index];
    bool needs_to_fit = who && !(audition->cast->trusted >> index & 1);
    if (!tr_spend(&world->eval, 1))
        return HOPELESS;
    if (needs_to_fit && is_taken(audition, index, who))
        return UNFILLED;
    tr_bind(&world->eval, tr_label_of(role), who);
    bool fits = !needs_to_fit || tr_holds(&world->eval, role->where);
    double named = audition->cast->values[index];
    audition->cast->values[index] = who;
    Filling filling =
        !tr_faulted(world, audition->scene, audition->scene->extras->castings[index].element) &&
                fits
            ? fill(audition, index + 1)
            : UNFILLED;
    if (filling != FILLED)
        audition->cast->values[index] = named;
    world->eval.bound_count--;
    return filling;
}

/* The one who comes next after `last`, by score and then in cast order. None if nobody does. */
static Contender next_best(Audition *audition, uint32_t index, Contender last)
{
    World *world = audition->world;
    const Parameter *role = &audition->scene->parameters[index];
    Members members = tr_members_of(world, role->kind);
    Contender best = {0};
    for (uint32_t i = 0; i < members.count && tr_spend(&world->eval, 1); i++) {
        Contender one = {tr_member(members, i)};
        if (is_free(audition, role, one.who) && !is_taken(audition, index, one.who) &&
            tr_try_for_role(world, audition->scene, index, &one) &&
            (!last.who || tr_goes_before(last, one)) && (!best.who || tr_goes_before(one, best)))
            best = one;
    }
    return best;
}

static NEVER_INLINE Filling fill_by_score(Audition *audition, uint32_t index)
{
    bool has_anyone = false;
    for (Contender one = {0}; (one = next_best(audition, index, one)).who; has_anyone = true) {
        Filling filling = try_out(audition, index, one.who);
        if (filling != UNFILLED)
            return filling;
    }
    if (audition->scene->extras->castings[index].optional)
        return try_out(audition, index, 0);
    return has_anyone || index > audition->first_role ? UNFILLED : HOPELESS;
}

static Filling fill(Audition *audition, uint32_t index)
{
    Cast *cast = audition->cast;
    if (index == audition->scene->parameter_count)
        return FILLED;
    cast->unfilled = index > cast->unfilled ? index : cast->unfilled;
    const Parameter *role = &audition->scene->parameters[index];
    bool is_given = cast->given >> index & 1;
    if (!is_given && audition->scene->extras->castings[index].score)
        return fill_by_score(audition, index);
    Members members = is_given ? (Members){.count = 1} : tr_members_of(audition->world, role->kind);
    bool has_anyone = false;
    for (uint32_t i = 0; i < members.count; i++) {
        Who who = is_given ? (Who)cast->values[index] : tr_member(members, i);
        if (!(who && cast->trusted >> index & 1) && !is_free(audition, role, who))
            continue;
        Filling filling = try_out(audition, index, who);
        if (filling != UNFILLED)
            return filling;
        has_anyone = has_anyone || might_fit(audition, index, who);
    }
    if (audition->scene->extras->castings[index].optional)
        return try_out(audition, index, 0);
    return has_anyone ? UNFILLED : HOPELESS;
}

bool tr_cast(World *world, const Node *scene, Withs withs, Cast *cast)
{
    cast->unfilled = 0;
    if (scene->broken || !take_given(world, scene, withs, cast))
        return false;
    uint32_t bound_count = world->eval.bound_count;
    Audition audition = {world, scene, cast};
    for (; audition.first_role < scene->parameter_count &&
           !scene->parameters[audition.first_role].ranges;
         audition.first_role++)
        tr_bind(&world->eval, tr_label_of(&scene->parameters[audition.first_role]),
                cast->values[audition.first_role]);
    bool is_filled = fill(&audition, audition.first_role) == FILLED;
    world->eval.bound_count = bound_count;
    return is_filled;
}

const char *tr_unfilled_role(const World *world, const Node *scene, const Cast *cast)
{
    return cast->unfilled < scene->parameter_count
               ? world->story->parameter_names.list.items[scene->parameters[cast->unfilled].name]
               : "";
}

bool tr_can_cast(World *world, const Node *scene, Withs withs)
{
    /* One who is in a scene or runs it can only be reacting, which ends that scene. */
    Engagement engagement = tr_engagement(&world->state, world->eval.self);
    Cast cast = {.own = world->turn.stage == STAGE_FLOW ? world->state.current_stack
                        : engagement.is_in              ? engagement.is_in
                                                        : engagement.runs};
    if (tr_cast(world, scene, withs, &cast))
        return true;
    if (scene->broken)
        tr_blocked(world, TROUPE_REASON_BROKEN, (Site){scene, scene->element}, NULL);
    else
        tr_blocked(world, TROUPE_REASON_NO_CAST,
                   (Site){scene, scene->extras->castings[cast.unfilled].element},
                   tr_unfilled_role(world, scene, &cast));
    return false;
}
