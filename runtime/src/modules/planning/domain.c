/* A domain's fields, and the codes of their values. */
#include "modules/planning/domain.h"

#include "base/random.h"
#include "state/facts.h"

/* A whole number is its own code, with this added if it is negative. Any other is listed. */
#define NEGATIVE (1U << 30)
#define LISTED (1U << 31)

enum {
    MOST_KEPT_NUMBERS = 4096,
    MOST_LOOKED_AT = 256, /* Of one kind. */
    CODE_OF_SELF = 1
};

/* ---- Codes ---- */

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static NEVER_INLINE uint32_t list_number(Domain *domain, Memory *memory, double value)
{
    if (!domain->codes && !(domain->codes = tr_allocate(memory, NUMBER_SHARDS, sizeof(Table))))
        return 0;
    Table *shard = &domain->codes[(tr_scramble(bits_of(value)) >> 32) % NUMBER_SHARDS];
    Entry *entry = tr_table_put(memory, shard, bits_of(value));
    if (entry && !entry->bits && VEC_PUSH(memory, domain->numbers, value))
        entry->bits = LISTED | (domain->numbers.count - 1);
    return entry ? entry->bits : 0;
}

static ALWAYS_INLINE uint32_t encode(Domain *domain, Trial *trial, const Field *field, double value)
{
    if (field->type == TROUPE_TYPE_BOOL)
        return (uint32_t)value;
    if (field->type == TROUPE_TYPE_CHARACTER)
        return value == 0 ? 0 : value == trial->self ? CODE_OF_SELF : (uint32_t)value + 1;
    if (field->type == TROUPE_TYPE_TEXT) {
        /* A text that was made during the run may lose its number. */
        domain->is_stale |= value >= trial->world->story->texts.list.count;
        return (uint32_t)value;
    }
    double size = fabs(value);
    if (size < NEGATIVE && size == (uint32_t)size)
        return (uint32_t)size | (value < 0 ? NEGATIVE : 0);
    return list_number(domain, &trial->world->memory, value);
}

uint32_t tr_encode(Domain *domain, Trial *trial, const Field *field, double value)
{
    return encode(domain, trial, field, value);
}

double tr_decode(const Domain *domain, Who self, const Field *field, uint32_t code)
{
    if (field->type == TROUPE_TYPE_CHARACTER)
        return code == CODE_OF_SELF ? self : code ? code - 1 : 0;
    if (field->type != TROUPE_TYPE_NUMBER || code < NEGATIVE)
        return code;
    return code & LISTED ? domain->numbers.items[code ^ LISTED] : -(double)(code ^ NEGATIVE);
}

/* ---- Fields ---- */

static Item swap_place(Item item, Who from, Who to)
{
    item.who = item.who == from && from ? to : item.who;
    item.other = item.other == from && item.sort == ITEM_RELATION ? to : item.other;
    return item;
}

Item tr_item_of_field(const Field *field, Who self)
{
    return swap_place(field->item, OWN_PLACE, self);
}

static TroupeType type_of(const State *state, Item item)
{
    const Slot *slot = tr_slot_of_item(state, item);
    bool is_number =
        item.sort == ITEM_TIMES || item.sort == ITEM_VARIANT ||
        (item.sort == ITEM_KNOWLEDGE && state->story->nodes.items[item.index].parameter_count > 0);
    return slot                          ? slot->type
           : item.sort == ITEM_PARAMETER ? tr_label_type(item.index)
           : item.sort == ITEM_TARGET    ? TROUPE_TYPE_CHARACTER
           : is_number                   ? TROUPE_TYPE_NUMBER
                                         : TROUPE_TYPE_BOOL;
}

static uint32_t width_of(const State *state, Item item, TroupeType type)
{
    const Slot *slot = tr_slot_of_item(state, item);
    uint32_t highest = type == TROUPE_TYPE_BOOL        ? 1
                       : type == TROUPE_TYPE_CHARACTER ? state->cast.count
                       : type == TROUPE_TYPE_TEXT && slot && slot->allowed_count
                           ? (state->story->texts.list.count > UINT16_MAX ? UINT32_MAX : UINT16_MAX)
                           : UINT32_MAX;
    uint32_t width = 0;
    for (; highest; highest >>= 1)
        width++;
    return width;
}

