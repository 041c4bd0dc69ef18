/* Compiles the tables of examples. */
#include "load/loader.h"
#include "modules/judging/judging.h"

Library *tr_open_library(Loader *loader)
{
    TroupeStory *story = loader->story;
    if (tr_library(story))
        return tr_library(story);
    Library *library = NEW(loader, Library, 1);
    Element **ranges =
        tr_arena_take(loader->memory, &loader->scratch,
                      tr_count_children(loader->root, TAGS(TAG_RANGE)), sizeof(Element *));
    if (loader->memory->failed)
        return NULL;
    FOR_CHILDREN (range, loader->root, TAGS(TAG_RANGE))
        ranges[range->index] = range;
    library->ranges = ranges;
    return story->modules[MODULE_JUDGING] = library;
}

static Aspect *find_aspect(const Casebook *book, const char *name)
{
    for (uint32_t i = 0; i < book->aspect_count; i++)
        if (strcmp(name, book->aspects[i].name) == 0)
            return &book->aspects[i];
    return NULL;
}

static void load_aspect(Loader *loader, Element *element, Casebook *book, Scope *scope)
{
    Aspect aspect = {tr_keep(loader, tr_text_field(loader, element, FIELD_NAME)),
                     tr_expression(loader, element, FIELD_IS, scope),
                     tr_number_field(loader, element, FIELD_IMPORTANCE),
                     DBL_MAX,
                     -DBL_MAX,
                     element->number};
    if (find_aspect(book, aspect.name))
        tr_error(loader, AT(element, FIELD_NAME), N_("“%s” is given twice. Remove one."),
                 aspect.name);
    else if (book->aspect_count == MOST_ASPECTS)
        tr_error(loader, AT(element, NULL), N_("There are more columns than the limit of 32."));
    else
        book->aspects[book->aspect_count++] = aspect;
}

static void load_seen(Loader *loader, Element *element, const Casebook *book, double *values)
{
    const char *name = tr_text_field(loader, element, FIELD_NAME);
    if (!tr_text_field(loader, element, FIELD_VALUE) || !name)
        return;
    Aspect *aspect = find_aspect(book, name);
    if (!aspect)
        tr_warning(loader, AT(element, FIELD_NAME),
                   N_("The examples have no column “%s”, so this value is not used."), name);
    if (!aspect || !aspect->value)
        return;
    double *value = &values[aspect - book->aspects];
    if (*value != UNSAID)
        tr_error(loader, AT(element, FIELD_NAME), N_("“%s” is given twice. Remove one."), name);
    uint32_t mistakes = loader->mistakes;
    double literal = tr_literal_field(loader, element, FIELD_VALUE,
                                      &(Slot){.type = (TroupeType)aspect->value->type});
    if (loader->mistakes != mistakes)
        return;
    *value = literal;
    aspect->least = fmin(aspect->least, literal);
    aspect->most = fmax(aspect->most, literal);
}

static uint32_t count_blanks(const Casebook *book, const Example *example)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < book->aspect_count; i++)
        count += example->values[i] == UNSAID;
    return count;
}

static void load_examples(Loader *loader, Element *holder, Casebook *book)
{
    const TroupeStory *story = loader->story;
    uint32_t count = tr_count_children(holder, TAGS(TAG_EXAMPLE));
    if (count > MOST_EXAMPLES)
        tr_refuse(loader, AT(holder, NULL),
                  N_("There are more examples than the limit of 10,000."));
    Example *rows = tr_arena_take(loader->memory, &loader->scratch, count, sizeof *rows);
    book->examples = NEW(loader, Example, count);
    uint32_t row = 0;
    FOR_CHILDREN (element, holder, TAGS(TAG_EXAMPLE)) {
        double *values = NEW(loader, double, book->aspect_count);
        if (!tr_loading(loader))
            return;
        for (uint32_t i = 0; i < book->aspect_count; i++)
            values[i] = UNSAID;
        FOR_CHILDREN (seen, element, TAGS(TAG_SEEN))
            load_seen(loader, seen, book, values);
        const Symbol *symbol = tr_ref_field(loader, element, FIELD_REF);
        rows[row] = (Example){symbol ? story->ids.list.items[symbol - story->symbols.items] : NULL,
                              values, row + 1};
        row++;
    }
    for (uint32_t blanks = 0; blanks <= book->aspect_count; blanks++)
        for (uint32_t i = 0; i < row; i++)
            if (count_blanks(book, &rows[i]) == blanks)
                book->examples[book->example_count++] = rows[i];
}

static void load_book(Loader *loader, Element *element, Casebook *book)
{
    TroupeStory *story = loader->story;
    bool is_decision = element->tag == TAG_DECISION;
    Node *node = is_decision ? &story->nodes.items[element->index] : NEW(loader, Node, 1);
    book->aspects = NEW(loader, Aspect, tr_count_children(element, TAGS(TAG_ASPECT)));
    if (!tr_loading(loader))
        return;
    if (!is_decision)
        *node = (Node){.id = "",
                       .element = element->number,
                       .line = element->line,
                       .extras = &story->no_extras};
    book->node = node;
    Scope scope = is_decision ? tr_scope_of(node) : (Scope){0};
    FOR_CHILDREN (aspect, element, TAGS(TAG_ASPECT))
        load_aspect(loader, aspect, book, &scope);
    load_examples(loader, element, book);
    if (!is_decision)
        return;
    book->keeps = (uint32_t)tr_number_field(loader, element, FIELD_KEEPS);
    book->well = tr_expression(loader, element, FIELD_WELL, &(Scope){0});
    book->adviser = (Adviser){tr_weigh_by_example, book->keeps ? tr_note_choice : NULL};
    node->pick = PICK_BEST;
    tr_advise(loader, node, &book->adviser);
}

static bool has_table(const Element *element)
{
    return tr_tag_holds(element->tag, TAG_EXAMPLE) &&
           tr_count_children(element, TAGS(TAG_ASPECT, TAG_EXAMPLE)) > 0;
}

static void check_idle_fields(Loader *loader, Element *decision)
{
    const char *keeps = tr_field(decision, FIELD_KEEPS);
    if (tr_field(decision, FIELD_WELL) || keeps)
        tr_warning(loader, AT(decision, keeps ? FIELD_KEEPS : FIELD_WELL),
                   N_("This decision has no examples, so it remembers no choices."));
}

bool tr_load_judging(Loader *loader)
{
    tr_check_ranges(loader);
    uint32_t count = 0;
    for (Element *element = loader->root->first; element; element = element->next) {
        if (has_table(element))
            count++;
        else if (element->tag == TAG_DECISION)
            check_idle_fields(loader, element);
    }
    Library *library = count ? tr_open_library(loader) : NULL;
    if (!library)
        return false;
    library->books = NEW(loader, Casebook, count);
    for (Element *element = loader->root->first; element && tr_loading(loader);
         element = element->next)
        if (has_table(element))
            load_book(loader, element, &library->books[library->book_count++]);
    return true;
}
