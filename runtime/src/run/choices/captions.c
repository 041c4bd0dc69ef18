/* A borrowed line must be the one that will be spoken. Most are found by reading ahead, with the
 * draws that the effects will make. Where something before the line bears on it, the option is
 * tried out in a copy of the world. */
#include "run/choices/captions.h"

#include <assert.h>

#include "language/language.h"
#include "run/effects.h"
#include "run/flows/cards.h"
#include "run/perform.h"
#include "run/report.h"
#include "run/variety.h"
#include "run/wording.h"

typedef struct {
    World *world;
    const Candidate *candidate;
    const Node *node;
    Tag tag;
    /* What has been passed over. */
    uint64_t changed; /* A bit for each variable and property, which several may share. */
    bool has_drawn, has_taught;
    /* What the line depends on. */
    bool is_unsure, asks_game;
} Reader;

static uint64_t bit_of(const Expr *place)
{
    return (uint64_t)1 << (place->op == OP_VARIABLE ? 63 - place->index % 64 : place->index % 64);
}

/* ---- What comes before the line ---- */

static const Expr *formula_of(const Reader *reader, const Expr *expr)
{
    return expr->op == OP_FUNCTION ? reader->world->story->functions.items[expr->index].formula
                                   : NULL;
}

static Reads reads_of(const Reader *reader, const Expr *expr)
{
    const BuiltIn *function = tr_built_in_of(reader->world->story, expr->op);
    return function ? function->reads : READS_NOTHING;
}

static void pass_expression(Reader *reader, const Expr *expr)
{
    if (!expr || !tr_spend(&reader->world->eval, 1))
        return;
    reader->has_drawn |= reads_of(reader, expr) == READS_CHANCE;
    pass_expression(reader, formula_of(reader, expr));
    for (const Expr *operand = tr_first(expr); operand; operand = tr_next(operand))
        pass_expression(reader, operand);
}

static void pass_effects(Reader *reader, const Effect *first);

static void pass_effect(Reader *reader, const Effect *effect)
{
    Tag tag = effect->tag;
    if ((tag == TAG_SET || tag == TAG_ADD) && effect->what)
        reader->changed |= bit_of(effect->what);
    if (tag == TAG_MOVE)
        reader->changed |= 1U << PROPERTY_X | 1U << PROPERTY_Y | 1U << PROPERTY_Z;
    reader->has_taught |=
        tag == TAG_GIVE || tag == TAG_DROP || tag == TAG_FORGET || tag == TAG_CALL;
    reader->is_unsure |= tag == TAG_FAIL;
    reader->has_drawn |= tag == TAG_VARY || effect->one;
    const Expr *const own[] = {effect->who, effect->what, effect->value};
    for (size_t i = 0; i < sizeof own / sizeof(const Expr *); i++)
        pass_expression(reader, own[i]);
    for (uint32_t i = 0; effect->node && effect->withs && i < effect->node->parameter_count; i++)
        pass_expression(reader, effect->withs[i]);
    pass_effects(reader, effect->body);
    pass_effects(reader, effect->otherwise);
}

static void pass_effects(Reader *reader, const Effect *first)
{
    for (const Effect *effect = first; effect; effect = effect->next)
        pass_effect(reader, effect);
}

static void pass_to_level(Reader *reader, Level level)
{
    const Candidate *candidate = reader->candidate;
    const Node *const actions[] = {candidate->action, candidate->handle};
    for (size_t i = 0; i < 2; i++)
        pass_expression(reader, actions[i] ? actions[i]->action.takes : NULL);
    if (level > LEVEL_ACTION && candidate->action)
        pass_effects(reader, candidate->action->effects);
    if (level > LEVEL_INFO && candidate->info)
        pass_effects(reader, candidate->info->effects);
    reader->has_taught |= level > LEVEL_ACTION;
}

/* ---- What the line depends on ---- */

static bool may_have_changed(const Reader *reader, const Expr *expr)
{
    const Candidate *candidate = reader->candidate;
    if (expr->op == OP_VARIABLE || expr->op == OP_OWN || expr->op == OP_ATTRIBUTE ||
        expr->op == OP_RELATION)
        return reader->changed & bit_of(expr);
    switch (reads_of(reader, expr)) {
    case READS_DEEDS:
        return (candidate->action && expr->index == candidate->action->index) ||
               (candidate->handle && expr->index == candidate->handle->index);
    case READS_KNOWLEDGE:
        return reader->has_taught;
    case READS_DOINGS:
        return true;
    case READS_ANYTHING:
        return reader->changed || reader->has_taught;
    case READS_CHANCE:
        return reader->has_drawn;
    default:
        return false;
    }
}

static void depend_on(Reader *reader, const Expr *expr)
{
    if (!expr || !tr_spend(&reader->world->eval, 1))
        return;
    reader->is_unsure |= may_have_changed(reader, expr) || (expr->type == TROUPE_TYPE_CHARACTER &&
                                                            reader->changed >> PROPERTY_NAME & 1);
    reader->asks_game |= expr->op == OP_FUNCTION && !formula_of(reader, expr) &&
                         reader->world->host.functions.items[expr->index].function;
    depend_on(reader, formula_of(reader, expr));
    for (const Expr *operand = tr_first(expr); operand; operand = tr_next(operand))
        depend_on(reader, operand);
}

