/* Works back from a goal to all that can have a bearing on it. */
#include "base/random.h"
#include "load/loader.h"
#include "modules/planning/planning.h"
#include "state/facts.h"

/* Beside the items that are read, the table of topics has these in place of `other`. */
enum {
    READ_OF_SOMEONE = 1,
    WRITTEN,
    NAMED,
    LOOKED_AT
};

typedef struct {
    Loader *loader;
    Problem *problem;
    const Node *action; /* That is being gone through, or NULL for the goal. */
    bool is_settled;    /* All that matters is known. */
} Survey;

static uint64_t key_of(ItemSort sort, uint32_t index, Who who, uint32_t note)
{
    return tr_fact_key((Fact)sort, who, note, index);
}

static bool has(const Problem *problem, uint64_t key)
{
    return tr_table_find(&problem->topics, key) != NULL;
}

/* True if it is new. */
static bool put(Survey *survey, uint64_t key)
{
    return !has(survey->problem, key) &&
           tr_table_put(survey->loader->memory, &survey->problem->topics, key);
}

static bool is_read(const Problem *problem, ItemSort sort, uint32_t index, Who who)
{
    return has(problem, key_of(sort, index, 0, 0)) ||
           has(problem, key_of(sort, index, who, who ? 0 : READ_OF_SOMEONE));
}

bool tr_matters(const Problem *problem, Item item)
{
    return item.sort >= ITEM_SPENT || is_read(problem, item.sort, item.index, item.who);
}

bool tr_may_change(const Problem *problem, Item item)
{
    return item.sort >= ITEM_SPENT ? item.sort < ITEM_PATIENCE
                                   : has(problem, key_of(item.sort, item.index, 0, WRITTEN));
}

bool tr_involves(const Problem *problem, const State *state, Who who)
{
    for (uint32_t i = 0; i < problem->kinds.count; i++)
        if (tr_kind_is(state->cast.items[who].kind, problem->kinds.items[i]))
            return true;
    return who <= problem->last_named && has(problem, key_of(ITEM_TARGET, 0, who, NAMED));
}

/* ---- What is read ---- */

static bool is_definite(const Expr *who)
{
    return !who || who->op == OP_SELF || who->op == OP_CHARACTER;
}

static void add_lookout(Survey *survey, Topic topic)
{
    const Node *action = survey->action;
    const Parameter *each = NULL;
    for (uint32_t i = 0; action && topic.owner && i < action->parameter_count; i++)
        if (topic.owner->op == OP_PARAMETER && action->parameters[i].ranges &&
            action->parameters[i].name == topic.owner->index)
            each = &action->parameters[i];
    if ((topic.sort > ITEM_RELATION && topic.sort != ITEM_KNOWLEDGE) || !is_definite(topic.other) ||
        (!each && !is_definite(topic.owner)))
        return;
    if (each || topic.other ||
        put(survey, key_of(topic.sort, topic.index, tr_named_owner(topic), LOOKED_AT)))
        (void)VEC_PUSH(survey->loader->memory, survey->problem->lookouts, (Lookout){topic, each});
}

static void add_topic(Survey *survey, Topic topic)
{
    put(survey, key_of(topic.sort, topic.index, tr_named_owner(topic), 0));
    put(survey, key_of(topic.sort, topic.index, 0, READ_OF_SOMEONE));
    if (survey->is_settled)
        add_lookout(survey, topic);
}

static void sign(Survey *survey, const char *text, size_t length)
{
    if (survey->is_settled)
        survey->problem->signature =
            tr_scramble(survey->problem->signature ^ tr_hash_bytes(text, length));
}

static void add_part(const Expr *part, void *user)
{
    Survey *survey = user;
    Topic topics[MOST_TOPICS];
    uint32_t count = tr_topics_read(survey->loader->story, part, topics);
    for (uint32_t i = 0; i < count; i++)
        add_topic(survey, topics[i]);
    survey->problem->has_opaque_parts |= tr_is_opaque(survey->loader->story, part);
    sign(survey, part->source, part->length);
    if (!survey->action && count > 0)
        survey->problem->goal_reads_doings |=
            topics->sort == ITEM_DEED || topics->sort == ITEM_TIMES;
    if (part->op == OP_CHARACTER && put(survey, key_of(ITEM_TARGET, 0, part->index, NAMED)) &&
        part->index > survey->problem->last_named)
        survey->problem->last_named = part->index;
}

