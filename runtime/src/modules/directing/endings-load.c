/* Lists the scenes that must stay within reach, and finds what begins only when it is led to. */
#include "load/loader.h"
#include "modules/directing/directing.h"

static void add_ending(Rulings *rulings, const Node *scene)
{
    for (uint32_t i = 0; i < rulings->ending_count; i++)
        if (rulings->endings[i] == scene)
            return;
    if (scene)
        rulings->endings[rulings->ending_count++] = scene;
}

static void set_led_to(Stake *stakes, const Node *node, bool is_led_to)
{
    if (node)
        stakes[node->index].is_led_to = is_led_to;
}

static void free_roots(Stake *stakes, const Part *parts, uint32_t count)
{
    for (const Part *part = parts; count-- > 0; part++) {
        set_led_to(stakes, part->root, false);
        for (uint32_t i = 0; i < part->layers.count; i++)
            set_led_to(stakes, part->layers.routines[i], false);
    }
}

static void note_page(Loader *loader, Element *element, Names *pages)
{
    const char *page = tr_field(element, FIELD_USING);
    if (page && tr_names_find(pages, page) == NO_INDEX)
        tr_names_add(loader->memory, pages, page);
}

/* A plan may take any action of a page that is planned with. */
static void free_steps(Loader *loader, const Element *director, Stake *stakes)
{
    Names pages = {0};
    FOR_CHILDREN (safeguard, director, TAGS(TAG_SAFEGUARD))
        note_page(loader, safeguard, &pages);
    FOR_CHILDREN (action, loader->root, TAGS(TAG_ACTION))
        if (loader->story->nodes.items[action->index].extras->goal)
            note_page(loader, action, &pages);
    FOR_CHILDREN (action, loader->root, TAGS(TAG_ACTION)) {
        const char *page = tr_field(action, "page");
        if (page && tr_names_find(&pages, page) != NO_INDEX)
            stakes[action->index].is_led_to = false;
    }
    tr_names_free(loader->memory, &pages);
}

static void find_what_is_led_to(Loader *loader, const Element *director, Stake *stakes)
{
    const TroupeStory *story = loader->story;
    const Node *end = story->nodes.items + story->nodes.count;
    for (uint32_t i = 0; i < tr_director(story)->beat_count; i++)
        set_led_to(stakes, tr_director(story)->beats[i].scene, true);
    set_led_to(stakes, story->start, true);
    for (const Node *node = story->nodes.items; node < end; node++) {
        for (uint32_t i = 0; i < node->link_count; i++)
            set_led_to(stakes, node->links[i].to, true);
        set_led_to(stakes, node->extras->runs, true);
        set_led_to(stakes, stakes[node->index].instead, true);
        stakes[node->index].is_led_to |= node->extras->flow && !tr_is_flow(node);
    }
    for (const Node *node = story->nodes.items; node < end; node++) {
        set_led_to(stakes, node->extras->tree, false);
        set_led_to(stakes,
                   node->tag == TAG_INFO     ? node->info.handle
                   : node->tag == TAG_ACTION ? node->action.otherwise
                                             : NULL,
                   false);
    }
    free_steps(loader, director, stakes);
    free_roots(stakes, story->parts.items, story->parts.count);
    free_roots(stakes, story->kind_parts.items, story->kind_parts.count);
}

void tr_load_endings(Loader *loader, Element *director, Rulings *rulings)
{
    const Node *ending = tr_director(loader->story)->ending;
    for (uint32_t i = 0; i < rulings->safeguard_count; i++)
        add_ending(rulings, rulings->safeguards[i].until);
    add_ending(rulings, ending);
    if (rulings->ending_count > 0)
        find_what_is_led_to(loader, director, rulings->stakes);
    if (ending && !rulings->stakes[ending->index].is_led_to)
        tr_warning(
            loader, AT(director, FIELD_ENDING),
            N_("The story cannot end with “%s”, since nothing leads there. Offer it, or link "
               "another scene to it."),
            ending->id);
}
