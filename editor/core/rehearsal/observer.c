#include "core/rehearsal/observer.h"

#include <glib/gi18n.h>
#include <troupe-debug.h>

#include "core/rehearsal/lost-endings.h"
#include "core/rehearsal/routines.h"
#include "core/rehearsal/tally.h"

enum {
    STEPS_AT_ONCE = 1024,
    /* What has lasted this many ticks or replies when a run ends counts as lasting for good. */
    PATIENCE = 100,
};

#define NO_NODE G_MAXUINT

/* What a character last did. */
typedef struct {
    guint64 active_at; /* The tick at which it last acted or entered an interaction. */
    guint64 sent_at;   /* The same for passing the turn. */
    guint node;
    guint replies;      /* In its chain since it last had a way out. */
    guint menu, rounds; /* The same for being asked in a scene, and where that was last. */
} Activity;

typedef struct {
    guint node, link;
    gboolean had_way_out;
} Fork;

typedef enum {
    ENDING_UNKNOWN,
    ENDING_SURE, /* No path from the node goes round in a circle. */
    ENDING_UNSURE,
} Ending;

struct RhObserver {
    RhReport *report;
    GArray *node_at;         /* By element. */
    GHashTable *variable_at; /* By id. */
    /* By node, link and problem: the number of the latest run in which each came up. */
    guint64 *node_stamps, *link_stamps;
    GHashTable *problems_seen;
    guint64 *first_used;  /* By node. */
    guint8 *endings;      /* By node, as Ending. */
    guint32 *knowers;     /* By node. */
    RhRoutines *routines; /* NULL if the story has none. */

    TroupeWorld *world;
    guint64 seed, stamp, fingerprint;
    GArray *activities; /* By place in the cast. */
    Activity nobody;    /* Who acts in a scene with no roles, and any place. */
    GArray *path;       /* Of Fork: the walk so far. */
    TroupeCharacter walker, walk_target;
};

static guint64 patience_of(const RhReport *report)
{
    return CLAMP(report->ticks / 2, 10, PATIENCE);
}

RhObserver *rh_observer_new(RhReport *report)
{
    RhObserver *self = g_new0(RhObserver, 1);
    self->report = report;
    self->node_at = g_array_new(FALSE, TRUE, sizeof(guint));
    for (guint i = 0; i < report->nodes->len; i++) {
        guint32 element = RH_NODE(report, i)->outline.element;
        g_array_set_size(self->node_at, MAX(self->node_at->len, element + 1));
        g_array_index(self->node_at, guint, element) = i + 1;
    }
    self->variable_at = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < report->variables->len; i++)
        g_hash_table_insert(self->variable_at, (char *)RH_VARIABLE(report, i)->id,
                            RH_VARIABLE(report, i));
    self->node_stamps = g_new0(guint64, report->nodes->len);
    self->link_stamps = g_new0(guint64, report->links->len);
    self->first_used = g_new0(guint64, report->nodes->len);
    self->endings = g_new0(guint8, report->nodes->len);
    self->knowers = g_new0(guint32, report->nodes->len);
    self->problems_seen = g_hash_table_new(NULL, NULL);
    self->activities = g_array_new(FALSE, TRUE, sizeof(Activity));
    self->path = g_array_new(FALSE, FALSE, sizeof(Fork));
    if (report->has_routines)
        self->routines = rh_routines_new(report, patience_of(report));
    return self;
}

void rh_observer_free(RhObserver *self)
{
    g_array_unref(self->node_at);
    g_array_unref(self->activities);
    g_array_unref(self->path);
    g_hash_table_unref(self->variable_at);
    g_hash_table_unref(self->problems_seen);
    g_free(self->node_stamps);
    g_free(self->link_stamps);
    g_free(self->first_used);
    g_free(self->knowers);
    g_free(self->endings);
    g_clear_pointer(&self->routines, rh_routines_free);
    g_free(self);
}

static guint node_of_element(const RhObserver *self, guint32 element)
{
    return element < self->node_at->len ? g_array_index(self->node_at, guint, element) - 1
                                        : NO_NODE;
}

static guint node_by_id(const RhObserver *self, const char *id)
{
    return troupe_story_node_index(self->report->story, id);
}

static Activity *activity_of(RhObserver *self, TroupeCharacter who)
{
    const guint place = troupe_character_index(self->world, who);
    return place < self->activities->len ? &g_array_index(self->activities, Activity, place)
                                         : &self->nobody;
}

static gboolean is_in_flow(const RhObserver *self, guint node)
{
    return *RH_NODE(self->report, node)->outline.flow != '\0';
}

