/* Wires that are no `link` of the story, but a field or an effect. Each has a token: an element
 * outside the document, which stands for it wherever a link would. */
#pragma once

#include "core/document/element.h"

typedef enum {
    ED_WIRE_ANSWER,    /* The answer's `key`. */
    ED_WIRE_AFTER,     /* From an info to one whose `after` names it. */
    ED_WIRE_GAIN,      /* A `give` to whoever uses the info. */
    ED_WIRE_GIVE,      /* A `give` to another. */
    ED_WIRE_HANDLE,    /* An info's `action`. */
    ED_WIRE_OTHERWISE, /* An asking action's default answer. */
    ED_WIRE_USES,      /* From an action to the infos of its role. It can only be followed. */
    ED_WIRE_RUNS,      /* From an action to the scene that it runs. Likewise. */
    ED_WIRE_STAND_IN,  /* To the action that may take its place. Likewise. */
    ED_WIRE_FAILED,    /* A link that is yet to be drawn from this exit. */
    ED_WIRE_MEANWHILE, /* Likewise. */
} EdWireSort;

typedef struct {
    EdWireSort sort;
    DocElement *from;
    DocElement *to;     /* NULL for one that is yet to be drawn, or leads nowhere. */
    DocElement *effect; /* The `give`, if it is one. */
} EdWire;

typedef struct EdWires EdWires;

EdWires *ed_wires_new(void);
void ed_wires_free(EdWires *wires);
/* The same wire always gets the same token, which lives as long as `wires`. */
DocElement *ed_wires_token(EdWires *wires, EdWire wire);
/* NULL for anything but a token. */
const EdWire *ed_wires_find(const EdWires *wires, const DocElement *token);
