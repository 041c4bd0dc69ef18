/* An opinion is a decision tree, grown from episodes by ID3 (Quinlan, 1986). */
#include "learning/learning.h"

/* Sums of logarithms that are equal on paper may differ by this much. */
#define SLACK 1e-9

enum {
    EPISODES,
    TREE
};

static uint64_t key_of(Learner learner, uint32_t desire, unsigned sort)
{
    return (uint64_t)learner.who << 32 | desire << 1 | sort;
}

static List list_of(Learner learner, uint32_t desire, unsigned sort)
{
    const Entry *entry = tr_table_find(&learner.world->lessons, key_of(learner, desire, sort));
    return entry ? entry->list : (List){0};
}

static List *take_list(Learner learner, uint32_t desire, unsigned sort)
{
    World *world = learner.world;
    Entry *entry = tr_table_put(&world->memory, &world->lessons, key_of(learner, desire, sort));
    return entry ? &entry->list : NULL;
}

List tr_episodes(Learner learner, uint32_t desire)
{
    return list_of(learner, desire, EPISODES);
}

List tr_opinion_tree(Learner learner, uint32_t desire)
{
    return list_of(learner, desire, TREE);
}

void tr_forget_episodes(Learner learner, uint32_t desire)
{
    for (unsigned sort = EPISODES; sort <= TREE; sort++) {
        Entry *entry = tr_table_find(&learner.world->lessons, key_of(learner, desire, sort));
        if (entry)
            tr_list_clear(learner.world, &entry->list);
    }
}

void tr_add_episode(Learner learner, uint32_t desire, double feedback, const double *traits)
{
    uint32_t width = learner.learning->desires[desire]->trait_count + 1;
    List *episodes = take_list(learner, desire, EPISODES);
    if (episodes && episodes->count / width >= learner.learning->most_episodes)
        tr_list_remove(learner.world, episodes, 0, width);
    double *row = episodes ? tr_list_insert(learner.world, episodes, episodes->count, width) : NULL;
    if (!row)
        return;
    row[0] = feedback;
    memcpy(row + 1, traits, (width - 1) * sizeof *row);
}

/* ---- Growing ---- */

typedef struct {
    World *world;
    List episodes;
    List *tree;
    uint32_t width;
    uint16_t order[TROUPE_MAX_MEMORY]; /* The episodes of a node are a stretch of these. */
} Grower;

/* Cell 0 is the feedback, and the traits follow. */
static double cell(const Grower *grower, uint32_t at, uint32_t column)
{
    return tr_cells(grower->world, grower->episodes)[grower->order[at] * grower->width + column];
}

/* Brings together those that have the first one's value, and returns where they end. */
static uint32_t gather(Grower *grower, uint32_t first, uint32_t end, uint32_t trait)
{
    uint32_t next = first + 1;
    for (uint32_t at = next; at < end; at++) {
        if (cell(grower, at, trait + 1) != cell(grower, first, trait + 1))
            continue;
        uint16_t moved = grower->order[at];
        memmove(grower->order + next + 1, grower->order + next, (at - next) * sizeof moved);
        grower->order[next++] = moved;
    }
    return next;
}

typedef struct {
    double mean;
    double entropy; /* Of liked against disliked, times the number of episodes. */
    double spread;  /* The sum of the squared differences from the mean. */
    uint32_t values;
} Disorder;

static double n_log_n(uint32_t n)
{
    return n > 1 ? n * tr_log2(n) : 0;
}

static Disorder disorder_of(const Grower *grower, uint32_t first, uint32_t end)
{
    Disorder disorder = {.values = 1};
    uint32_t liked = 0;
    for (uint32_t at = first; at < end; at++) {
        disorder.mean += cell(grower, at, 0);
        liked += cell(grower, at, 0) > 0;
    }
    disorder.mean /= end - first;
    for (uint32_t at = first; at < end; at++)
        disorder.spread +=
            (cell(grower, at, 0) - disorder.mean) * (cell(grower, at, 0) - disorder.mean);
    disorder.entropy = n_log_n(end - first) - n_log_n(liked) - n_log_n(end - first - liked);
    return disorder;
}

static Disorder disorder_after(Grower *grower, uint32_t first, uint32_t end, uint32_t trait)
{
    Disorder sum = {0};
    for (uint32_t next; first < end; first = next) {
        next = gather(grower, first, end, trait);
        Disorder part = disorder_of(grower, first, next);
        sum = (Disorder){0, sum.entropy + part.entropy, sum.spread + part.spread, sum.values + 1};
    }
    return sum;
}