/* Returns whether it is the first time in this run. */
static gboolean count(const RhObserver *self, RhCount *total, guint64 *stamp)
{
    gboolean is_first = *stamp != self->stamp;
    *stamp = self->stamp;
    rh_count_add(total, (RhCount){is_first ? 1 : 0, 1, self->seed});
    return is_first;
}

static void add_problem(RhObserver *self, RhProblemKind kind, guint node, guint32 element,
                        guint64 tick, const char *message, const TroupeMessage *parts)
{
    gpointer key = GSIZE_TO_POINTER((gsize)(node + 1) * RH_PROBLEM_KINDS + kind);
    RhCount once = {g_hash_table_add(self->problems_seen, key) ? 1 : 0, 1, self->seed};
    rh_report_add_problem(self->report, &(RhProblem){kind, node, once, element, tick,
                                                     (char *)message, (TroupeMessage *)parts});
}

/* ---- Events ---- */

static gboolean surely_ends(RhObserver *self, guint node, guint depth)
{
    if (node == NO_NODE || depth > PATIENCE)
        return FALSE;
    if (self->endings[node] == ENDING_UNKNOWN) {
        const RhNode *entry = RH_NODE(self->report, node);
        gboolean ends = TRUE;
        self->endings[node] = ENDING_UNSURE;
        for (guint i = 0; ends && i < entry->outline.link_count; i++)
            ends = surely_ends(
                self, node_by_id(self, RH_LINK(self->report, entry->first_link + i)->outline.ref),
                depth + 1);
        self->endings[node] = ends ? ENDING_SURE : ENDING_UNSURE;
    }
    return self->endings[node] == ENDING_SURE;
}

static gboolean offers_way_out(RhObserver *self, const TroupeEvent *pick)
{
    for (guint i = 0; i < troupe_event_branch_count(pick); i++)
        if (troupe_event_branch_chance(pick, i) > 0 &&
            surely_ends(self, node_by_id(self, troupe_event_branch_ref(pick, i)), 0))
            return TRUE;
    return FALSE;
}

/* Whether the walk so far has arrived at the node. */
static gboolean leads_to(const RhObserver *self, guint node)
{
    if (self->path->len == 0)
        return FALSE;
    const guint link = g_array_index(self->path, Fork, self->path->len - 1).link;
    return node_by_id(self, RH_LINK(self->report, link)->outline.ref) == node;
}

/* A flow drops its walk if that falls on a card which it has performed in the same turn. */
static void end_flow_walk(RhObserver *self, guint node)
{
    for (guint i = leads_to(self, node) ? self->path->len : 0; i-- > 0;) {
        const guint link = g_array_index(self->path, Fork, i).link;
        count(self, &RH_LINK(self->report, link)->count, &self->link_stamps[link]);
    }
    g_array_set_size(self->path, 0);
}

static void see_scene_pick(RhObserver *self, const TroupeEvent *event, guint node)
{
    const TroupeNodeOutline *outline = &RH_NODE(self->report, node)->outline;
    Activity *activity = activity_of(self, troupe_event_who(event));
    if (outline->asks) {
        activity->menu = node;
        activity->rounds = offers_way_out(self, event) ? 0 : activity->rounds + 1;
    }
    if (troupe_event_picked(event) < 0)
        return;
    const guint next =
        node_by_id(self, troupe_event_branch_ref(event, (guint)troupe_event_picked(event)));
    /* A walk stops at a decision that asks. */
    if (next != NO_NODE && RH_NODE(self->report, next)->outline.kind == TROUPE_NODE_DECISION &&
        RH_NODE(self->report, next)->outline.asks)
        end_flow_walk(self, next);
}

static void see_flow_begin(RhObserver *self, const TroupeEvent *event)
{
    const guint node = node_by_id(self, troupe_event_id(event));
    end_flow_walk(self, node);
    count(self, &RH_NODE(self->report, node)->count, &self->node_stamps[node]);
    const gboolean is_cast = troupe_event_token(event) && !RH_NODE(self->report, node)->record;
    for (guint i = 0; is_cast && i < troupe_event_value_count(event); i++)
        activity_of(self, troupe_value_character(troupe_event_value(event, i)))->rounds = 0;
}

