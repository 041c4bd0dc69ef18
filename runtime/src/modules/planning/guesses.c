/* Reads what trials go by where an effect has chance or asks the game. */
#include "load/loader.h"
#include "modules/planning/planning.h"

typedef struct {
    Loader *loader;
    Scope *scope;
    bool has_trials;
} Guesser;

static uint32_t last_number(const Element *element)
{
    const Element *last = element->first;
    while (last && last->next)
        last = last->next;
    return last ? last_number(last) : element->number;
}

static void keep_guess(Loader *loader, const Effect *effect, Guess guess)
{
    Repertoire *all = tr_open_repertoire(loader);
    if (all && !all->guesses) {
        uint32_t count = last_number(loader->root) + 1;
        all->guesses = NEW(loader, Guess, count);
        all->guess_count = all->guesses ? count : 0;
    }
    if (all && effect->element < all->guess_count)
        all->guesses[effect->element] = guess;
}

/* ---- The sure parts of a condition ---- */

static bool is_junction(const Expr *part)
{
    return part->op == OP_AND || part->op == OP_OR || part->op == OP_NOT;
}

/* Writes the condition as it is if each part with such doubts goes for it, or against it. */
static void put_bound(Loader *loader, Text *text, const Expr *part, unsigned doubts, bool is_for)
{
    Memory *memory = loader->memory;
    tr_text_put(memory, text, "(");
    if (!(tr_doubts_of(loader->story, part) & doubts)) {
        tr_text_add(memory, text, part->source, part->length);
    } else if (!is_junction(part)) {
        tr_text_put(memory, text, is_for ? "true" : "false");
    } else if (part->op == OP_NOT) {
        tr_text_put(memory, text, "not ");
        put_bound(loader, text, tr_first(part), doubts, !is_for);
    } else {
        put_bound(loader, text, tr_first(part), doubts, is_for);
        tr_text_put(memory, text, part->op == OP_AND ? " and " : " or ");
        put_bound(loader, text, tr_next(tr_first(part)), doubts, is_for);
    }
    tr_text_put(memory, text, ")");
}

static const Expr *bound_of(const Guesser *guesser, Element *element, const Expr *condition,
                            unsigned doubts, bool is_for)
{
    Loader *loader = guesser->loader;
    Text text = {0};
    put_bound(loader, &text, condition, doubts, is_for);
    const Expr *bound =
        tr_derived_condition(loader, element, FIELD_WHEN, guesser->scope, tr_text_string(&text));
    tr_free(loader->memory, text.items);
    return bound;
}

/* ---- Effects ---- */

static void load_guess(const Guesser *guesser, Element *element, const Effect *effect)
{
    Loader *loader = guesser->loader;
    Guess guess = {0};
    if (tr_field(element, FIELD_EXPECTED) && tr_rule(element->tag, FIELD_EXPECTED)->name)
        guess.expected =
            effect->tag == TAG_SET
                ? tr_value_for(loader, element, FIELD_EXPECTED, guesser->scope, effect->what)
                : tr_expression(loader, element, FIELD_EXPECTED, guesser->scope);
    unsigned doubts = guess.expected ? DOUBT_CHANCE | DOUBT_OPAQUE : DOUBT_CHANCE;
    if (effect->tag == TAG_IF && (guess.expected || guesser->has_trials) &&
        is_junction(effect->what) && tr_doubts_of(loader->story, effect->what) & doubts) {
        guess.may = bound_of(guesser, element, effect->what, doubts, true);
        guess.must = bound_of(guesser, element, effect->what, doubts, false);
    }
    if (guess.expected || guess.may)
        keep_guess(loader, effect, guess);
}

/* The effects are those of the owner's children that have no error. */
static void load_list(const Guesser *guesser, Element *owner, const Effect *effect)
{
    Scope *scope = guesser->scope;
    for (Element *child = owner->first; child && effect; child = child->next) {
        if (child->number != effect->element)
            continue;
        load_guess(guesser, child, effect);
        if (effect->tag == TAG_FOR)
            scope->locals[scope->local_count++] = effect->each;
        load_list(guesser, child, effect->body);
        scope->local_count -= effect->tag == TAG_FOR;
        FOR_CHILDREN (otherwise, child, TAGS(TAG_ELSE))
            load_list(guesser, otherwise, effect->otherwise);
        effect = effect->next;
    }
}

void tr_load_guesses(Loader *loader, const Node *node, Scope *scope, bool has_trials)
{
    Guesser guesser = {loader, scope, has_trials};
    Element *element = loader->nodes.items[node->index];
    load_list(&guesser, element, node->effects);
    if (node->tag != TAG_ACTION)
        return;
    FOR_CHILDREN (leg, element, TAGS(TAG_DONE, TAG_FAILED, TAG_DURING))
        load_list(&guesser, leg,
                  leg->tag == TAG_DONE     ? node->action.done
                  : leg->tag == TAG_FAILED ? node->extras->failed
                                           : node->extras->during);
}
