#include "story/shortcut.h"

#include <math.h>
#include <string.h>

#include "story/loader.h"

/* One lane of Affines. */
typedef struct {
    enum {
        CONSTANT,
        VARIABLE,
        OWN
    } source;
    uint32_t index;
    double k, c;
} Affine;

typedef struct {
    Affine y, z;
    double c;
} TermRest;

typedef struct {
    Affine left, right;
    double least, most;
    bool negated;
} Gate;

/* One link. */
typedef struct {
    Affine x;
    TermRest rest;
    Gate gates[MOST_GATES];
    uint32_t gate_count;
    bool is_product, fits;
} Draft;

static Affine constant(double value)
{
    return (Affine){.c = value};
}

static Affine negated(Affine form)
{
    form.k = -form.k;
    form.c = -form.c;
    return form;
}

static bool is_sum(const Expr *expr)
{
    return expr->op == OP_ADD || expr->op == OP_SUBTRACT;
}

/* Each step is taken only where it rounds as the expression itself would. */
static bool match_affine(const Expr *expr, Affine *form)
{
    if (expr->op == OP_CONSTANT || expr->op == OP_VARIABLE || expr->op == OP_OWN) {
        *form = expr->op == OP_CONSTANT ? constant(expr->k)
                : expr->op == OP_OWN    ? (Affine){OWN, expr->index, expr->k, expr->c}
                                        : (Affine){VARIABLE, expr->index, 1};
        return true;
    }
    if (!is_sum(expr) && expr->op != OP_MULTIPLY)
        return false;
    bool constant_first = expr->first->op == OP_CONSTANT;
    const Expr *number = constant_first ? expr->first : expr->first->next;
    if (number->op != OP_CONSTANT ||
        !match_affine(constant_first ? expr->first->next : expr->first, form) || form->c != 0)
        return false;
    if (expr->op == OP_MULTIPLY) {
        bool is_exact = form->k == 1;
        form->k = number->k;
        return is_exact;
    }
    *form = expr->op == OP_SUBTRACT && constant_first ? negated(*form) : *form;
    form->c = expr->op == OP_SUBTRACT && !constant_first ? -number->k : number->k;
    return true;
}

static bool match_product(const Expr *expr, Affine *x, Affine *y)
{
    *y = constant(1);
    return match_affine(expr, x) || (expr->op == OP_MULTIPLY && match_affine(expr->first, x) &&
                                     match_affine(expr->first->next, y));
}

static bool match_sum(const Expr *expr, Affine *x, TermRest *rest)
{
    rest->z = constant(0);
    if (match_product(expr, x, &rest->y))
        return true;
    if (!is_sum(expr))
        return false;
    const Expr *left = expr->first;
    if (match_product(left, x, &rest->y) && match_affine(left->next, &rest->z)) {
        rest->z = expr->op == OP_SUBTRACT ? negated(rest->z) : rest->z;
        return true;
    }
    if (!match_product(left->next, x, &rest->y) || !match_affine(left, &rest->z))
        return false;
    *x = expr->op == OP_SUBTRACT ? negated(*x) : *x;
    return true;
}

static bool match_weight(const Expr *expr, Affine *x, TermRest *rest)
{
    *x = constant(1);
    *rest = (TermRest){.y = constant(1)};
    if (!expr || match_sum(expr, x, rest))
        return true;
    if (!is_sum(expr) || expr->first->next->op != OP_CONSTANT)
        return false;
    rest->c = expr->op == OP_ADD ? expr->first->next->k : -expr->first->next->k;
    return match_sum(expr->first, x, rest);
}

static bool match_condition(Draft *draft, const Expr *expr, bool wanted)
{
    static const Gate comparisons[] = {
        [OP_EQUAL] = {.negated = false},     [OP_UNEQUAL] = {.negated = true},
        [OP_AT_MOST] = {.least = -HUGE_VAL}, [OP_GREATER] = {.least = -HUGE_VAL, .negated = true},
        [OP_AT_LEAST] = {.most = HUGE_VAL},  [OP_LESS] = {.most = HUGE_VAL, .negated = true},
    };
    if (expr->op == OP_NOT)
        return match_condition(draft, expr->first, !wanted);
    if (expr->op == (wanted ? OP_AND : OP_OR))
        return match_condition(draft, expr->first, wanted) &&
               match_condition(draft, expr->first->next, wanted);
    if (draft->gate_count == MOST_GATES)
        return false;
    bool compares = expr->op >= OP_EQUAL && expr->op <= OP_AT_LEAST;
    Gate *gate = &draft->gates[draft->gate_count++];
    *gate = comparisons[compares ? expr->op : OP_UNEQUAL];
    gate->negated ^= !wanted;
    return match_affine(compares ? expr->first : expr, &gate->left) &&
           (!compares || match_affine(expr->first->next, &gate->right));
}

/* ---- From links to lanes ---- */

enum {
    MOST_PROPERTIES = 64,
    UNEVEN = -2
};

typedef struct {
    Loader *loader;
    size_t used; /* Bytes in the tables so far. */
    /* Each property's offset, if it is the same in all the kinds that have it; else negative. */
    int32_t offsets[MOST_PROPERTIES];
} Builder;

static bool is_placed(const Builder *builder, Affine form)
{
    return form.source != OWN ||
           (form.index < MOST_PROPERTIES && builder->offsets[form.index] >= 0);
}

