/* A soft range is compiled into each expression that names it, as a curve. */
#include "load/expr/compiler.h"
#include "modules/judging/judging.h"

typedef struct {
    Loader *loader;
    Draft *curve, *last;
} Shaper;

static void add_number(Shaper *shaper, double number)
{
    Loader *loader = shaper->loader;
    Draft *draft = tr_arena_take(loader->memory, &loader->syntax, 1, sizeof *draft);
    if (!draft)
        return;
    *draft = (Draft){OP_CONSTANT, TROUPE_TYPE_NUMBER, .source = "", .constant = number};
    tr_add_operand(shaper->curve, shaper->last, draft);
    shaper->last = draft;
}

static void add_point(Shaper *shaper, double x, double y)
{
    add_number(shaper, x);
    add_number(shaper, y);
}

/* A hard edge is a very steep one. */
static double past(double edge, double width, double direction)
{
    return edge + direction * fmax(width, fmax(fabs(edge), 1) * 0x1p-30);
}

static Draft *compile(Loader *loader, Element *element)
{
    uint32_t mistakes = loader->mistakes;
    Draft *value = tr_compile_within(loader, element, FIELD_OF, TROUPE_TYPE_NUMBER);
    double from = tr_number_field_or(loader, element, FIELD_FROM, -HUGE_VAL);
    double to = tr_number_field_or(loader, element, FIELD_TO, HUGE_VAL);
    double soft = tr_number_field(loader, element, FIELD_SOFT);
    double above = tr_number_field_or(loader, element, FIELD_ABOVE, soft);
    if (from > to)
        tr_error(loader, AT(element, FIELD_TO), N_("This ends before it begins. Swap the two."));
    Draft *curve = tr_arena_take(loader->memory, &loader->syntax, 1, sizeof *curve);
    if (!value || !curve || loader->mistakes != mistakes)
        return NULL;

    *curve = (Draft){OP_CURVE, TROUPE_TYPE_NUMBER, .is_degree = true};
    tr_add_operand(curve, NULL, value);
    Shaper shaper = {loader, curve, value};
    if (isfinite(from)) {
        add_point(&shaper, past(from, soft, -1), 0);
        add_point(&shaper, from, 1);
    }
    if (isfinite(to) && to != from)
        add_point(&shaper, to, 1);
    if (isfinite(to))
        add_point(&shaper, past(to, above, 1), 0);
    for (int x = 0; !isfinite(from) && !isfinite(to) && x < 2; x++)
        add_point(&shaper, x, 1);
    return loader->memory->failed ? NULL : curve;
}

bool tr_compile_range(Loader *loader, Tag tag, uint32_t index, Draft **draft)
{
    Library *library = tag == TAG_RANGE ? tr_open_library(loader) : NULL;
    if (!library)
        return tag == TAG_RANGE;
    /* Each is copied to where it is named, so a chain of them could grow without bounds. */
    if (library->compiling) {
        tr_error(loader, AT(library->compiling, FIELD_OF),
                 N_("A soft range cannot go by a soft range. Choose a plain value."));
        return true;
    }
    library->compiling = library->ranges[index];
    *draft = library->compiling ? compile(loader, library->compiling) : NULL;
    library->compiling = NULL;
    /* Its errors are reported once. */
    if (!*draft) {
        library->ranges[index] = NULL;
        loader->mistakes++;
    }
    return true;
}

void tr_check_ranges(Loader *loader)
{
    FOR_CHILDREN (range, loader->root, TAGS(TAG_RANGE))
        if (tr_loading(loader))
            tr_compile_range(loader, TAG_RANGE, range->index, &(Draft *){NULL});
}
