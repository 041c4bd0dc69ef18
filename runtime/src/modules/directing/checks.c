/* Warnings of what loads, but cannot mean what it seems to. */
#include "language/language.h"
#include "load/loader.h"
#include "modules/directing/directing.h"
#include "troupe-tools.h"

enum {
    MOST_FORMULAS = 256 /* That are looked into for one expression. */
};

typedef struct {
    bool self, target;
} Persons;

static void gather_persons(const TroupeStory *story, const Expr *expr, Persons *persons,
                           uint32_t *formulas)
{
    for (uint32_t i = 0; expr && i < expr->size; i++) {
        persons->self |= expr[i].op == OP_SELF || expr[i].op == OP_OWN;
        persons->target |= expr[i].op == OP_TARGET;
        if (expr[i].op == OP_FUNCTION && (*formulas)++ < MOST_FORMULAS)
            gather_persons(story, story->functions.items[expr[i].index].formula, persons, formulas);
    }
}

static Persons persons_in(const TroupeStory *story, const Expr *expr)
{
    Persons persons = {0};
    gather_persons(story, expr, &persons, &(uint32_t){0});
    return persons;
}

static void check_persons(Loader *loader, Place place, const Expr *expr, bool has_target)
{
    Persons persons = persons_in(loader->story, expr);
    if (persons.self)
        tr_warning(loader, place,
                   N_("“I” (self) is nobody here, since the director is no character. Name the "
                      "character or the role that is meant."));
    else if (persons.target && !has_target)
        tr_warning(loader, place,
                   N_("The other one (target) is nobody here, since the director is no character. "
                      "Name the character or the role that is meant."));
}

const Expr *tr_unowned_expression(Loader *loader, Element *element, const char *field,
                                  const Node *giver)
{
    Scope scope = {0};
    for (uint32_t i = 0; giver && i < giver->parameter_count; i++)
        scope.locals[scope.local_count++] = &giver->parameters[i];
    const Expr *expr = tr_expression(loader, element, field, &scope);
    check_persons(loader, AT(element, field), expr, giver && giver->tag == TAG_EVENT);
    return expr;
}

/* ---- Roles ---- */

static void check_roles(Loader *loader, const Element *element, const Node *owner, bool has_target)
{
    uint32_t at = tr_count_children(element, TAGS(TAG_PARAM));
    FOR_CHILDREN (role, element, TAGS(TAG_ROLE)) {
        const Casting *casting = &owner->extras->castings[at];
        check_persons(loader, AT(role, FIELD_IS), casting->is, has_target);
        check_persons(loader, AT(role, FIELD_WHERE), owner->parameters[at++].where, has_target);
        check_persons(loader, AT(role, FIELD_SCORE), casting->score, true);
    }
}

static void check_offered_scenes(Loader *loader)
{
    const TroupeStory *story = loader->story;
    const Director *director = tr_director(story);
    enum {
        BY_EVENT = 1,
        BY_TURN = 2
    };
    uint8_t *offers = tr_arena_take(loader->memory, &loader->scratch, story->nodes.count + 1, 1);
    for (uint32_t i = 0; offers && i < director->beat_count; i++)
        if (director->beats[i].scene)
            offers[director->beats[i].scene->index] |=
                director->beats[i].event ? BY_EVENT : BY_TURN;
    for (uint32_t i = 0; offers && i < story->nodes.count; i++)
        if (offers[i])
            check_roles(loader, loader->nodes.items[i], &story->nodes.items[i],
                        offers[i] == BY_EVENT);
}

static const char *name_of(const Loader *loader, const Node *owner, uint32_t role)
{
    return loader->story->parameter_names.list.items[owner->parameters[role].name];
}

static bool has_namesake(const Loader *loader, const Node *owner, const char *name)
{
    return tr_parameter_index(loader->story, owner, name) != NO_INDEX;
}

/* True if one of the scene's own roles is nearly one of the plot's, which it lacks. */
static bool check_spelling(Loader *loader, const Element *element, const Beat *beat)
{
    const Node *plot = &beat->step->plot->node;
    const Node *scene = beat->scene;
    for (uint32_t i = 0; scene && i < scene->parameter_count; i++) {
        TroupeGuess guess = {name_of(loader, scene, i)};
        if (!scene->parameters[i].ranges || scene->extras->castings[i].is ||
            (beat->withs && beat->withs[i]) || has_namesake(loader, plot, guess.word))
            continue;
        for (uint32_t j = 0; j < plot->parameter_count; j++)
            if (!has_namesake(loader, scene, name_of(loader, plot, j)))
                troupe_guess_offer(&guess, name_of(loader, plot, j));
        if (!guess.best)
            continue;
        tr_warning(loader, AT(element, FIELD_SCENE),
                   N_("“%s” has the role “%s” where its plot has “%s”, so they may go to different "
                      "characters. Give them the same name."),
                   scene->id, guess.word, guess.best);
        return true;
    }
    return false;
}

