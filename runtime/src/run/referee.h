/* A module may have a say in the nodes and links that it has marked with `is_refereed`. One module
 * at most is a story's referee, and it has no say in a trial. */
#pragma once

#include "run/world.h"

typedef struct Referee {
    /* These two are part of weighing, so they change nothing and draw nothing. */
    bool (*allows)(World *world, const Node *node); /* An action or an info, which is in scope. */
    bool (*opens)(World *world, const Node *node, const Link *link);
    /* The world's candidate is in scope, and about to be performed. True if another has taken its
     * place. The scope of either has to be entered again. */
    bool (*replace)(World *world);
    /* In place of tr_run_effects_freely. */
    EffectsResult (*run_effects)(World *world, const Node *node, const Effect *first, Pause *pause);
    /* Whether an action is overruled, once its first effects and any skill check have gone well. */
    bool (*defeats)(World *world, const Node *action);
    void (*note_failure)(World *world, Who who, const Node *action);
    bool (*has_lost_ending)(World *world);
    /* The action by which it may replace the node, or NULL. */
    const Node *(*stand_in)(const World *world, const Node *node);
} Referee;

static inline bool tr_is_refereed(const World *world, const Node *node)
{
    return RARELY(node->is_refereed) && !world->host.is_trial;
}
