/* Gives every record its index and every id its symbol, so that later passes can refer ahead. */
#include "load/loader.h"

static bool is_place(const Element *element)
{
    return tr_tags_have(TAGS(TAG_PLACES), element->tag);
}

void tr_declare_id(Loader *loader, Element *element)
{
    TroupeStory *story = loader->story;
    const char *id = tr_text_field(loader, element, FIELD_ID);
    const char *title = tr_field(element, FIELD_TITLE);
    const char *tags = tr_field(element, FIELD_TAGS);
    if (!id)
        return;
    if (tr_story_symbol(story, id)) {
        tr_error(loader, AT(element, FIELD_ID),
                 N_("The id “%s” is already in use. Give this one another."), id);
        return;
    }
    /* A bad id is declared all the same, or each use of it would be reported too. */
    tr_check_id(loader, AT(element, FIELD_ID), id);
    Tag tag = is_place(element) ? TAG_CHARACTER : element->tag;
    if (!title && tag == TAG_CHARACTER)
        title = tr_field(element, FIELD_NAME);
    tr_was_field(loader, element, &story->earlier_ids, story->symbols.count);
    const char *kept = tr_keep(loader, id);
    Symbol symbol = {.tag = tag,
                     .index = element->index,
                     .title = title ? tr_keep(loader, title) : kept,
                     .tags = tr_keep_words(loader, tags)};
    if (VEC_PUSH(loader->memory, story->symbols, symbol))
        tr_names_add(loader->memory, &story->ids, kept);
}

void tr_declare_other(Loader *loader, const char *id, const char *title, const char *tags)
{
    TroupeStory *story = loader->story;
    if (tr_names_find(&story->other_ids, id) != NO_INDEX)
        return;
    Symbol symbol = {.title = title ? tr_keep(loader, title) : id,
                     .tags = tr_keep_words(loader, tags)};
    if (VEC_PUSH(loader->memory, story->others, symbol))
        tr_names_add(loader->memory, &story->other_ids, id);
}

static void declare_part(Loader *loader, Element *element)
{
    TroupeStory *story = loader->story;
    Part *part = &story->parts.items[element->index];
    part->crowd = !is_place(element) && tr_field(element, FIELD_COUNT);
    double count = part->crowd ? tr_number_field_or(loader, element, FIELD_COUNT, 1) : 1;
    part->first = element->index ? part[-1].first + part[-1].count : 0;
    part->line = element->line;
    if (part->first + count > TROUPE_MAX_CHARACTERS)
        tr_refuse(loader, AT(element, FIELD_COUNT),
                  N_("The cast is larger than the limit of 200,000 characters. Make it smaller."));
    else
        part->count = (uint32_t)count;
}

static void declare_node(Loader *loader, Element *element)
{
    TroupeStory *story = loader->story;
    Node *node = &story->nodes.items[element->index];
    const char *id = element->tag == TAG_SETUP ? NULL : tr_field(element, FIELD_ID);
    uint32_t symbol = id ? tr_names_find(&story->ids, id) : NO_INDEX;
    *node = (Node){.tag = element->tag,
                   .index = element->index,
                   .id = symbol == NO_INDEX ? "" : story->ids.list.items[symbol],
                   .element = element->number,
                   .line = element->line,
                   .extras = &story->no_extras};
    story->has_flows |= tr_is_flow(node);
    story->has_routines |= element->tag == TAG_ROUTINE;
    loader->nodes.items[element->index] = element;
    if (element->tag == TAG_DECISION || element->tag == TAG_ACTION)
        tr_field(element, "page");
    if (element->tag == TAG_PROCESS && VEC_PUSH(loader->memory, story->processes, node))
        node->process.order = story->processes.count - 1;
    if (element->tag == TAG_SETUP)
        (void)VEC_PUSH(loader->memory, story->setups, node);
}

static bool is_node(Tag tag)
{
    return tr_tags_have(TAGS(TAG_RUNNABLE), tag);
}

static bool make_room(Loader *loader)
{
    TroupeStory *story = loader->story;
    Memory *memory = loader->memory;
    uint32_t counts[TAG_COUNT] = {0};
    FOR_CHILDREN (place, loader->root, TAGS(TAG_PLACES))
        place->index = counts[TAG_CHARACTER]++;
    story->place_count = counts[TAG_CHARACTER];
    for (Element *record = loader->root->first; record; record = record->next)
        if (!is_place(record))
            record->index = counts[is_node(record->tag) ? TAG_DECISION : record->tag]++;
    return VEC_ZEROED(memory, story->variables, counts[TAG_VARIABLE]) &&
           VEC_ZEROED(memory, story->kinds, counts[TAG_KIND]) &&
           VEC_ZEROED(memory, loader->kinds, counts[TAG_KIND]) &&
           VEC_ZEROED(memory, story->parts, counts[TAG_CHARACTER]) &&
           VEC_ZEROED(memory, loader->roots, counts[TAG_TREE]) &&
           VEC_ZEROED(memory, story->nodes, counts[TAG_DECISION]) &&
           VEC_ZEROED(memory, loader->nodes, counts[TAG_DECISION]) &&
           VEC_ZEROED(memory, story->functions, counts[TAG_FUNCTION]) &&
           VEC_ZEROED(memory, loader->formulas, counts[TAG_FUNCTION]);
}

void tr_declare(Loader *loader)
{
    tr_text_number(loader, "");

    if (!make_room(loader))
        return;
    FOR_CHILDREN (place, loader->root, TAGS(TAG_PLACES))
        declare_part(loader, place);
    for (Element *record = loader->root->first; record && tr_loading(loader);
         record = record->next) {
        if (tr_rule(record->tag, FIELD_ID)->required)
            tr_declare_id(loader, record);
        if (is_node(record->tag))
            declare_node(loader, record);
        else if (record->tag == TAG_CHARACTER)
            declare_part(loader, record);
        else if (record->tag == TAG_KIND)
            loader->kinds.items[record->index] = record;
        else if (record->tag == TAG_FUNCTION)
            loader->formulas.items[record->index].element = record;
    }
    for (uint32_t i = 0; i < MODULE_COUNT && tr_loading(loader); i++)
        if (tr_modules[i] && tr_modules[i]->declare)
            tr_modules[i]->declare(loader);
    FOR_CHILDREN (tree, loader->root, TAGS(TAG_TREE))
        if (tr_loading(loader))
            loader->roots.items[tree->index] = tr_node_field(loader, tree, FIELD_ROOT);
}
