/* What can be told of expressions and effects without running them. */
#include "modules/planning/planning.h"
#include "story/origins.h"

/* ---- Reading ---- */

void tr_visit_parts(const TroupeStory *story, const Expr *expr,
                    void (*visit)(const Expr *part, void *user), void *user)
{
    enum {
        REMEMBERED = 256
    };
    /* Formulas that each call the next several times would otherwise take for ever. */
    uint32_t called[REMEMBERED];
    uint32_t count = 0;
    for (uint32_t next = 0; expr;) {
        for (const Expr *part = expr; part < expr + expr->size; part++) {
            visit(part, user);
            const Expr *formula =
                part->op == OP_FUNCTION ? story->functions.items[part->index].formula : NULL;
            for (uint32_t i = 0; formula && i < count; i++)
                formula = called[i] == part->index ? NULL : formula;
            if (formula && count < REMEMBERED)
                called[count++] = part->index;
            else
                tr_visit_parts(story, formula, visit, user);
        }
        expr = next < count ? story->functions.items[called[next++]].formula : NULL;
    }
}

typedef struct {
    const TroupeStory *story;
    unsigned doubts;
} Doubting;

static void note_doubt(const Expr *part, void *user)
{
    Doubting *doubting = user;
    const BuiltIn *function = tr_built_in_of(doubting->story, (Op)part->op);
    if (function && function->reads == READS_CHANCE)
        doubting->doubts |= DOUBT_CHANCE;
    if (tr_is_opaque(doubting->story, part))
        doubting->doubts |= part->op == OP_FUNCTION ? DOUBT_GAME | DOUBT_OPAQUE : DOUBT_OPAQUE;
}

unsigned tr_doubts_of(const TroupeStory *story, const Expr *expr)
{
    Doubting doubting = {story};
    tr_visit_parts(story, expr, note_doubt, &doubting);
    return doubting.doubts;
}

bool tr_is_draw(const Effect *effect)
{
    if (effect->tag != TAG_VARY)
        return effect->tag == TAG_FOR && effect->one;
    bool is_draw = effect->order != ORDER_SEQUENCE && effect->order != ORDER_CYCLE;
    for (const Effect *child = effect->body; child; child = child->next)
        is_draw |=
            (child->tag == TAG_SAY || child->tag == TAG_NARRATE) && (child->once || child->when);
    return is_draw;
}

static uint32_t add_position(const Expr *owner, Topic *topics, uint32_t count)
{
    for (uint32_t axis = PROPERTY_X; axis <= PROPERTY_Z; axis++)
        topics[count++] = (Topic){ITEM_ATTRIBUTE, axis, owner};
    return count;
}

/* Its sort is 0 unless it is a variable, an attribute or a relation. */
static Topic topic_of_place(const Expr *place)
{
    switch (place->op) {
    case OP_VARIABLE:
        return (Topic){ITEM_VARIABLE, place->index};
    case OP_OWN:
    case OP_ATTRIBUTE:
        return (Topic){ITEM_ATTRIBUTE, place->index, tr_first(place)};
    case OP_RELATION:
        return (Topic){ITEM_RELATION, place->index, tr_first(place), tr_next(tr_first(place))};
    default:
        return (Topic){0};
    }
}

/* The same, or what `has`, `used` or `heard` asks about. */
static Topic topic_of(const TroupeStory *story, const Expr *part)
{
    const BuiltIn *function = tr_built_in_of(story, (Op)part->op);
    if (!function || function->reads != READS_KNOWLEDGE || !tr_first(part))
        return topic_of_place(part);
    return (Topic){strcmp(function->name, "has") == 0 ? ITEM_KNOWLEDGE : ITEM_FORGOTTEN,
                   part->index, tr_first(part)};
}

uint32_t tr_topics_read(const TroupeStory *story, const Expr *part, Topic *topics)
{
    const BuiltIn *function = tr_built_in_of(story, (Op)part->op);
    if (function && function->operation == DO_DISTANCE)
        return add_position(tr_next(tr_first(part)), topics,
                            add_position(tr_first(part), topics, 0));
    if (function && function->reads == READS_DEEDS)
        *topics = (Topic){tr_first(part) ? ITEM_DEED : ITEM_TIMES, part->index, tr_first(part)};
    else if (function && function->id_tag == TAG_VARIABLE)
        *topics = (Topic){ITEM_VARIABLE, part->index};
    else
        *topics = topic_of(story, part);
    return topics->sort != 0;
}