static bool is_line(const Effect *effect, Tag tag)
{
    return effect->tag == tag && effect->what && tr_first(effect->what);
}

static bool holds_line(const Effect *effect, Tag tag)
{
    const Effect *const branches[] = {effect->body, effect->otherwise};
    for (size_t i = 0; i < 2; i++)
        for (const Effect *child = branches[i]; child; child = child->next)
            if (holds_line(child, tag))
                return true;
    return is_line(effect, tag);
}

static const Effect *first_line(Reader *reader, const Effect *first);

static const Effect *line_in(Reader *reader, const Effect *effect)
{
    World *world = reader->world;
    if (!holds_line(effect, reader->tag) || effect->tag == TAG_FOR) {
        reader->is_unsure |= effect->tag == TAG_FOR && holds_line(effect, reader->tag);
        pass_effect(reader, effect);
        return NULL;
    }
    depend_on(reader, effect->when);
    if (tr_is_ruled_out_line(world, reader->node, effect))
        return NULL;
    pass_expression(reader, effect->who);
    depend_on(reader, effect->what);
    if (effect->tag == TAG_IF) {
        bool holds =
            !(effect->once && tr_is_used_up(world, effect)) && tr_holds(&world->eval, effect->what);
        world->eval.faulted = false;
        return first_line(reader, holds ? effect->body : effect->otherwise);
    }
    if (effect->tag != TAG_VARY)
        return effect;
    reader->is_unsure |= reader->has_drawn;
    for (const Effect *child = effect->body; child; child = child->next)
        depend_on(reader, child->tag == TAG_SAY || child->tag == TAG_NARRATE ? child->when : NULL);
    const Effect *child = tr_pick_variant(world, reader->node, effect, false);
    return child ? line_in(reader, child) : NULL;
}

static const Effect *first_line(Reader *reader, const Effect *first)
{
    const Effect *line = NULL;
    for (const Effect *effect = first; effect && !line; effect = effect->next)
        line = line_in(reader, effect);
    return line;
}

/* ---- Trials ---- */

static World *try_out(World *world, const Candidate *candidate)
{
    World *trial = tr_copy_for_trial(world);
    if (!trial)
        return NULL;
    trial->host.listening = 1U << TROUPE_EVENT_SAY | 1U << TROUPE_EVENT_NARRATE;
    trial->turn.candidate = *candidate;
    if (world->turn.stage == STAGE_FLOW)
        tr_try_out_card(trial, *world->eval.stream);
    else
        tr_perform(trial);
    world->memory.failed |= trial->memory.failed;
    return trial;
}

static void find_spoken(const Effect *effect, void *user)
{
    Caption *caption = user;
    if (effect->element == caption->element && is_line(effect, effect->tag))
        caption->line = effect->what;
}

static void borrow_from_trial(Caption *caption, Tag tag)
{
    const World *trial = caption->trial;
    TroupeEventKind kind = tag == TAG_SAY ? TROUPE_EVENT_SAY : TROUPE_EVENT_NARRATE;
    for (uint32_t i = 0; !trial->memory.failed && !caption->line && i < trial->out.events.count;
         i++) {
        const TroupeEvent *event = &trial->out.events.items[i];
        if (event->kind != kind || strcmp(event->node, caption->node->id) != 0)
            continue;
        caption->element = event->element;
        tr_visit_effects(caption->node, find_spoken, caption);
        caption->values = caption->line ? event->values : NULL;
    }
}

/* ---- Captions ---- */

static void borrow_line(World *world, const Candidate *candidate, Caption *caption, Tag tag)
{
    uint64_t stream = *world->eval.stream;
    Reader reader = {world, candidate, caption->node, tag};
    pass_to_level(&reader, caption->level);
    const Effect *effect = first_line(&reader, caption->node->effects);
    caption->stream = *world->eval.stream;
    *world->eval.stream = stream;
    if (!reader.is_unsure || reader.asks_game) {
        caption->line = effect ? effect->what : NULL;
        caption->element = effect ? effect->element : 0;
    } else if (caption->trial || (caption->trial = try_out(world, candidate))) {
        borrow_from_trial(caption, tag);
    }
}

static bool find_caption(World *world, const Candidate *candidate, Caption *caption)
{
    const Node *node = caption->node;
    tr_enter_level(world, candidate, caption->level);
    caption->line = node->label;
    caption->element = node->element;
    caption->stream = *world->eval.stream;
    if (!node->label)
        borrow_line(world, candidate, caption, TAG_SAY);
    if (caption->line || strcmp(tr_title_of(world, node), node->id) != 0)
        return true;
    borrow_line(world, candidate, caption, TAG_NARRATE);
    return caption->line != NULL;
}

Caption tr_caption_of(World *world, const Candidate *candidate)
{
    Caption caption = {candidate->stop ? candidate->stop : candidate->action, LEVEL_ACTION};
    if (candidate->info)
        caption = (Caption){candidate->info, LEVEL_INFO};
    assert(caption.node);
    if (!find_caption(world, candidate, &caption) && candidate->handle) {
        caption = (Caption){candidate->handle, LEVEL_HANDLE, .trial = caption.trial};
        find_caption(world, candidate, &caption);
    }
    return caption;
}
