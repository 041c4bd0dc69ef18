/* Compiles the director, and the scores and high points that any scene may have. */
#include "load/loader.h"
#include "modules/directing/directing.h"
#include "modules/directing/trail.h"

Element *tr_director_element(const Loader *loader)
{
    FOR_CHILDREN (element, loader->root, TAGS(TAG_DIRECTOR))
        return element;
    return NULL;
}

void tr_declare_plots(Loader *loader)
{
    Director *director = loader->story->modules[MODULE_DIRECTING] = NEW(loader, Director, 1);
    Element *element = director ? tr_director_element(loader) : NULL;
    if (!element)
        return;
    director->beat_count = tr_count_children(element, TAGS(TAG_BEAT));
    FOR_CHILDREN (plot, element, TAGS(TAG_PLOT)) {
        plot->index = director->plot_count++;
        tr_declare_id(loader, plot);
        FOR_CHILDREN (step, plot, TAGS(TAG_STEP)) {
            step->index = director->step_count++;
            director->beat_count += tr_count_children(step, TAGS(TAG_BEAT));
            tr_declare_id(loader, step);
        }
    }
}

static Node node_of(Loader *loader, Element *element, const char *id, const Node *giver)
{
    const Symbol *symbol = id ? tr_story_symbol(loader->story, id) : NULL;
    Node node = {.tag = element->tag,
                 .id = symbol ? loader->story->ids.list.items[symbol - loader->story->symbols.items]
                              : "",
                 .element = element->number,
                 .line = element->line,
                 .extras = &loader->story->no_extras};
    if (tr_rule(element->tag, FIELD_WHEN)->name)
        node.when = tr_unowned_expression(loader, element, FIELD_WHEN, giver);
    if (tr_rule(element->tag, FIELD_WEIGHT)->name)
        node.weight = tr_unowned_expression(loader, element, FIELD_WEIGHT, giver);
    return node;
}

/* ---- What any scene may have ---- */

static void load_scores(Loader *loader, Element *element, Node *owner)
{
    Scope scope = {0};
    uint32_t mistakes = loader->mistakes;
    uint32_t at = 0;
    for (; at < owner->parameter_count && !owner->parameters[at].ranges; at++)
        scope.locals[scope.local_count++] = &owner->parameters[at];
    FOR_CHILDREN (role, element, TAGS(TAG_ROLE)) {
        Casting *casting = &owner->extras->castings[at];
        scope.locals[scope.local_count++] = &owner->parameters[at++];
        casting->score = tr_expression(loader, role, FIELD_SCORE, &scope);
        if (casting->score && casting->is)
            tr_warning(loader, AT(role, FIELD_SCORE),
                       N_("This role names its player, so the score does not count. Remove one."));
    }
    owner->broken |= loader->mistakes != mistakes;
}

static void load_peak(Loader *loader, Element *element, const Node *action)
{
    Director *director = tr_director(loader->story);
    if (!tr_field(element, FIELD_PEAK) || !tr_bool_field(loader, element, FIELD_PEAK))
        return;
    if (!action->extras->flow || tr_is_of_routine(action))
        tr_error(loader, AT(element, FIELD_PEAK),
                 N_("Only a card of a scene can have “%s”. Remove it."), FIELD_PEAK);
    else if (director->peaks || (director->peaks = NEW(loader, bool, loader->story->nodes.count)))
        director->peaks[action->index] = true;
}

/* Also in the scenes that they run or lead to. */
static void find_peaks(Loader *loader, Director *director)
{
    Trail trail = {loader->story, loader->memory};
    for (uint32_t i = 0; director->peaks && i < director->beat_count; i++) {
        Beat *beat = &director->beats[i];
        tr_begin_trail(&trail);
        tr_add_to_trail(&trail, beat->scene);
        for (const Node *node; !beat->has_peak && (node = tr_follow_trail(&trail));)
            beat->has_peak = director->peaks[node->index];
    }
    tr_free_trail(&trail);
}

static void find_reactions(Loader *loader, Director *director)
{
    const TroupeStory *story = loader->story;
    Trail trail = {story, loader->memory};
    director->reactions = NEW(loader, bool, story->nodes.count);
    tr_begin_trail(&trail);
    for (uint32_t i = 0; director->reactions && i < story->nodes.count; i++)
        if (story->nodes.items[i].tag == TAG_EVENT)
            tr_add_to_trail(&trail, &story->nodes.items[i]);
    for (const Node *node; director->reactions && (node = tr_follow_trail(&trail));)
        director->reactions[node->index] = true;
    tr_free_trail(&trail);
}

/* ---- Scenes on offer, and plots ---- */

static void load_beat(Loader *loader, Element *element, const PlotStep *step)
{
    Director *director = tr_director(loader->story);
    Beat *beat = &director->beats[director->beat_count++];
    uint32_t mistakes = loader->mistakes;
    const Node *scene = tr_node_field(loader, element, FIELD_SCENE);
    const Node *event = tr_node_field(loader, element, FIELD_EVENT);
    if (event && step)
        tr_error(loader, AT(element, FIELD_EVENT),
                 N_("A scene of a plot waits for its step, and cannot break in on an event. Offer "
                    "it outside the plot."));
    else if (event)
        loader->story->nodes.items[event->index].event.is_noted = true;

    Scope scope = {0};
    const Node *giver = step ? &step->plot->node : event;
    for (uint32_t i = 0; giver && i < giver->parameter_count; i++)
        scope.locals[scope.local_count++] = &giver->parameters[i];
    *beat = (Beat){node_of(loader, element, scene ? scene->id : NULL, giver), scene,
                   step ? NULL : event, step};
    beat->cooldown = tr_unowned_expression(loader, element, FIELD_COOLDOWN, NULL);
    beat->withs = tr_load_call(loader, element, scene, &scope);
    beat->changes = tr_field(element, FIELD_CHANGES)
                        ? tr_number_field(loader, element, FIELD_CHANGES)
                        : (double)NAN;
    beat->once = tr_bool_field(loader, element, FIELD_ONCE);
    beat->node.broken = !scene || scene->broken || loader->mistakes != mistakes;
}