/* Puts a stretch back in the order of the episodes, so that children come in a fixed order. */
static void restore_order(Grower *grower, uint32_t first, uint32_t end)
{
    for (uint32_t i = first + 1; i < end; i++) {
        uint16_t moved = grower->order[i];
        uint32_t at = i;
        for (; at > first && grower->order[at - 1] > moved; at--)
            grower->order[at] = grower->order[at - 1];
        grower->order[at] = moved;
    }
}

/* Where all agree in liking, the split must explain some of the difference in strength. */
static int best_trait(Grower *grower, uint32_t first, uint32_t end, Disorder whole)
{
    bool is_mixed = whole.entropy > SLACK;
    int best = -1;
    double least = is_mixed ? HUGE_VAL : whole.spread;
    uint32_t fewest = 0;
    for (uint32_t trait = 0; trait + 1 < grower->width; trait++) {
        Disorder left = disorder_after(grower, first, end, trait);
        restore_order(grower, first, end);
        double measure = is_mixed ? left.entropy : left.spread;
        if (left.values > 1 &&
            (measure < least - SLACK || (measure <= least + SLACK && left.values < fewest))) {
            best = (int)trait;
            least = measure;
            fewest = left.values;
        }
    }
    return best;
}

static void grow(Grower *grower, uint32_t first, uint32_t end, double value)
{
    Disorder whole = disorder_of(grower, first, end);
    int trait = best_trait(grower, first, end, whole);
    uint32_t at = grower->tree->count;
    if (!tr_list_insert(grower->world, grower->tree, at, CELLS(OpinionNode)))
        return;
    for (uint32_t start = first, next; trait >= 0 && start < end; start = next) {
        next = gather(grower, start, end, (uint32_t)trait);
        grow(grower, start, next, cell(grower, start, (uint32_t)trait + 1));
    }
    uint32_t size = (grower->tree->count - at) / CELLS(OpinionNode);
    *(OpinionNode *)(tr_cells(grower->world, *grower->tree) + at) =
        (OpinionNode){value, trait, whole.mean, end - first, size};
}

void tr_grow_opinion(Learner learner, uint32_t desire)
{
    Grower grower = {learner.world, tr_episodes(learner, desire), NULL,
                     learner.learning->desires[desire]->trait_count + 1};
    uint32_t count = grower.episodes.count / grower.width;
    if (count == 0 || !(grower.tree = take_list(learner, desire, TREE)))
        return;
    for (uint32_t i = 0; i < count; i++)
        grower.order[i] = (uint16_t)i;
    tr_list_clear(learner.world, grower.tree);
    grow(&grower, 0, count, 0);
}

/* ---- Rating ---- */

static double rate(const OpinionNode *node, const double *traits)
{
    const OpinionNode *end = node + (size_t)node->size;
    for (const OpinionNode *child = node + 1; child < end; child += (size_t)child->size)
        if (child->value == traits[(size_t)node->trait])
            return rate(child, traits);
    return node->mean;
}

static bool likes_anything(Learner learner, List tree)
{
    const OpinionNode *nodes = (const OpinionNode *)tr_cells(learner.world, tree);
    for (uint32_t i = 0; i < tree.count / CELLS(OpinionNode); i++)
        if (nodes[i].mean > 0)
            return true;
    return false;
}

/* While it likes nothing the tree can only discourage, so curiosity alone rates what is untried.
 * Otherwise curiosity is added to what the tree expects. */
void tr_judge_thing(Learner learner, uint32_t desire, Who object, TroupeAim *aim)
{
    double traits[TROUPE_MAX_TRAITS];
    uint32_t count = learner.learning->desires[desire]->trait_count;
    tr_read_traits(learner, learner.learning->desires[desire], object, traits);
    List tree = tr_opinion_tree(learner, desire);
    List episodes = tr_episodes(learner, desire);
    aim->rating = tree.count ? rate((const OpinionNode *)tr_cells(learner.world, tree), traits) : 0;
    aim->is_untried = true;
    for (uint32_t at = 0; at < episodes.count && aim->is_untried; at += count + 1) {
        const double *row = tr_cells(learner.world, episodes) + at;
        aim->is_untried = memcmp(row + 1, traits, count * sizeof *row) != 0;
    }
    aim->opinion = aim->rating;
    if (aim->is_untried)
        aim->opinion = tr_within(
            (likes_anything(learner, tree) ? aim->rating : 0) + learner.learning->curiosity, -1, 1);
}

double tr_opinion(Learner learner, uint32_t desire, Who object)
{
    TroupeAim aim = {0};
    if (desire != NO_INDEX && object)
        tr_judge_thing(learner, desire, object, &aim);
    return aim.opinion;
}