static bool add_word(Domain *domain, Memory *memory, bool may_change)
{
    uint32_t word = domain->open_words[may_change] = domain->words.count;
    return VEC_PUSH(memory, domain->start, 0) && VEC_PUSH(memory, domain->now, 0) &&
           VEC_PUSH(memory, domain->words,
                    (WordUse){may_change ? domain->slots.count : NO_INDEX}) &&
           (!may_change || VEC_PUSH(memory, domain->slots, word));
}

static void find_source(Field *field, const Trial *trial, Item item)
{
    const State *state = &trial->world->state;
    const Character *owner = &state->cast.items[item.who];
    if (item.sort == ITEM_VARIABLE) {
        field->source = SOURCE_VALUES;
        field->at = item.index;
    } else if (item.sort == ITEM_ATTRIBUTE && (item.who == trial->self || !trial->believer)) {
        field->source = item.who == trial->self ? SOURCE_OWN_ROW : SOURCE_VALUES;
        field->at =
            (item.who == trial->self ? 0 : owner->row) + (uint32_t)owner->kind->offsets[item.index];
    }
}

/* No try has changed an item before it has a field, so it is still as it was at the start. */
static bool place_field(Domain *domain, Trial *trial, Field *field, Item item)
{
    const State *state = &trial->world->state;
    field->type = (uint8_t)type_of(state, item);
    field->may_change = tr_may_change(domain->problem, item);
    uint32_t width = width_of(state, item, field->type);
    if (domain->words.items[domain->open_words[field->may_change]].used + width > 64 &&
        !add_word(domain, &trial->world->memory, field->may_change))
        return false;
    field->word = domain->open_words[field->may_change];
    WordUse *use = &domain->words.items[field->word];
    field->shift = (uint8_t)use->used;
    field->mask = ((uint64_t)1 << width) - 1;
    field->before = use->last;
    use->last = domain->fields.count + 1;
    use->used += width;
    use->tops |= (uint64_t)1 << (use->used - 1);
    use->numbers |= field->type == TROUPE_TYPE_NUMBER ? tr_bits_of_field(field) : 0;
    use->axes |=
        item.sort == ITEM_ATTRIBUTE && item.index <= PROPERTY_Z ? tr_bits_of_field(field) : 0;
    find_source(field, trial, item);
    uint64_t bits = (uint64_t)encode(domain, trial, field, tr_read_item(trial, item))
                    << field->shift;
    domain->start.items[field->word] |= bits;
    domain->now.items[field->word] |= bits;
    return true;
}

uint32_t tr_field_for(Domain *domain, Trial *trial, Item item)
{
    Memory *memory = &trial->world->memory;
    Item own = swap_place(item, trial->self, OWN_PLACE);
    uint64_t key = tr_fact_key((Fact)own.sort, own.who, own.other, own.index);
    const Entry *known = tr_table_find(&domain->by_item, key);
    if (known)
        return known->bits;
    Field field = {own};
    bool matters = tr_matters(domain->problem, item);
    if (matters &&
        !(VEC_RESERVE(memory, domain->fields, domain->fields.count + 1) &&
          place_field(domain, trial, &field, item) && VEC_PUSH(memory, domain->fields, field)))
        return NO_INDEX;
    Entry *entry = tr_table_put(memory, &domain->by_item, key);
    return entry ? entry->bits = matters ? domain->fields.count - 1 : NO_INDEX : NO_INDEX;
}

static NEVER_INLINE uint32_t read_code(Domain *domain, Trial *trial, const Field *field,
                                       double value)
{
    return encode(domain, trial, field,
                  field->source ? value
                                : tr_read_item(trial, tr_item_of_field(field, trial->self)));
}

/* The first `count` fields, as they stand. */
static void read_fields(Domain *domain, Trial *trial, uint32_t count)
{
    static const double unknown = 1;
    const State *state = &trial->world->state;
    const double *const sources[] = {&unknown, state->values.items,
                                     state->values.items + state->cast.items[trial->self].row};
    uint64_t *words = domain->now.items;
    /* Every domain has two words, and most have no more. */
    words[0] = words[1] = 0;
    if (domain->now.count > 2)
        memset(words, 0, domain->now.count * sizeof *words);
    for (const Field *field = domain->fields.items; count > 0; count--, field++) {
        uint64_t bits = bits_of(sources[field->source][field->at]);
        if (!bits)
            continue;
        uint64_t code = field->source && field->type == TROUPE_TYPE_BOOL
                            ? bits << 1 != 0
                            : read_code(domain, trial, field, sources[field->source][field->at]);
        words[field->word] |= code << field->shift;
    }
}

