/* What values may yet come to be, given the effects that may yet run. It errs only toward "may". */
#pragma once

#include "modules/directing/trail.h"
#include "run/world.h"

/* Some values: those between two numbers, whose whole parts have these bits, counted round 64. */
typedef struct {
    double low, high;
    uint64_t wholes;
} Span;

/* What a variable or a property may be given. */
typedef struct {
    Span span; /* It is empty while `wholes` is 0. */
    Who who;   /* Whose property it is, or ANYONE. */
} Change;

/* Of a node, and some of them of a plot. */
enum {
    MAY_BEGIN = 1 << 0,
    MAY_END = 1 << 1, /* Its later effects may run, and what it runs may begin. */
    MAY_GO_ON = 1 << 2,
    MAY_DO_ALL = MAY_BEGIN | MAY_END | MAY_GO_ON,
    MAY_BE_GIVEN = 1 << 3,
    MAY_BE_DROPPED = 1 << 4,
    MAY_BE_PLAYED = 1 << 5 /* A scene, so far that it counts. */
};

typedef struct {
    World *world;
    VEC(uint8_t) nodes;
    VEC(uint8_t) plots;
    VEC(bool) steps;     /* Whether their plot may be at them. */
    VEC(Change) changes; /* By variable, and then by property. */
    VEC(Span) results;   /* By cell, from -1 down. */
    Trail trail;
    /* While the conditions of a scene or a plot are looked at: who is sure to have each of its
     * roles, or none. */
    const Node *owner;
    Who players[TROUPE_MAX_ROLES];
    bool has_grown;
} Outlook;

/* Nothing may happen yet. False on failure, after which it can still be freed. */
bool tr_init_outlook(Outlook *outlook, World *world);
void tr_free_outlook(Outlook *outlook);

/* The node may be NULL. */
void tr_expect_of(Outlook *outlook, const Node *node, unsigned what);
/* It may do all, if its own condition may hold. It may be NULL too. */
void tr_arrive_at(Outlook *outlook, const Node *node);
void tr_expect_effects(Outlook *outlook, const Effect *first);
/* Whether a condition or a weight may be above 0, for anyone. NULL is. */
bool tr_may_hold(Outlook *outlook, const Expr *expr);

/* outlook-choices.c */
void tr_expect_choices(Outlook *outlook);
/* Whether the scene may come so far that it counts, from its start or from where it is showing. */
bool tr_may_be_played(Outlook *outlook, const Node *scene, bool has_peak, bool is_showing);