static void see_pick(RhObserver *self, const TroupeEvent *event)
{
    guint node = node_of_element(self, troupe_event_element(event));
    RhNode *entry = RH_NODE(self->report, node);
    if (troupe_event_who(event) != self->walker)
        g_array_set_size(self->path, 0);
    self->walker = troupe_event_who(event);
    self->walk_target = troupe_event_target(event);
    /* Choosing here again is backing up. */
    guint depth = 0;
    while (depth < self->path->len && g_array_index(self->path, Fork, depth).node != node)
        depth++;
    if (depth == self->path->len) {
        if (entry->outline.kind == TROUPE_NODE_DECISION || entry->outline.kind == TROUPE_NODE_EVENT)
            count(self, &entry->count, &self->node_stamps[node]);
        if (depth > 0 && !leads_to(self, node) &&
            (is_in_flow(self, node) || is_in_flow(self, g_array_index(self->path, Fork, 0).node)))
            depth = 0;
    }
    g_array_set_size(self->path, depth);
    Fork fork = {node, entry->first_link + (guint)troupe_event_picked(event)};
    guint origin = depth ? g_array_index(self->path, Fork, 0).node : node;
    fork.had_way_out = RH_NODE(self->report, origin)->outline.kind == TROUPE_NODE_ACTION &&
                       offers_way_out(self, event);
    if (troupe_event_picked(event) >= 0)
        g_array_append_val(self->path, fork);
    if (entry->outline.is_in_scene)
        see_scene_pick(self, event, node);
}

static void end_walk(RhObserver *self, Activity *activity, const RhNode *deed)
{
    guint origin = g_array_index(self->path, Fork, 0).node;
    TroupeNodeKind start = RH_NODE(self->report, origin)->outline.kind;
    if (start == TROUPE_NODE_ACTION || start == TROUPE_NODE_INFO) {
        gboolean from_self = activity->node == origin || !self->walk_target;
        activity->replies =
            (from_self ? activity : activity_of(self, self->walk_target))->replies + 1;
    } else if (start == TROUPE_NODE_DECISION || deed->outline.link_count > 0) {
        activity->replies = 0;
    }
    for (guint i = 0; start != TROUPE_NODE_INFO && i < self->path->len; i++) {
        guint link = g_array_index(self->path, Fork, i).link;
        if (g_array_index(self->path, Fork, i).had_way_out)
            activity->replies = 0;
        count(self, &RH_LINK(self->report, link)->count, &self->link_stamps[link]);
    }
    g_array_set_size(self->path, 0);
}

static void see_deed(RhObserver *self, const TroupeEvent *event)
{
    guint node = node_of_element(self, troupe_event_element(event));
    RhNode *entry = RH_NODE(self->report, node);
    Activity *activity = activity_of(self, troupe_event_who(event));
    if (is_in_flow(self, node))
        end_flow_walk(self, node);
    else if (self->path->len > 0)
        end_walk(self, activity, entry);
    if (count(self, &entry->count, &self->node_stamps[node]))
        self->first_used[node] = troupe_event_tick(event);
    /* Layers go on through a conversation, and are no part of it. */
    if (troupe_event_layer(event) > 0)
        return;
    activity->active_at = troupe_event_tick(event);
    activity->node = node;
    if (entry->outline.link_count > 0 || entry->outline.kind == TROUPE_NODE_INFO)
        activity->sent_at = activity->active_at;
}

static void see_value(RhVariable *variable, const TroupeValue *value)
{
    variable->is_number = troupe_value_type(value) == TROUPE_TYPE_NUMBER;
    if (!variable->is_number) {
        rh_variable_add_value(variable, troupe_value_text(value));
        return;
    }
    variable->least = MIN(variable->least, troupe_value_number(value));
    variable->greatest = MAX(variable->greatest, troupe_value_number(value));
}

/* FNV-1a, closing zero included. */
static void fold(RhObserver *self, const char *text)
{
    do
        self->fingerprint = (self->fingerprint ^ (guchar)*text) * 0x100000001b3U;
    while (*text++);
}

/* An event with no reactions reaches nobody, so it counts when it brings in a scene. */
static void see_cue(RhObserver *self, const char *id)
{
    const guint node = node_by_id(self, id);
    if (RH_NODE(self->report, node)->outline.link_count == 0)
        count(self, &RH_NODE(self->report, node)->count, &self->node_stamps[node]);
}

