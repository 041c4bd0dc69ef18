#include "world/options.h"

#include <assert.h>
#include <string.h>

#include "expr/evaluate.h"
#include "world/candidates.h"
#include "world/cast.h"

typedef struct {
    const Parameter *list[3 * TROUPE_MAX_PARAMETERS];
    uint32_t count;
} Parameters;

static Parameters parameters_of(const Candidate *candidate)
{
    const Node *nodes[] = {candidate->action, candidate->info, candidate->handle};
    Parameters parameters = {0};
    for (size_t i = 0; i < 3; i++)
        for (uint32_t j = 0; nodes[i] && j < nodes[i]->parameter_count; j++)
            parameters.list[parameters.count++] = &nodes[i]->parameters[j];
    return parameters;
}

static const char *name_of(const World *world, const Parameter *parameter)
{
    return world->story->parameter_names.list.items[parameter->name];
}

static void put(World *world, const char *text)
{
    tr_text_put(&world->memory, &world->line, text);
}

static const char *write_stem(World *world, const Candidate *candidate)
{
    world->line.count = 0;
    put(world, candidate->action ? candidate->action->id : "");
    put(world, candidate->action && candidate->info ? ":" : "");
    put(world, candidate->info ? candidate->info->id : "");
    return tr_text_string(&world->line);
}

const char *tr_candidate_key(World *world, const Candidate *candidate)
{
    Parameters parameters = parameters_of(candidate);
    write_stem(world, candidate);
    for (uint32_t i = 0; i < parameters.count; i++) {
        double value = candidate->values[i];
        Numeral numeral;
        put(world, i ? "," : "(");
        put(world, name_of(world, parameters.list[i]));
        put(world, "=");
        if (parameters.list[i]->type == TROUPE_TYPE_CHARACTER)
            put(world, tr_character_id(world, (Who)value));
        else
            put(world, tr_print(world, parameters.list[i]->type, value, &numeral));
    }
    put(world, parameters.count ? ")" : "");
    return tr_text_string(&world->line);
}

/* ---- Labels ---- */

/* The first such line that the effects would speak as things stand. */
static const Expr *first_line(World *world, const Effect *first, Tag tag)
{
    for (const Effect *effect = first; effect; effect = effect->next) {
        const Expr *line = effect->tag == tag ? effect->what : NULL;
        if (effect->tag == TAG_VARY)
            line = first_line(world, effect->body, tag);
        if (effect->tag == TAG_IF)
            line = first_line(
                world, tr_holds(world, effect->what) ? effect->body : effect->otherwise, tag);
        world->faulted = false;
        if (line && line->first)
            return line;
    }
    return NULL;
}

typedef struct {
    const Node *node;
    Level level;
    const Expr *line; /* NULL where the title or id is shown. */
} Caption;

static bool find_caption(World *world, const Candidate *candidate, Caption *caption)
{
    const Node *node = caption->node;
    tr_enter_level(world, candidate, caption->level);
    caption->line = node->label ? node->label : first_line(world, node->effects, TAG_SAY);
    if (caption->line || strcmp(tr_title_of(world, node), node->id) != 0)
        return true;
    caption->line = first_line(world, node->effects, TAG_NARRATE);
    return caption->line != NULL;
}

static Caption caption_of(World *world, const Candidate *candidate)
{
    Caption caption = {candidate->action, LEVEL_ACTION};
    if (candidate->info)
        caption = (Caption){candidate->info, LEVEL_INFO};
    assert(caption.node);
    if (!find_caption(world, candidate, &caption) && candidate->handle) {
        caption = (Caption){candidate->handle, LEVEL_HANDLE};
        find_caption(world, candidate, &caption);
    }
    return caption;
}

/* One of the parameters from `known` on that the expression depends on, or NULL. */
static const Parameter *unknown_in(const Expr *expr, const Expr *target,
                                   const Parameters *parameters, uint32_t known)
{
    if (expr->op == OP_TARGET && target)
        return unknown_in(target, NULL, parameters, known);
    for (uint32_t i = known; expr->op == OP_PARAMETER && i < parameters->count; i++)
        if (parameters->list[i]->name == expr->index)
            return parameters->list[i];
    const Parameter *found = NULL;
    for (const Expr *operand = expr->first; operand && !found; operand = operand->next)
        found = unknown_in(operand, target, parameters, known);
    return found;
}

static void put_placeholder(World *world, const char *name)
{
    for (const char *at = name; *at; at++) {
        char letter = (char)(*at == '_'                               ? ' '
                             : at == name && *at >= 'a' && *at <= 'z' ? *at - 'a' + 'A'
                                                                      : *at);
        tr_text_add(&world->memory, &world->line, &letter, 1);
    }
}