static void add_reads(Survey *survey, const Expr *expr)
{
    tr_visit_parts(survey->loader->story, expr, add_part, survey);
}

static void add_position(Survey *survey, const Expr *owner)
{
    add_reads(survey, owner);
    for (uint32_t axis = PROPERTY_X; axis <= PROPERTY_Z; axis++)
        add_topic(survey, (Topic){ITEM_ATTRIBUTE, axis, owner});
}

static void add_each(Survey *survey, const Parameter *each)
{
    Problem *problem = survey->problem;
    bool is_new = each->ranges;
    for (uint32_t i = 0; i < problem->kinds.count; i++)
        is_new &= problem->kinds.items[i] != each->kind;
    if (is_new)
        (void)VEC_PUSH(survey->loader->memory, problem->kinds, each->kind);
    add_reads(survey, each->where);
    add_reads(survey, each->within);
}

/* ---- What is written ---- */

static const Expr anyone = {.op = OP_TARGET, .size = 1};

typedef struct {
    Survey *survey;
    bool matters;
} Weighing;

static void weigh_write(const Write *write, void *user)
{
    Weighing *weighing = user;
    Topic topic = write->topic;
    if (!is_read(weighing->survey->problem, topic.sort, topic.index, tr_named_owner(topic)))
        return;
    weighing->matters = true;
    put(weighing->survey, key_of(topic.sort, topic.index, 0, WRITTEN));
}

static void keep_element(Survey *survey, uint32_t element)
{
    tr_table_put(survey->loader->memory, &survey->problem->effects, (uint64_t)element + 1);
}

static void add_effect(Survey *survey, const Effect *effect)
{
    keep_element(survey, effect->element);
    if (effect->tag == TAG_MOVE) {
        add_position(survey, effect->who);
        add_position(survey, effect->what);
    } else if (effect->tag == TAG_FOR) {
        add_each(survey, effect->each);
    } else if (effect->tag == TAG_SET || effect->tag == TAG_ADD) {
        sign(survey, effect->what->source, effect->what->length);
        for (const Expr *owner = tr_first(effect->what); owner; owner = tr_next(owner))
            add_reads(survey, owner);
    } else if (effect->tag == TAG_GIVE || effect->tag == TAG_DROP || effect->tag == TAG_FORGET) {
        const char *id = effect->node->id;
        sign(survey, id, strlen(id));
        add_reads(survey, effect->who);
        for (uint32_t i = 0; effect->withs && i < effect->node->parameter_count; i++)
            add_reads(survey, effect->withs[i]);
    }
    survey->problem->has_endings |= effect->tag == TAG_FINISH;
    Guess guess = tr_guess_of(survey->loader->story, effect);
    add_reads(survey, guess.may);
    add_reads(survey, guess.must);
    add_reads(survey, tr_tried_value(survey->loader->story, effect));
}

/* Returns whether any of them matters. */
static bool add_effects(Survey *survey, const Effect *first)
{
    bool has_any = false;
    for (const Effect *effect = first; effect; effect = effect->next) {
        Weighing weighing = {survey, effect->tag == TAG_FAIL || effect->tag == TAG_FINISH};
        tr_visit_own_writes(effect, weigh_write, &weighing);
        weighing.matters |= add_effects(survey, effect->body);
        weighing.matters |= add_effects(survey, effect->otherwise);
        if (weighing.matters)
            add_effect(survey, effect);
        has_any |= weighing.matters;
    }
    return has_any;
}

static void add_movement(Survey *survey, const Node *action)
{
    const Movement *movement = action->extras->movement;
    Weighing weighing = {survey};
    tr_visit_move_writes(survey->loader->story, action, weigh_write, &weighing);
    add_reads(survey, movement->toward);
    if (!weighing.matters)
        return;
    keep_element(survey, action->element);
    add_position(survey, NULL);
    add_position(survey, movement->toward ? movement->toward : &anyone);
    add_reads(survey, movement->within);
}

