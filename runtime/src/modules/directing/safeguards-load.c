/* Reads safeguards and stand-ins, and finds the nodes that could break a safeguard. */
#include "language/language.h"
#include "load/loader.h"
#include "modules/directing/directing.h"

/* What expressions read, or effects write. Numbers share bits, which only makes it cautious. */
typedef struct {
    uint64_t variables, properties, deeds;
    bool knowledge, anything;
} Footprint;

static uint64_t bit_of(uint32_t number)
{
    return (uint64_t)1 << number % 64;
}

static void note_place(Footprint *footprint, const Expr *part)
{
    if (part->op == OP_VARIABLE)
        footprint->variables |= bit_of(part->index);
    else if (part->op == OP_OWN || part->op == OP_ATTRIBUTE || part->op == OP_RELATION)
        footprint->properties |= bit_of(part->index);
}

static void note_reads(const TroupeStory *story, Footprint *footprint, const Expr *expr)
{
    for (const Expr *part = expr; part < expr + expr->size; part++) {
        const BuiltIn *function = tr_built_in_of(story, (Op)part->op);
        Reads reads = function ? function->reads : READS_NOTHING;
        note_place(footprint, part);
        footprint->deeds |= reads == READS_DEEDS ? bit_of(part->index) : 0;
        footprint->knowledge |= reads == READS_KNOWLEDGE;
        footprint->anything |= reads >= READS_DOINGS || part->op == OP_FUNCTION;
    }
}

static void note_writes(const Effect *effect, void *user)
{
    Footprint *footprint = user;
    if (effect->tag == TAG_SET || effect->tag == TAG_ADD)
        note_place(footprint, effect->what);
    if (effect->tag == TAG_MOVE)
        footprint->properties |= bit_of(PROPERTY_X) | bit_of(PROPERTY_Y) | bit_of(PROPERTY_Z);
    footprint->knowledge |= tr_tags_have(TAGS(TAG_GIVE, TAG_DROP, TAG_FORGET), effect->tag);
    footprint->anything |= effect->tag == TAG_CALL || effect->tag == TAG_JOIN;
}

static bool could_break(const Node *node, Footprint read)
{
    if (node->tag != TAG_ACTION && node->tag != TAG_INFO)
        return false;
    Footprint written = {0};
    tr_visit_effects(node, note_writes, &written);
    bool writes = written.variables || written.properties || written.knowledge || written.anything;
    return (read.variables & written.variables) || (read.properties & written.properties) ||
           (read.knowledge && written.knowledge) || (read.deeds & bit_of(node->index)) ||
           (read.anything && (writes || (node->tag == TAG_ACTION && node->action.remembered)));
}

static void load_safeguard(Loader *loader, Element *element, Rulings *rulings, Footprint *read)
{
    uint32_t mistakes = loader->mistakes;
    Safeguard safeguard = {.origin = {"", element->number, element->line}};
    safeguard.source = tr_keep(loader, tr_field(element, FIELD_HOLDS));
    safeguard.holds = tr_unowned_expression(loader, element, FIELD_HOLDS, NULL);
    safeguard.by = tr_unowned_expression(loader, element, FIELD_BY, NULL);
    safeguard.until = tr_node_field(loader, element, FIELD_UNTIL);
    const Symbol *page = tr_ref_field(loader, element, FIELD_USING);
    if (rulings->safeguard_count == MOST_SAFEGUARDS)
        tr_error(loader, AT(element, NULL),
                 N_("There are more safeguards than the limit of 63. Join some with “and”."));
    if (page && !rulings->planner)
        tr_error(loader, AT(element, FIELD_USING),
                 N_("This build of Troupe cannot plan, so it cannot put a safeguard right."));
    if (loader->mistakes != mistakes || !safeguard.holds || !safeguard.until)
        return;
    if (page && rulings->planner)
        safeguard.question = rulings->planner->pose(loader, page->index, safeguard.holds);
    note_reads(loader->story, read, safeguard.holds);
    /* The way back may rest on anything. */
    read->anything |= safeguard.question != NULL;
    rulings->mendable |= (Bits)(safeguard.question != NULL) << rulings->safeguard_count;
    rulings->safeguards[rulings->safeguard_count++] = safeguard;
    tr_check_mender(loader, element);
}

static const Node *load_stand_in(Loader *loader, Element *element, const Node *action)
{
    const Node *instead = tr_node_field(loader, element, FIELD_INSTEAD);
    const char *message =
        !instead ? NULL
        : instead->extras->flow != action->extras->flow
            ? N_("“%s” is on another page, and cannot take this action’s place. Choose one on the "
                 "same page.")
        : tr_field(loader->nodes.items[instead->index], FIELD_INSTEAD)
            ? N_("“%s” has a stand-in of its own, so it cannot be one. Choose another action.")
        : instead->parameter_count > 0 || instead->action.uses != NO_INDEX
            ? N_("“%s” has options to choose among, so it cannot be a stand-in. Choose a plain "
                 "action.")
            : NULL;
    if (message)
        tr_error(loader, AT(element, FIELD_INSTEAD), message, instead->id);
    return message ? NULL : instead;
}

void tr_load_safeguards(Loader *loader, Element *director, Rulings *rulings)
{
    const TroupeStory *story = loader->story;
    Footprint read = {0};
    for (uint32_t i = 0; i < MODULE_COUNT; i++)
        if (tr_modules[i] && tr_modules[i]->seek)
            rulings->planner = tr_modules[i];
    if (director) {
        rulings->safeguards =
            NEW(loader, Safeguard, tr_count_children(director, TAGS(TAG_SAFEGUARD)));
        FOR_CHILDREN (element, director, TAGS(TAG_SAFEGUARD))
            if (rulings->safeguards)
                load_safeguard(loader, element, rulings, &read);
    }
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        const Node *node = &story->nodes.items[i];
        rulings->stakes[i].is_guarded = could_break(node, read);
        if (node->tag == TAG_ACTION)
            rulings->stakes[i].instead = load_stand_in(loader, loader->nodes.items[i], node);
    }
}