static void see(RhObserver *self, const TroupeEvent *event)
{
    TroupeEventKind kind = troupe_event_kind(event);
    if (self->routines)
        rh_routines_see(self->routines, event);
    RH_FOR_TALLIES (tally, self->report, see)
        tally->tallier->see(tally->data, self->world, event);
    switch (kind) {
    case TROUPE_EVENT_SAY:
    case TROUPE_EVENT_NARRATE:
    case TROUPE_EVENT_FINISH:
        fold(self, kind == TROUPE_EVENT_SAY ? troupe_event_who_name(event) : "");
        fold(self, troupe_event_text(event));
        break;
    case TROUPE_EVENT_PICK:
        see_pick(self, event);
        break;
    case TROUPE_EVENT_ACTION:
    case TROUPE_EVENT_USE:
        if (rh_is_performance(event))
            see_deed(self, event);
        break;
    case TROUPE_EVENT_FLOW_BEGIN:
        see_flow_begin(self, event);
        break;
    case TROUPE_EVENT_DIRECTION:
        if (*troupe_event_key(event))
            see_cue(self, troupe_event_key(event));
        break;
    case TROUPE_EVENT_JOIN:
    case TROUPE_EVENT_DONE: {
        if (troupe_event_layer(event) > 0)
            break;
        Activity *activity = activity_of(self, troupe_event_who(event));
        activity->active_at = troupe_event_tick(event);
        activity->sent_at = kind == TROUPE_EVENT_DONE ? activity->active_at : activity->sent_at;
        activity->node = node_by_id(self, troupe_event_node(event));
        break;
    }
    case TROUPE_EVENT_SET:
        if (troupe_event_subject(event) == TROUPE_NOBODY)
            see_value(g_hash_table_lookup(self->variable_at, troupe_event_id(event)),
                      troupe_event_value(event, 1));
        break;
    case TROUPE_EVENT_FORGET: {
        g_autofree char *message = g_strdup_printf(
            _("%s has too many events waiting, and forgets one. Give its kind a larger inbox, or send fewer."),
            troupe_event_who_name(event));
        add_problem(self, RH_FORGOTTEN_EVENT, node_by_id(self, troupe_event_node(event)),
                    troupe_event_element(event), troupe_event_tick(event), message, NULL);
        break;
    }
    case TROUPE_EVENT_STALL:
    case TROUPE_EVENT_FAULT:
        add_problem(self, kind == TROUPE_EVENT_STALL ? RH_STALL : RH_FAULT,
                    node_by_id(self, troupe_event_node(event)), troupe_event_element(event),
                    troupe_event_tick(event), troupe_event_text(event), troupe_event_parts(event));
        break;
    default:
        break;
    }
}

/* ---- The end of a run ---- */

typedef struct {
    TroupeCharacter latest; /* The member who acted last. */
    gboolean is_going;
} Room;

static void add_lasting(RhObserver *self, RhProblemKind kind, guint node, guint64 tick,
                        const char *format, TroupeCharacter who)
{
    g_autofree char *message = g_strdup_printf(format, troupe_character_name(self->world, who));
    add_problem(self, kind, node,
                node == NO_NODE ? 0 : RH_NODE(self->report, node)->outline.element, tick, message,
                NULL);
}

static void examine_request(RhObserver *self, TroupeCharacter who, const TroupeSituation *situation,
                            guint64 patience)
{
    const Activity *sender = activity_of(self, situation->sender);
    guint64 now = troupe_world_tick(self->world);
    if (now - sender->sent_at >= patience)
        add_lasting(self, RH_WAITING_REQUEST, node_by_id(self, situation->request), sender->sent_at,
                    _("%s never gets round to replying: something else always comes first."), who);
    else if (sender->replies >= patience)
        add_lasting(
            self, RH_ENDLESS_CHAIN, node_by_id(self, situation->request), now,
            _("%s is still going round the same loop of replies when the run ends. Give the loop a way out."),
            who);
}

static void examine_conversations(RhObserver *self)
{
    guint64 now = troupe_world_tick(self->world);
    guint64 patience = patience_of(self->report);
    g_autoptr(GArray) rooms = g_array_new(FALSE, TRUE, sizeof(Room));
    for (guint i = 0; i < self->activities->len; i++) {
        TroupeCharacter who = troupe_world_character(self->world, i);
        TroupeSituation situation = troupe_character_situation(self->world, who);
        if (*situation.request)
            examine_request(self, who, &situation, patience);
        if (*situation.scene && activity_of(self, who)->rounds >= patience)
            add_lasting(
                self, RH_ENDLESS_CHAIN, activity_of(self, who)->menu, now,
                _("%s is still going round the same menu when the run ends. Give it an option that leaves the scene."),
                who);
        g_array_set_size(rooms, MAX(rooms->len, situation.interaction + 1));
        Room *room = &g_array_index(rooms, Room, situation.interaction);
        room->is_going |= *situation.request || *situation.task || *situation.scene;
        if (!room->latest ||
            activity_of(self, who)->active_at >= activity_of(self, room->latest)->active_at)
            room->latest = who;
    }
    for (guint i = 1; i < rooms->len; i++) {
        const Room *room = &g_array_index(rooms, Room, i);
        const Activity *last =
            room->latest && !room->is_going ? activity_of(self, room->latest) : NULL;
        if (last && now - last->active_at >= patience)
            add_lasting(
                self, RH_SILENCE, last->node, last->active_at,
                _("%s stays in a conversation in which nobody does anything more. Give someone a way to end it."),
                room->latest);
    }
}