static const char *write_label(World *world, const Candidate *candidate, Caption caption,
                               const Parameters *parameters, uint32_t known)
{
    const Node *aiming = caption.level == LEVEL_HANDLE && candidate->handle->action.target
                             ? candidate->handle
                             : candidate->action;
    world->line.count = 0;
    for (const Expr *piece = caption.line ? caption.line->first : NULL; piece;
         piece = piece->next) {
        const Parameter *unknown =
            unknown_in(piece, aiming ? aiming->action.target : NULL, parameters, known);
        Numeral numeral;
        if (piece->op == OP_WORDS)
            tr_text_add(&world->memory, &world->line, piece->source, piece->length);
        else if (unknown)
            put_placeholder(world, name_of(world, unknown));
        else
            put(world, tr_print(world, piece->type, tr_evaluate(world, piece), &numeral));
    }
    bool is_written = caption.line && !tr_faulted(world, caption.node, caption.node->element);
    return is_written ? tr_text_string(&world->line) : tr_title_of(world, caption.node);
}

static void write_labels(World *world, Arena *arena, const Candidate *candidate,
                         const Parameters *parameters, const char **labels)
{
    Aside aside = tr_step_aside(world);
    Caption caption = caption_of(world, candidate);
    for (uint32_t known = 0; known <= parameters->count; known++) {
        /* A line that stands in for a label reports its fault when it is spoken. */
        world->quiet = aside.quiet || known < parameters->count || !caption.node->label;
        *world->stream = aside.stream;
        labels[known] =
            tr_copy(world, arena, write_label(world, candidate, caption, parameters, known));
    }
    tr_step_back(world, aside);
}

TroupeOption *tr_push_option(World *world, Offer *offer, uint32_t parameter_count)
{
    TroupeOption option = {
        .parameter_count = parameter_count,
        .parameters =
            tr_arena_take(&world->memory, &offer->arena, parameter_count, sizeof(TroupeValue)),
        .labels = tr_arena_take(&world->memory, &offer->arena, parameter_count + 1, sizeof(char *)),
    };
    if (!option.parameters || !option.labels || !VEC_PUSH(&world->memory, offer->options, option))
        return NULL;
    return &offer->options.items[offer->options.count - 1];
}

const TroupeOption *tr_add_option(World *world, Offer *offer, const Candidate *candidate)
{
    Parameters parameters = parameters_of(candidate);
    TroupeOption *option = tr_push_option(world, offer, parameters.count);
    if (!option)
        return NULL;
    option->key = tr_copy(world, &offer->arena, tr_candidate_key(world, candidate));
    option->stem = tr_copy(world, &offer->arena, write_stem(world, candidate));
    for (uint32_t i = 0; i < parameters.count; i++)
        option->parameters[i] =
            tr_show_in(world, &offer->arena, parameters.list[i]->type, candidate->values[i],
                       name_of(world, parameters.list[i]));
    Who target = world->target;
    uint32_t bound_count = world->bound_count;
    write_labels(world, &offer->arena, candidate, &parameters, option->labels);
    tr_enter_level(world, candidate, LEVEL_HANDLE);
    world->bound_count = bound_count;
    world->target = target;
    return option;
}

void tr_detach_offer(World *world, Offer *offer)
{
    const TroupeOption *originals = offer->options.items;
    uint32_t count = offer->state == OFFER_CLOSED ? 0 : offer->options.count;
    *offer = (Offer){.state = offer->state,
                     .token = offer->token,
                     .occasion = offer->occasion,
                     .chosen = offer->chosen,
                     .stream_before = offer->stream_before,
                     .stream_after = offer->stream_after};
    for (uint32_t i = 0; i < count; i++) {
        const TroupeOption *original = &originals[i];
        TroupeOption *option = tr_push_option(world, offer, original->parameter_count);
        if (!option)
            return;
        option->key = tr_copy(world, &offer->arena, original->key);
        option->stem = tr_copy(world, &offer->arena, original->stem);
        for (uint32_t j = 0; j <= option->parameter_count; j++)
            option->labels[j] = tr_copy(world, &offer->arena, original->labels[j]);
        for (uint32_t j = 0; j < option->parameter_count; j++) {
            option->parameters[j] = original->parameters[j];
            option->parameters[j].text =
                tr_copy(world, &offer->arena, original->parameters[j].text);
        }
    }
}

void tr_free_offer(World *world, Offer *offer)
{
    tr_free(&world->memory, offer->options.items);
    tr_arena_free(&world->memory, &offer->arena);
}