bool tr_is_opaque(const TroupeStory *story, const Expr *part)
{
    const BuiltIn *function = tr_built_in_of(story, (Op)part->op);
    Topic topics[MOST_TOPICS];
    if (part->op == OP_FUNCTION)
        return !story->functions.items[part->index].formula;
    return part->op == OP_TICK ||
           (function && (function->reads || function->operation == DO_ELAPSED) &&
            (tr_topics_read(story, part, topics) == 0 || topics->sort == ITEM_FORGOTTEN));
}

/* ---- Writing ---- */

static void visit_position(Write write, const Expr *owner, WriteVisitor *visit, void *user)
{
    for (uint32_t axis = PROPERTY_X; axis <= PROPERTY_Z; axis++) {
        write.topic = (Topic){ITEM_ATTRIBUTE, axis, owner};
        visit(&write, user);
    }
}

static void visit_own(const Effect *effect, bool is_in_loop, WriteVisitor *visit, void *user)
{
    if (effect->tag == TAG_SET || effect->tag == TAG_ADD)
        visit(&(Write){topic_of_place(effect->what), effect, is_in_loop}, user);
    else if (effect->tag == TAG_MOVE)
        visit_position((Write){.effect = effect, is_in_loop}, effect->who, visit, user);
    else if (effect->tag == TAG_GIVE || effect->tag == TAG_DROP || effect->tag == TAG_FORGET)
        visit(&(Write){{effect->tag == TAG_FORGET ? ITEM_FORGOTTEN : ITEM_KNOWLEDGE,
                        effect->node->index, effect->who},
                       effect,
                       is_in_loop},
              user);
}

void tr_visit_own_writes(const Effect *effect, WriteVisitor *visit, void *user)
{
    visit_own(effect, false, visit, user);
}

static void visit_list(const Effect *first, bool is_in_loop, WriteVisitor *visit, void *user)
{
    for (const Effect *effect = first; effect; effect = effect->next) {
        visit_own(effect, is_in_loop, visit, user);
        visit_list(effect->body, is_in_loop || effect->tag == TAG_FOR, visit, user);
        visit_list(effect->otherwise, is_in_loop, visit, user);
    }
}

void tr_visit_move_writes(const TroupeStory *story, const Node *action, WriteVisitor *visit,
                          void *user)
{
    const Movement *movement = action->extras->movement;
    if (movement && movement->how != TROUPE_MOVE_FACE)
        visit_position((Write){0}, NULL, visit, user);
    for (uint32_t i = 0; movement && movement->how == TROUPE_MOVE_FACE && i < story->kinds.count;
         i++) {
        const Kind *kind = &story->kinds.items[i];
        if (kind->facing)
            visit(&(Write){{ITEM_ATTRIBUTE, kind->properties[kind->facing]}}, user);
    }
}

void tr_visit_writes(const TroupeStory *story, const Node *action, WriteVisitor *visit, void *user)
{
    visit(&(Write){{ITEM_DEED, action->index}}, user);
    visit(&(Write){{ITEM_TIMES, action->index}}, user);
    tr_visit_move_writes(story, action, visit, user);
    visit_list(action->effects, false, visit, user);
    visit_list(action->action.done, false, visit, user);
}

bool tr_may_overlap(Topic a, Topic b)
{
    Who one = tr_named_owner(a);
    Who other = tr_named_owner(b);
    return a.sort == b.sort && a.index == b.index && (!one || !other || one == other);
}

/* ---- Literals ---- */

uint32_t tr_list_conjuncts(const Expr *condition, const Expr **parts, uint32_t count, uint32_t most)
{
    if (condition && condition->op == OP_AND)
        return tr_list_conjuncts(tr_next(tr_first(condition)), parts,
                                 tr_list_conjuncts(tr_first(condition), parts, count, most), most);
    if (condition && count < most)
        parts[count++] = condition;
    return count;
}

static bool is_fixed_character(const Expr *expr)
{
    return !expr || expr->op == OP_SELF || expr->op == OP_CHARACTER || expr->op == OP_PARAMETER ||
           expr->op == OP_TARGET;
}

/* Whether it is the value of one item, which the scope tells. */
static bool is_plain_place(const TroupeStory *story, const Expr *expr)
{
    Topic topic = expr ? topic_of(story, expr) : (Topic){0};
    bool is_value = topic.sort == ITEM_KNOWLEDGE
                        ? story->nodes.items[topic.index].parameter_count == 0
                        : topic.sort && topic.sort <= ITEM_RELATION;
    return is_value && is_fixed_character(topic.owner) && is_fixed_character(topic.other);
}