static void sum_up(RhObserver *self)
{
    RhReport *report = self->report;
    guint64 length = troupe_world_tick(self->world);
    report->runs++;
    rh_report_add_outcome(report, rh_outcome_of(self->world), (RhCount){1, 1, self->seed});
    report->lengths[rh_length_range(length)]++;
    report->shortest = MIN(report->shortest, length);
    report->longest = MAX(report->longest, length);
    report->total_length += length;
    /* The estimate of different transcripts needs the high bits well mixed. */
    rh_report_add_fingerprint(report,
                              (self->fingerprint ^ self->fingerprint >> 32) * 0x9e3779b97f4a7c15U);

    troupe_world_count_knowers(self->world, self->knowers);
    for (guint i = 0; i < report->nodes->len; i++) {
        RhNode *node = RH_NODE(report, i);
        node->knowers += self->knowers[i];
        node->most_knowers = MAX(node->most_knowers, self->knowers[i]);
        self->knowers[i] = 0;
        if (node->phases && self->node_stamps[i] == self->stamp)
            node->phases[(self->first_used[i] - 1) * RH_PHASES / length]++;
    }
    examine_conversations(self);
    if (self->routines)
        rh_routines_end_run(self->routines);
    RH_FOR_TALLIES (tally, report, end_run)
        tally->tallier->end_run(tally->data, self->world);
}

static void prepare(RhObserver *self, guint64 seed)
{
    static const TroupeEventKind more[] = {TROUPE_EVENT_PICK, TROUPE_EVENT_SET, TROUPE_EVENT_JOIN,
                                           TROUPE_EVENT_USE, TROUPE_EVENT_FORGET};
    for (gsize i = 0; i < G_N_ELEMENTS(more); i++)
        troupe_world_listen(self->world, more[i], true);
    self->seed = seed;
    self->stamp++;
    if (self->routines)
        rh_routines_begin_run(self->routines, self->world, seed);
    RH_FOR_TALLIES (tally, self->report, begin_run)
        tally->tallier->begin_run(tally->data, self->world, seed);
    self->fingerprint = 0xcbf29ce484222325U;
    g_hash_table_remove_all(self->problems_seen);
    g_array_set_size(self->path, 0);
    g_array_set_size(self->activities, 0);
    g_array_set_size(self->activities, troupe_world_character_count(self->world));
    for (guint i = 0; i < self->activities->len; i++)
        troupe_character_set_player(self->world, troupe_world_character(self->world, i), false);
    for (guint i = 0; i < self->report->variables->len; i++) {
        RhVariable *variable = RH_VARIABLE(self->report, i);
        see_value(variable,
                  troupe_world_get(self->world, TROUPE_NOBODY, variable->id, TROUPE_NOBODY));
    }
}

static TroupeStatus play(RhObserver *self, GCancellable *cancellable)
{
    TroupeStatus status;
    do {
        status = troupe_world_run(self->world, STEPS_AT_ONCE);
        for (const TroupeEvent *event; (event = troupe_world_next_event(self->world));)
            see(self, event);
        if (self->routines && status == TROUPE_STATUS_TICK_DONE)
            rh_routines_end_tick(self->routines);
        RH_FOR_TALLIES (tally, self->report, end_tick)
            if (status == TROUPE_STATUS_TICK_DONE || status == TROUPE_STATUS_FINISHED)
                tally->tallier->end_tick(tally->data, self->world);
    } while (!g_cancellable_is_cancelled(cancellable) &&
             (status == TROUPE_STATUS_PAUSED ||
              (status == TROUPE_STATUS_TICK_DONE && !troupe_world_is_played_out(self->world) &&
               troupe_world_tick(self->world) < self->report->ticks)));
    return status;
}

gboolean rh_observer_play(RhObserver *self, guint64 seed, GCancellable *cancellable, GError **error)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = seed;
    self->world = troupe_world_new_draft(self->report->story, &def);
    if (self->world)
        prepare(self, seed);
    gboolean played = self->world && play(self, cancellable) != TROUPE_STATUS_OUT_OF_MEMORY;
    if (played) {
        sum_up(self);
        rh_find_lost_endings(self->report, self->world, seed, cancellable);
    } else {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("There is not enough memory to go on."));
    }
    g_clear_pointer(&self->world, troupe_world_free);
    return played && !g_cancellable_set_error_if_cancelled(cancellable, error);
}