static bool names(const Expr *expr, const Parameter *role)
{
    for (uint32_t i = 0; expr && i < expr->size; i++)
        if (expr[i].op == OP_PARAMETER && expr[i].index == role->name)
            return true;
    return false;
}

static bool is_role_of_beat(const Beat *beat, const Parameter *role)
{
    bool is_used = !beat->scene || beat->node.broken || names(beat->node.when, role) ||
                   names(beat->node.weight, role);
    for (uint32_t i = 0; !is_used && i < beat->scene->parameter_count; i++)
        is_used = beat->scene->parameters[i].name == role->name ||
                  (beat->withs && names(beat->withs[i], role));
    return is_used;
}

static bool is_role_used(const Loader *loader, const Plot *plot, uint32_t index)
{
    const Director *director = tr_director(loader->story);
    const Node *node = &plot->node;
    const Parameter *role = &node->parameters[index];
    /* As a text, it may be asked about. */
    bool is_used = tr_names_find(&loader->story->texts, name_of(loader, node, index)) != NO_INDEX;
    for (uint32_t i = index + 1; i < node->parameter_count; i++)
        is_used |=
            names(node->parameters[i].where, role) || names(node->extras->castings[i].score, role);
    for (uint32_t i = 0; i < plot->step_count; i++) {
        const PlotStep *step = &director->steps[plot->first_step + i];
        for (uint32_t j = 0; j < step->beat_count; j++)
            is_used |= is_role_of_beat(&director->beats[step->first_beat + j], role);
    }
    return is_used;
}

static void check_withs(Loader *loader, const Element *element, const Beat *beat)
{
    for (uint32_t i = 0; beat->withs && i < beat->scene->parameter_count; i++)
        check_persons(loader, AT(element, NULL), beat->withs[i], beat->event != NULL);
}

/* Gives the beat after its last. */
static const Beat *check_plot(Loader *loader, const Element *element, const Beat *beat)
{
    const Plot *plot = &tr_director(loader->story)->plots[element->index];
    bool is_misspelt = false;
    check_roles(loader, element, &plot->node, false);
    FOR_CHILDREN (step, element, TAGS(TAG_STEP)) {
        FOR_CHILDREN (offer, step, TAGS(TAG_BEAT)) {
            check_withs(loader, offer, beat);
            is_misspelt |= check_spelling(loader, offer, beat++);
        }
    }
    uint32_t at = 0;
    FOR_CHILDREN (role, element, TAGS(TAG_ROLE)) {
        if (!is_misspelt && !plot->node.broken && !is_role_used(loader, plot, at))
            tr_warning(loader, AT(role, FIELD_NAME),
                       N_("No scene of this plot has the role “%s”, so it counts for nothing. Give "
                          "the scenes a role of that name."),
                       name_of(loader, &plot->node, at));
        at++;
    }
    return beat;
}

void tr_check_casting(Loader *loader, Element *director)
{
    const Beat *beat = tr_director(loader->story)->beats;
    check_offered_scenes(loader);
    FOR_CHILDREN (child, director, TAGS(TAG_BEAT, TAG_PLOT)) {
        if (child->tag == TAG_PLOT)
            beat = check_plot(loader, child, beat);
        else
            check_withs(loader, child, beat++);
    }
}

/* ---- Who puts a safeguard right ---- */

typedef struct {
    const TroupeStory *story;
    bool needs_self;
} Need;

static void note_expression(Need *need, const Expr *expr)
{
    need->needs_self |= persons_in(need->story, expr).self;
}

static void note_effect(const Effect *effect, void *user)
{
    Need *need = user;
    need->needs_self |= !effect->who && tr_tags_have(TAGS(TAG_SAY, TAG_GIVE, TAG_DROP, TAG_FORGET,
                                                          TAG_JOIN, TAG_MOVE),
                                                     effect->tag);
    note_expression(need, effect->who);
    note_expression(need, effect->what);
    note_expression(need, effect->value);
}

void tr_check_mender(Loader *loader, Element *safeguard)
{
    const char *page = tr_field(safeguard, FIELD_USING);
    if (tr_field(safeguard, FIELD_BY) && !page)
        tr_warning(loader, AT(safeguard, FIELD_BY),
                   N_("There are no actions to put this right with. Choose a page of them."));
    if (tr_field(safeguard, FIELD_BY) || !page)
        return;
    FOR_CHILDREN (element, loader->root, TAGS(TAG_ACTION)) {
        const Node *action = &loader->story->nodes.items[element->index];
        const char *own = tr_field(element, "page");
        if (!own || strcmp(own, page) != 0)
            continue;
        Need need = {loader->story};
        note_expression(&need, action->when);
        tr_visit_effects(action, note_effect, &need);
        if (!need.needs_self)
            continue;
        tr_warning(loader, AT(safeguard, FIELD_USING),
                   N_("“%s” needs someone to do it. Choose who puts this right."), action->id);
        return;
    }
}