/* ---- Digests ---- */

uint64_t tr_digest_wide(const Domain *domain, const Trial *trial, uint64_t digest)
{
    for (uint32_t i = 0; i < domain->wide.count; i++) {
        const Field *field = &domain->fields.items[domain->wide.items[i]];
        uint32_t code = tr_code_in(domain->now.items, field);
        digest = tr_scramble(digest ^ (field->type == TROUPE_TYPE_TEXT
                                           ? tr_hash(tr_text_of(&trial->world->state, code))
                                           : bits_of(tr_decode(domain, 0, field, code))));
    }
    return digest;
}

uint64_t tr_digest(Domain *domain, Trial *trial)
{
    read_fields(domain, trial, domain->digested);
    return tr_digest_at_hand(domain, trial);
}

static void settle_digest(Domain *domain, Memory *memory)
{
    domain->digested = domain->fields.count;
    for (uint32_t i = 0; i < domain->digested; i++) {
        const Field *field = &domain->fields.items[i];
        if (field->type == TROUPE_TYPE_NUMBER || field->type == TROUPE_TYPE_TEXT)
            (void)VEC_PUSH(memory, domain->wide, i);
        else
            domain->words.items[field->word].digested |= tr_bits_of_field(field);
    }
}

/* ---- Fitting ---- */

static void look_out(Domain *domain, Trial *trial, const Lookout *lookout)
{
    World *world = trial->world;
    Topic topic = lookout->topic;
    Members owners =
        lookout->each ? tr_members_of(world, lookout->each->kind) : (Members){.count = 1};
    for (uint32_t i = 0; i < owners.count && owners.count <= MOST_LOOKED_AT; i++) {
        Item item = {topic.sort, tr_member(owners, i), .index = topic.index};
        if (!lookout->each && topic.sort != ITEM_VARIABLE)
            tr_resolve_who(&world->eval, topic.owner, &item.who);
        if (topic.other)
            tr_resolve_who(&world->eval, topic.other, &item.other);
        if (tr_is_item(&world->state, item) && tr_matters(domain->problem, item))
            tr_field_for(domain, trial, item);
    }
}

static void list_options(Domain *domain, World *world)
{
    const Problem *problem = domain->problem;
    uint32_t count = 0;
    for (uint32_t i = 0; i < problem->actions.count && !domain->is_too_wide; i++) {
        (void)VEC_PUSH(&world->memory, domain->firsts, count);
        count += tr_count_ways(&world->state, problem->actions.items[i]);
        domain->is_too_wide = count > TROUPE_MAX_WAYS;
    }
    count = domain->is_too_wide ? 1 : count + 1;
    uint32_t blocks = (count - 1) / OPTIONS_IN_A_BLOCK + 1;
    if (!VEC_RESERVE(&world->memory, domain->options, count) ||
        !VEC_RESERVE(&world->memory, domain->blocks, blocks))
        return;
    for (uint32_t i = 0; i < blocks; i++) {
        Block *block = &domain->blocks.items[i];
        *block =
            (Block){.plain = i + 1 == blocks ? UINT32_MAX << (count - 1) % OPTIONS_IN_A_BLOCK : 0};
        tr_steady_block(domain, block);
    }
    domain->blocks.count = blocks;
    memset(domain->options.items, 0, count * sizeof(Option));
    domain->options.count = count;
}

static void free_tables(Domain *domain, Memory *memory)
{
    for (uint32_t i = 0; domain->codes && i < NUMBER_SHARDS; i++)
        tr_free(memory, domain->codes[i].entries.items);
    FREE_ALL(memory, domain->codes, domain->by_item.entries.items, domain->far_twigs.entries.items);
    domain->codes = NULL;
    domain->by_item = domain->far_twigs = (Table){0};
}

#define EMPTY(type, name) domain->name.count = 0;

