/* Characters, crowds and places, and the infos and portraits that they start with. */
#include <string.h>

#include "load/loader.h"

static const char *numbered(Loader *loader, const char *stem, const char *mark, uint32_t number)
{
    Numeral numeral;
    return TEXT_JOIN(loader->memory, &loader->text, stem, mark, tr_numeral(&numeral, number));
}

static void add_members(Loader *loader, Element *element, Part *part)
{
    const char *id = tr_field(element, FIELD_ID);
    const char *name = tr_field(element, FIELD_NAME);
    id = id ? id : "";
    name = name ? name : id;
    if (part->count * (double)(strlen(id) + strlen(name)) > (double)TROUPE_MAX_FILE_BYTES)
        tr_refuse(loader, AT(element, FIELD_COUNT),
                  N_("The names of this crowd add up to more than the limit of 64 MiB."));
    Names *texts = &loader->story->texts;
    if (part->count > texts->list.count && tr_loading(loader))
        (void)VEC_RESERVE_SPARINGLY(loader->memory, texts->list, texts->list.count + part->count);
    part->id_size = strlen(part->crowd ? numbered(loader, id, "#", part->count) : id) + 1;
    char *ids = tr_loading(loader) ? NEW(loader, char, part->count * part->id_size) : NULL;
    part->ids = ids;
    for (uint32_t i = 0; ids && i < part->count && tr_loading(loader); i++) {
        const char *own = part->crowd ? numbered(loader, id, "#", i + 1) : id;
        memcpy(ids + i * part->id_size, own, strlen(own) + 1);
        part->name =
            tr_text_number(loader, part->crowd ? numbered(loader, name, " ", i + 1) : name);
        loader->story->cast.items[part->first + i] = (uint32_t)part->name;
    }
}

static void load_part(Loader *loader, Element *element, Part *part, const Kind **plain)
{
    part->id = tr_keep(loader, tr_field(element, FIELD_ID));

    part->kind = tr_kind_field(loader, element, FIELD_KIND);
    if (part->kind)
        part->starts = tr_load_starts(loader, element, part->kind);
    else if (!(part->kind = *plain = *plain ? *plain : tr_plain_kind(loader)))
        return;
    part->root = tr_root_field(loader, element, part->kind->root);
    part->layers = tr_layers_field(loader, element, part->kind->layers);
    part->priority = tr_number_field_or(loader, element, FIELD_PRIORITY, part->kind->priority);
    if (part->kind->prop)
        part->priority = 0;
    part->is_named = !part->crowd;
    part->player = tr_bool_field(loader, element, FIELD_PLAYER);
    double sample = tr_number_field(loader, element, FIELD_SAMPLE);
    part->sample = sample < TROUPE_MAX_WORK ? (uint32_t)sample : TROUPE_MAX_WORK;
    add_members(loader, element, part);
}

static void load_place(Loader *loader, Element *element, Part *part, const Kind *plain)
{
    const Kind *kind =
        element->tag == TAG_PLACE ? tr_kind_field(loader, element, FIELD_KIND) : NULL;
    if (kind && !kind->prop)
        tr_error(
            loader, AT(element, FIELD_KIND),
            N_("A place can only be of a kind that is a prop. Make the kind one, or choose another."));
    part->id = tr_keep(loader, tr_field(element, FIELD_ID));
    part->kind = kind && kind->prop ? kind : plain;
    part->starts = tr_load_starts(loader, element, part->kind);
    part->is_named = true;
    part->route = tr_load_route(loader, element);
    add_members(loader, element, part);
}

static void load_places(Loader *loader)
{
    Kind *plain = loader->story->place_count ? tr_plain_kind(loader) : NULL;
    if (!plain)
        return;
    plain->prop = true;
    FOR_CHILDREN (element, loader->root, TAGS(TAG_PLACES))
        if (tr_loading(loader))
            load_place(loader, element, &loader->story->parts.items[element->index], plain);
}

static void make_kind_parts(Loader *loader)
{
    TroupeStory *story = loader->story;
    if (!VEC_ZEROED(loader->memory, story->kind_parts, story->kinds.count))
        return;
    for (uint32_t i = 0; i < story->kinds.count; i++) {
        const Kind *kind = &story->kinds.items[i];
        story->kind_parts.items[i] =
            (Part){.id = tr_keep(loader, tr_field(loader->kinds.items[i], FIELD_ID)),
                   .kind = kind,
                   .root = kind->root,
                   .layers = kind->layers,
                   .priority = kind->prop ? 0 : kind->priority,
                   .line = loader->kinds.items[i]->line};
    }
}

void tr_load_cast(Loader *loader)
{
    TroupeStory *story = loader->story;
    const Part *last = story->parts.count ? &story->parts.items[story->parts.count - 1] : NULL;
    if (!VEC_ZEROED(loader->memory, story->cast, last ? last->first + last->count : 0))
        return;
    int32_t *offsets = NEW(loader, int32_t, story->properties.count);
    for (uint32_t i = 0; offsets && i < story->properties.count; i++)
        offsets[i] = -1;
    story->no_kind = (Kind){.offsets = offsets, .prop = true};
    story->no_part = (Part){.id = "", .kind = &story->no_kind};
    make_kind_parts(loader);
    load_places(loader);

    const Kind *plain = NULL;
    FOR_CHILDREN (element, loader->root, TAGS(TAG_CHARACTER))
        if (tr_loading(loader))
            load_part(loader, element, &story->parts.items[element->index], &plain);
}

static Holding *load_holdings(Loader *loader, Element *owner)
{
    Holding *first = NULL;
    Holding **tail = &first;
    FOR_CHILDREN (child, owner, TAGS(TAG_HAS)) {
        uint32_t mistakes = loader->mistakes;
        Scope scope = {0};
        Holding holding = {.element = child->number};

        holding.info = tr_node_field(loader, child, FIELD_INFO);
        holding.withs = tr_load_withs(loader, child, holding.info, &scope, true);
        if (loader->mistakes == mistakes && (*tail = NEW(loader, Holding, 1))) {
            **tail = holding;
            tail = &(*tail)->next;
        }
    }
    return first;
}

static Portrait *load_portraits(Loader *loader, Element *owner)
{
    Portrait *first = NULL;
    Portrait **tail = &first;
    FOR_CHILDREN (child, owner, TAGS(TAG_PORTRAIT)) {
        uint32_t mistakes = loader->mistakes;
        Scope scope = {0};
        Portrait portrait = {.file = tr_keep(loader, tr_text_field(loader, child, FIELD_FILE))};
        portrait.when = tr_expression(loader, child, FIELD_WHEN, &scope);
        if (loader->mistakes == mistakes && (*tail = NEW(loader, Portrait, 1))) {
            **tail = portrait;
            tail = &(*tail)->next;
        }
    }
    return first;
}

void tr_load_belongings(Loader *loader)
{
    TroupeStory *story = loader->story;
    FOR_CHILDREN (element, loader->root, TAGS(TAG_KIND))
        story->kinds.items[element->index].holdings = load_holdings(loader, element);
    FOR_CHILDREN (element, loader->root, TAGS(TAG_CHARACTER)) {
        story->parts.items[element->index].holdings = load_holdings(loader, element);
        story->parts.items[element->index].portraits = load_portraits(loader, element);
    }
}