static bool read_equality(const TroupeStory *story, const Expr *place, const Expr *operand,
                          Literal *literal)
{
    if (!is_plain_place(story, place) || !operand)
        return false;
    literal->place = place;
    if (operand->op != OP_CONSTANT) {
        literal->operand = operand;
        return operand->type == TROUPE_TYPE_CHARACTER && is_fixed_character(operand);
    }
    literal->constant = *tr_constant_of(story, operand);
    if (operand->type == TROUPE_TYPE_TEXT)
        literal->constant = tr_text_index(literal->constant);
    return true;
}

bool tr_read_literal(const TroupeStory *story, const Expr *whole, const Expr *part,
                     Literal *literal)
{
    static const uint8_t outcomes[] = {
        [OP_EQUAL] = IF_SAME,    [OP_UNEQUAL] = IF_ABOVE | IF_BELOW,
        [OP_LESS] = IF_BELOW,    [OP_AT_MOST] = IF_BELOW | IF_SAME,
        [OP_GREATER] = IF_ABOVE, [OP_AT_LEAST] = IF_ABOVE | IF_SAME,
    };
    const Expr *first = tr_first(part);
    *literal = (Literal){part, NULL, 1, IF_SAME};
    if (part->op == OP_NOT) {
        bool is_literal = tr_read_literal(story, whole, first, literal);
        literal->holds ^= IF_ANY;
        return is_literal;
    }
    if (part->op < OP_EQUAL || part->op > OP_AT_LEAST)
        return is_plain_place(story, part);
    literal->holds = outcomes[part->op];
    if (part->op <= OP_UNEQUAL)
        return read_equality(story, first, tr_next(first), literal) ||
               read_equality(story, tr_next(first), first, literal);
    /* The outline leaves out a number that is compared with. */
    Cell right = whole->program->code[whole->program->first - part->cell].b;
    if (right < story->first_constant || !is_plain_place(story, first))
        return false;
    literal->place = first;
    literal->constant = story->constants.items[right - story->first_constant];
    return true;
}

bool tr_may_meet(const TroupeStory *story, const Write *write, const Literal *literal)
{
    if (!tr_may_overlap(write->topic, topic_of(story, literal->place)))
        return false;
    const Effect *effect = write->effect;
    if (write->topic.sort == ITEM_KNOWLEDGE)
        return ((effect->tag == TAG_GIVE) == (literal->constant != 0)) ==
               (literal->holds == IF_SAME);
    const Expr *value = effect && effect->tag != TAG_MOVE ? tr_tried_value(story, effect) : NULL;
    if (value && value->op == OP_CHARACTER && literal->operand &&
        literal->operand->op == OP_CHARACTER && literal->holds == IF_SAME)
        return value->index == literal->operand->index;
    if (!value || value->op != OP_CONSTANT || literal->operand)
        return true;
    double constant = *tr_constant_of(story, value);
    if (effect->tag == TAG_ADD)
        return literal->holds == IF_SAME || literal->holds & (constant < 0 ? IF_BELOW : IF_ABOVE);
    /* A number may be clamped to anything. */
    return value->type == TROUPE_TYPE_NUMBER ||
           (tr_text_index(constant) == literal->constant) == (literal->holds == IF_SAME);
}

/* ---- In a scope ---- */

bool tr_resolve_who(Evaluator *eval, const Expr *expr, Who *who)
{
    if (!is_fixed_character(expr))
        return false;
    *who = !expr || expr->op == OP_SELF ? eval->self
           : expr->op == OP_TARGET      ? eval->target
           : expr->op == OP_CHARACTER
               ? expr->index
               : (Who)tr_parameter(eval, tr_label(expr->index, TROUPE_TYPE_CHARACTER));
    *who = tr_is_vacant(eval->state, *who) ? 0 : *who;
    return true;
}

bool tr_resolve_topic(Evaluator *eval, Topic topic, Item *item)
{
    *item = (Item){topic.sort, .index = topic.index};
    if (topic.sort == ITEM_VARIABLE || topic.sort == ITEM_TIMES)
        return true;
    return tr_resolve_who(eval, topic.owner, &item->who) &&
           (topic.sort != ITEM_RELATION || tr_resolve_who(eval, topic.other, &item->other)) &&
           tr_is_item(eval->state, *item);
}

bool tr_resolve_literal(Evaluator *eval, const Literal *literal, Item *item, double *value)
{
    Who who = 0;
    bool is_known = tr_resolve_topic(eval, topic_of(eval->state->story, literal->place), item) &&
                    (!literal->operand || tr_resolve_who(eval, literal->operand, &who));
    *value = literal->operand ? who : literal->constant;
    return is_known;
}