static NEVER_INLINE void start_over(Domain *domain, Trial *trial)
{
    Memory *memory = &trial->world->memory;
    DOMAIN_VECTORS(EMPTY)
    free_tables(domain, memory);
    domain->is_stale = domain->is_too_wide = domain->has_passing_outcome = false;
    domain->tries = domain->digested = 0;
    if (!add_word(domain, memory, true) || !add_word(domain, memory, false))
        return;
    for (uint32_t i = 0; i < domain->problem->lookouts.count; i++)
        look_out(domain, trial, &domain->problem->lookouts.items[i]);
    settle_digest(domain, memory);
    list_options(domain, trial->world);
}

bool tr_fit_domain(Domain *domain, const Problem *problem, Trial *trial)
{
    const State *state = &trial->world->state;
    const Kind *kind = state->cast.items[trial->self].kind;
    Who owner = tr_involves(problem, state, trial->self) ? trial->self : 0;
    if (domain->problem != problem || domain->kind != kind || domain->owner != owner ||
        domain->cast_changes != state->cast_changes || domain->cast_count != state->cast.count ||
        domain->has_beliefs != (trial->believer != NULL) || domain->is_stale ||
        domain->numbers.count > MOST_KEPT_NUMBERS || tr_is_domain_full(domain)) {
        domain->problem = problem;
        domain->kind = kind;
        domain->owner = owner;
        domain->cast_changes = state->cast_changes;
        domain->cast_count = state->cast.count;
        domain->has_beliefs = trial->believer != NULL;
        start_over(domain, trial);
    }
    return !trial->world->memory.failed;
}

static NEVER_INLINE void set_gates(Domain *domain, Trial *trial)
{
    World *world = trial->world;
    domain->gates.count = 0;
    domain->gated = 0;
    for (uint32_t i = 0; i < domain->problem->aims.count; i++) {
        const Aim *aim = &domain->problem->aims.items[i];
        Item item;
        double value;
        uint32_t index = tr_resolve_literal(&world->eval, &aim->literal, &item, &value)
                             ? tr_field_for(domain, trial, item)
                             : NO_INDEX;
        if (index == NO_INDEX)
            continue;
        const Field *field = &domain->fields.items[index];
        domain->gated |= field->word == 0 ? tr_bits_of_field(field) : 0;
        bool is_numeric = field->type == TROUPE_TYPE_NUMBER;
        uint64_t code = is_numeric ? 0 : encode(domain, trial, field, value);
        (void)VEC_PUSH(&world->memory, domain->gates,
                       (Gate){tr_bits_of_field(field), code << field->shift, field->word, index,
                              aim->literal.holds, is_numeric, value, aim->share});
    }
}

void tr_load_start(Domain *domain, Trial *trial)
{
    World *world = trial->world;
    read_fields(domain, trial, domain->fields.count);
    memcpy(domain->start.items, domain->now.items, domain->now.count * sizeof(uint64_t));
    for (uint32_t i = 0; i < domain->blocks.count; i++)
        tr_steady_block(domain, &domain->blocks.items[i]);
    if (domain->gates.count == 0 || domain->problem->aims_vary)
        set_gates(domain, trial);

    domain->elapsed = world->eval.elapsed;
    domain->labels.count = domain->values.count = 0;
    for (uint32_t i = 0; i < world->eval.bound_count; i++)
        if (VEC_PUSH(&world->memory, domain->values, world->eval.bound_values.items[i]))
            (void)VEC_PUSH(&world->memory, domain->labels, world->eval.bound_labels.items[i]);
}

/* ---- Copying and freeing ---- */

#define DETACH(type, name) VEC_DETACH(memory, domain->name);
#define FREE(type, name) tr_free(memory, domain->name.items);

void tr_detach_domain(Domain *domain, Memory *memory)
{
    DOMAIN_VECTORS(DETACH)
    VEC_DETACH(memory, domain->by_item.entries);
    VEC_DETACH(memory, domain->far_twigs.entries);
    tr_detach(memory, &domain->codes, NUMBER_SHARDS, NUMBER_SHARDS, sizeof(Table));
    for (uint32_t i = 0; domain->codes && i < NUMBER_SHARDS; i++)
        VEC_DETACH(memory, domain->codes[i].entries);
}

void tr_free_domain(Domain *domain, Memory *memory)
{
    DOMAIN_VECTORS(FREE)
    free_tables(domain, memory);
}