/* False if nothing that it does matters so far. */
static bool add_action(Survey *survey, const Node *action)
{
    const TroupeStory *story = survey->loader->story;
    Weighing weighing = {survey};
    tr_visit_writes(story, action, weigh_write, &weighing);
    if (!weighing.matters || action->broken)
        return false;
    survey->action = action;
    sign(survey, action->id, strlen(action->id));
    for (uint32_t i = 0; i < action->parameter_count; i++) {
        add_each(survey, &action->parameters[i]);
        if (action->parameters[i].within) {
            add_position(survey, NULL);
            add_position(survey, &anyone);
        }
    }
    if (action->action.once && action->parameter_count == 0)
        add_topic(survey, (Topic){ITEM_DEED, action->index});
    const Extras *extras = action->extras;
    const Expr *reads[] = {action->when,
                           action->weight,
                           extras->proviso,
                           action->action.target,
                           extras->cooldown,
                           extras->proviso ? action->action.takes : NULL,
                           tr_planning_of(story, action).cost};
    for (size_t i = 0; i < sizeof reads / sizeof *reads; i++)
        add_reads(survey, reads[i]);
    add_effects(survey, action->effects);
    add_effects(survey, action->action.done);
    if (extras->movement)
        add_movement(survey, action);
    survey->problem->has_cooldowns |= extras->cooldown != NULL;
    survey->problem->has_opaque_parts |= extras->cooldown && extras->cooldown->op != OP_CONSTANT;
    return true;
}

/* ---- The whole ---- */

static void add_parameters(Survey *survey)
{
    Problem *problem = survey->problem;
    for (const Expr *part = problem->goal; part < problem->goal + problem->goal->size; part++) {
        problem->aims_vary |= part->op == OP_PARAMETER || part->op == OP_TARGET;
        if (part->op == OP_PARAMETER)
            (void)VEC_PUSH(survey->loader->memory, problem->parameters,
                           tr_label(part->index, (TroupeType)part->type));
    }
}

/* Moves a vector's items to the story's arena. */
static void *keep_items(Loader *loader, void *items, uint32_t *count, size_t size)
{
    void *kept = tr_arena_take(loader->memory, &loader->story->arena, *count, size);
    if (kept && items)
        memcpy(kept, items, *count * size);
    *count = kept ? *count : 0;
    tr_free(loader->memory, items);
    return kept;
}
#define KEEP(loader, vec) \
    ((vec).items = keep_items(loader, (vec).items, &(vec).count, sizeof *(vec).items))

Problem *tr_make_problem(Loader *loader, const StepPage *page, const Expr *goal)
{
    Problem *problem = NEW(loader, Problem, 1);
    if (!problem)
        return NULL;
    *problem = (Problem){tr_repertoire(loader->story)->problem_count++, page, .goal = goal};
    Survey survey = {loader, problem};
    add_reads(&survey, goal);
    problem->goal_reads_doings |= problem->has_opaque_parts;
    for (uint32_t known = NO_INDEX; known != problem->topics.used && tr_loading(loader);) {
        known = problem->topics.used;
        for (uint32_t i = 0; i < page->count; i++)
            add_action(&survey, page->actions[i]);
    }

    survey = (Survey){loader, problem, .is_settled = true};
    add_reads(&survey, goal);
    for (uint32_t i = 0; i < page->count; i++)
        if (add_action(&survey, page->actions[i]))
            (void)VEC_PUSH(loader->memory, problem->actions, page->actions[i]);
    add_parameters(&survey);
    tr_find_aims(loader, problem);
    KEEP(loader, problem->topics.entries);
    KEEP(loader, problem->effects.entries);
    KEEP(loader, problem->actions);
    KEEP(loader, problem->aims);
    KEEP(loader, problem->lookouts);
    KEEP(loader, problem->kinds);
    KEEP(loader, problem->parameters);
    return tr_loading(loader) ? problem : NULL;
}
