/* Loading a story, pass by pass, and freeing it. */
#include "load/expr/assembler.h"
#include "load/loader.h"

enum {
    LEAST_ROOM_FOR_BATCHES = 1024 * 1024
};

void troupe_story_def_init(TroupeStoryDef *def, size_t size)
{
    TroupeStoryDef defaults = {.size = size};
    memset(def, 0, size);
    tr_copy_def(def, size, &defaults, sizeof defaults);
}

/* Last, since a line may have the id of an attribute. */
static void declare_properties(Loader *loader)
{
    FOR_CHILDREN (kind, loader->root, TAGS(TAG_KIND))
        FOR_CHILDREN (element, kind, TAGS(TAG_ATTRIBUTE, TAG_RELATION))
            if (tr_field(element, FIELD_ID))
                tr_declare_other(loader, tr_keep(loader, tr_field(element, FIELD_ID)),
                                 tr_field(element, FIELD_TITLE), tr_field(element, FIELD_TAGS));
}

static void let_modules_mark(Loader *loader)
{
    for (uint32_t i = 0; i < MODULE_COUNT && tr_loading(loader); i++)
        if (tr_modules[i] && tr_modules[i]->mark_nodes)
            tr_modules[i]->mark_nodes(loader);
}

static void load_modules(Loader *loader)
{
    const Module **used = loader->story->used_modules;
    for (uint32_t i = 0; i < MODULE_COUNT && tr_loading(loader); i++)
        if (tr_modules[i] && tr_modules[i]->load(loader))
            *used++ = tr_modules[i];
    FOR_MODULES (module, loader->story)
        if (module->finish_loading && tr_loading(loader))
            module->finish_loading(loader);
}

static void load(Loader *loader, const char *json, size_t size)
{
    static void (*const passes[])(Loader *) = {
        tr_declare,        tr_load_values,     tr_load_cast,     tr_prepare_expressions,
        tr_find_cards,     let_modules_mark,   tr_outline_nodes, tr_check_loops,
        tr_trace_flow,     tr_load_functions,  tr_fill_nodes,    tr_load_belongings,
        load_modules,      tr_check_routines,  tr_make_watches,  tr_load_clock,
        tr_load_languages, declare_properties,
    };
    tr_read_export(loader, json, size);
    for (size_t i = 0; i < sizeof passes / sizeof *passes && tr_loading(loader); i++)
        passes[i](loader);
    /* After an error, a pass may have skipped fields that it knows. */
    if (tr_loading(loader) && loader->story->error_count == 0)
        tr_report_unread_fields(loader, loader->root);
    tr_sort_problems(loader->story);
}

static void free_loader(Loader *loader)
{
    Memory *memory = loader->memory;
    tr_flow_free(loader);
    tr_free_assembler(loader);
    tr_names_free(memory, &loader->line_ids);
    tr_names_free(memory, &loader->odd_words);
    tr_arena_free(memory, &loader->scratch);
    tr_arena_free(memory, &loader->syntax);
    FREE_ALL(memory, loader->text.items, loader->kinds.items, loader->nodes.items,
             loader->roots.items, loader->formulas.items);
}

TroupeStory *troupe_story_load(const char *json, size_t size, const TroupeStoryDef *def)
{
    TroupeStoryDef settings = {0};
    if (def)
        tr_copy_def(&settings, sizeof settings, def, def->size);
    Memory memory = tr_memory(settings.allocator, settings.user);
    TroupeStory *story = tr_allocate(&memory, 1, sizeof *story);
    if (!story)
        return NULL;
    *story = (TroupeStory){.memory = memory,
                           .translate = settings.translate,
                           .title = "",
                           .language = "",
                           .identity = ""};

    story->summons = (Node){.tag = TAG_ACTION, .id = "", .extras = &story->no_extras};

    Loader loader = {.story = story, .memory = &story->memory};
    load(&loader, json ? json : "", json ? size : 0);
    free_loader(&loader);
    /* Batches are only a help, so they take the room that loading has freed, and little more. */
    if (tr_loading(&loader))
        tr_make_batches(&loader, size > LEAST_ROOM_FOR_BATCHES ? size : LEAST_ROOM_FOR_BATCHES);
    if (!story->memory.failed)
        return story;
    troupe_story_free(story);
    return NULL;
}

void troupe_story_free(TroupeStory *story)
{
    if (!story)
        return;
    tr_free_languages(story);
    Memory memory = story->memory;
    Names *names[] = {&story->ids,
                      &story->texts,
                      &story->other_ids,
                      &story->property_names,
                      &story->parameter_names,
                      &story->roles,
                      &story->words,
                      &story->earlier_ids.names,
                      &story->earlier_properties.names};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        tr_names_free(&memory, names[i]);
    tr_arena_free(&memory, &story->arena);
    FREE_ALL(&memory, story->problems.items, story->symbols.items, story->others.items,
             story->properties.items, story->questions.items, story->variables.items,
             story->kinds.items, story->parts.items, story->kind_parts.items,
             story->earlier_ids.now.items, story->earlier_properties.now.items, story->cast.items,
             story->memos.items, story->nodes.items, story->processes.items, story->setups.items,
             story->functions.items, story->built_ins.items, story->constants.items,
             story->curves.items, story->calls.items, story);
}