static void load_step(Loader *loader, Element *element, const Plot *plot)
{
    Director *director = tr_director(loader->story);
    PlotStep *step = &director->steps[element->index];
    *step = (PlotStep){tr_keep(loader, tr_field(element, FIELD_ID)), plot, director->beat_count,
                       tr_count_children(element, TAGS(TAG_BEAT))};
    if (step->beat_count == 0)
        tr_error(loader, AT(element, NULL),
                 N_("This step has no scene, so its plot could never go on. Give it one."));
    FOR_CHILDREN (beat, element, TAGS(TAG_BEAT))
        load_beat(loader, beat, step);
}

static void load_plot(Loader *loader, Element *element)
{
    Plot *plot = &tr_director(loader->story)->plots[element->index];
    uint32_t mistakes = loader->mistakes;
    plot->node = node_of(loader, element, tr_field(element, FIELD_ID), NULL);
    plot->once = tr_bool_field(loader, element, FIELD_ONCE);
    if (tr_take_extras(loader, &plot->node))
        tr_outline_inputs(loader, element, &plot->node);
    if (!tr_loading(loader))
        return;
    plot->first_role = tr_director(loader->story)->role_count;
    tr_director(loader->story)->role_count += plot->node.parameter_count;
    tr_fill_flow(loader, element, &plot->node);
    load_scores(loader, element, &plot->node);
    if (tr_count_children(element, TAGS(TAG_STEP)) == 0)
        tr_error(loader, AT(element, NULL), N_("This plot has no steps. Give it one."));
    plot->node.broken |= loader->mistakes != mistakes;
    FOR_CHILDREN (step, element, TAGS(TAG_STEP)) {
        plot->first_step = step->index - plot->step_count++;
        load_step(loader, step, plot);
    }
}

static void load_arc(Loader *loader, Element *element, Arc *arc)
{
    uint32_t mistakes = loader->mistakes;
    arc->node = node_of(loader, element, NULL, NULL);
    arc->node.weight = tr_unowned_expression(loader, element, FIELD_PULL, NULL);
    const Expr *of = tr_unowned_expression(loader, element, FIELD_OF, NULL);
    arc->points = NEW(loader, Point, tr_count_children(element, TAGS(TAG_POINT)));
    FOR_CHILDREN (child, element, TAGS(TAG_POINT)) {
        if (!arc->points)
            return;
        Point *point = &arc->points[arc->point_count++];
        *point = tr_load_point(loader, child);
        if (point > arc->points && point->x < point[-1].x)
            tr_error(loader, AT(child, FIELD_X),
                     N_("A curve's points must go from left to right. Reorder them."));
    }
    if (arc->point_count == 0)
        tr_error(loader, AT(element, NULL),
                 N_("The arc has no points. Draw the course that its value should take."));
    arc->of = loader->mistakes == mistakes ? of : NULL;
}

static void load_own(Loader *loader, Element *element, Director *director)
{
    uint32_t mistakes = loader->mistakes;
    director->node = node_of(loader, element, NULL, NULL);
    director->node.broken = loader->mistakes != mistakes;
    director->rest = tr_unowned_expression(loader, element, FIELD_REST, NULL);
    director->ending = tr_node_field(loader, element, FIELD_ENDING);
    director->beats = NEW(loader, Beat, director->beat_count);
    director->plots = NEW(loader, Plot, director->plot_count);
    director->steps = NEW(loader, PlotStep, director->step_count);
    director->beat_count = 0;
    Element *arc = tr_only_child(loader, element, TAG_ARC);
    if (arc)
        load_arc(loader, arc, &director->arc);
    FOR_CHILDREN (child, element, TAGS(TAG_BEAT, TAG_PLOT)) {
        if (!tr_loading(loader))
            return;
        if (child->tag == TAG_PLOT)
            load_plot(loader, child);
        else
            load_beat(loader, child, NULL);
    }
    if (!tr_loading(loader))
        return;
    find_peaks(loader, director);
    find_reactions(loader, director);
    tr_check_casting(loader, element);
}

bool tr_load_director(Loader *loader)
{
    TroupeStory *story = loader->story;
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        if (story->nodes.items[i].tag == TAG_SCENE)
            load_scores(loader, loader->nodes.items[i], &story->nodes.items[i]);
        else if (story->nodes.items[i].tag == TAG_ACTION)
            load_peak(loader, loader->nodes.items[i], &story->nodes.items[i]);
    }
    Element *element = tr_only_child(loader, loader->root, TAG_DIRECTOR);
    if (element)
        load_own(loader, element, tr_director(story));
    return tr_director(story)->exists = element && tr_loading(loader);
}
