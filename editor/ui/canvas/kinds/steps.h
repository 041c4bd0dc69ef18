/* A page of steps: actions with no links, each with what it needs and what it brings about. */
#pragma once

#include "ui/canvas/scene/scene.h"

extern const EdSceneKind ed_steps_kind;

/* Which of the two a `graph` is now: this one, or a conversation. */
const EdSceneKind *ed_graph_kind(const DocElement *page);