static Draft draft_link(const Builder *builder, const Link *link)
{
    Draft draft = {0};
    Affine alone;
    /* A factor that varies is negative, and a tiny one cannot be halved exactly. */
    bool fits = link->to && !link->fallback && link->factor > 1e-300 &&
                match_weight(link->weight, &draft.x, &draft.rest) &&
                (!link->when || match_condition(&draft, link->when, true)) &&
                is_placed(builder, draft.x) && is_placed(builder, draft.rest.y) &&
                is_placed(builder, draft.rest.z);
    for (uint32_t i = 0; i < draft.gate_count; i++)
        fits = fits && is_placed(builder, draft.gates[i].left) &&
               is_placed(builder, draft.gates[i].right);
    draft.is_product = link->weight && !match_affine(link->weight, &alone);
    draft.fits = true;
    return fits ? draft : (Draft){0};
}

static void put_lane(const Builder *builder, Shortcut *table, Affines *forms, uint32_t lane,
                     Affine form)
{
    forms->at[lane] = form.source == OWN ? (uint32_t)builder->offsets[form.index] : form.index;
    forms->own[lane] = form.source == OWN ? UINT32_MAX : 0;
    forms->k[lane] = form.k;
    forms->c[lane] = form.c;
    table->needs |= form.source == OWN ? (uint64_t)1 << form.index : 0;
    table->is_small &= form.source != VARIABLE;
    table->reads_variables |= form.source == VARIABLE;
}

/* Zeroed lanes weigh 0, and zeroed gates are open. */
static void put_link(const Builder *builder, Shortcut *table, uint32_t index, const Draft *draft)
{
    uint32_t block = index / LANES;
    uint32_t lane = index % LANES;
    put_lane(builder, table, &table->blocks[block].x, lane, draft->x);
    table->blocks[block].half_factor[lane] = table->node->links[index].factor / 2;
    if (draft->gate_count > table->blocks[block].gate_count)
        table->blocks[block].gate_count = draft->gate_count;
    if (table->products) {
        put_lane(builder, table, &table->products[block].y, lane, draft->rest.y);
        put_lane(builder, table, &table->products[block].z, lane, draft->rest.z);
        table->products[block].c[lane] = draft->rest.c;
    }
    for (uint32_t i = 0; i < draft->gate_count; i++) {
        Gates *gates = &table->gates[block * table->gate_count + i];
        put_lane(builder, table, &gates->left, lane, draft->gates[i].left);
        put_lane(builder, table, &gates->right, lane, draft->gates[i].right);
        gates->least[lane] = draft->gates[i].least;
        gates->most[lane] = draft->gates[i].most;
        memset(&gates->negated[lane], draft->gates[i].negated ? 0xff : 0, sizeof(double));
    }
}

static Shortcut *make_shortcut(Builder *builder, const Node *node)
{
    Loader *loader = builder->loader;
    Draft drafts[MOST_SHORTCUT_LINKS];
    Shortcut head = {node, .count = (uint8_t)node->link_count,
                     .block_count = (uint8_t)((node->link_count + LANES - 1) / LANES)};
    bool has_products = false;
    uint32_t other_count = 0;
    for (uint32_t i = 0; i < node->link_count; i++) {
        drafts[i] = draft_link(builder, &node->links[i]);
        has_products |= drafts[i].is_product;
        other_count += !drafts[i].fits;
        if (drafts[i].gate_count > head.gate_count)
            head.gate_count = (uint8_t)drafts[i].gate_count;
    }
    Shortcut *table = other_count < node->link_count
                          ? tr_arena_take(loader->memory, &loader->story->arena, 1,
                                          sizeof *table + head.block_count * sizeof(Block))
                          : NULL;
    if (!table)
        return NULL;
    *table = head;
    builder->used +=
        sizeof *table + head.block_count * (sizeof(Block) + has_products * sizeof(Products) +
                                            head.gate_count * sizeof(Gates));
    table->is_small = head.block_count == 1 && other_count == 0 && head.gate_count == 0;
    table->products = has_products ? NEW(loader, Products, head.block_count) : NULL;
    table->gates = NEW(loader, Gates, (size_t)head.block_count * head.gate_count);
    table->others = NEW(loader, uint8_t, other_count);
    for (uint32_t i = 0; i < node->link_count && tr_loading(loader); i++) {
        if (drafts[i].fits)
            put_link(builder, table, i, &drafts[i]);
        else
            table->others[table->other_count++] = (uint8_t)i;
    }
    return table;
}

static void place_properties(Builder *builder)
{
    const TroupeStory *story = builder->loader->story;
    for (uint32_t i = 0; i < MOST_PROPERTIES; i++) {
        int32_t *common = &builder->offsets[i];
        *common = -1;
        for (uint32_t j = 0; i < story->properties.count && j < story->kinds.count; j++) {
            Kind *kind = &story->kinds.items[j];
            if (kind->offsets[i] < 0)
                continue;
            kind->has |= (uint64_t)1 << i;
            *common = *common == -1 || *common == kind->offsets[i] ? kind->offsets[i] : UNEVEN;
        }
    }
}

void tr_make_shortcuts(Loader *loader, size_t room)
{
    TroupeStory *story = loader->story;
    Builder builder = {loader};
    place_properties(&builder);
    for (uint32_t i = 0; i < story->nodes.count && builder.used < room; i++) {
        Node *node = &story->nodes.items[i];
        if (node->pick == PICK_WEIGHTED && node->link_count > 1 &&
            node->link_count <= MOST_SHORTCUT_LINKS)
            node->shortcut = make_shortcut(&builder, node);
    }
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        const Node *node = &story->nodes.items[i];
        for (uint32_t j = 0; node->shortcut && j < node->link_count; j++)
            if (node->links[j].to && node->links[j].to->tag == TAG_DECISION)
                node->shortcut->blocks[j / LANES].next[j % LANES] = node->links[j].to->shortcut;
    }
}
